/* It is compiled but never run. Comments name the loops and statements that the test expects. */

#include <stdlib.h>

int work (int value);
int other (int value);
void complain (int value) __attribute__ ((cold));
void fail (int value) __attribute__ ((noreturn));

void multiply (int n, double *restrict c, const double *a, const double *b);
void siblings (int n, float *restrict a, float *restrict b);
int choose (int n, const int *kinds);
int choose_twice (int first, int second);
int choose_masked (int n, const unsigned *kinds);
double add_rows (int n, const double *const *rows);
int find (int n, const int *const *rows, int wanted);
int recover (int n);
int check (int n);
int give_up (int value);
int repeat (int n);
int dispatch (int n, int (*const *handlers) (int));
void share (int n, double *restrict a, const double *b);
void share_rows (int n, double *restrict a, const double *b);
int choose_guarded (int n, const unsigned *kinds, const unsigned *guards);
int errx (int value);
int converge (int n);

void
multiply (int n, double *restrict c, const double *a, const double *b)
{
  for (int i = 0; i < n; i++)                        /* loop i */
    for (int k = 0; k < n; k++)                      /* loop k */
      for (int j = 0; j < n; j++)                    /* loop j */
        c[i * n + j] += a[i * n + k] * b[k * n + j]; /* product */
}

void
siblings (int n, float *restrict a, float *restrict b)
{
  for (int i = 0; i < n; i++) /* loop first */
    a[i] = a[i] * b[i] + 1;
  work (n);                   /* between */
  for (int i = 0; i < n; i++) /* loop second */
    b[i] = a[i] / b[i];
}

int
choose (int n, const int *kinds)
{
  int sum = 0;

  for (int i = 0; i < n; i++) /* loop kinds */
    switch (kinds[i])
      {
      case 0:
        sum += work (sum); /* first case */
        break;
      case 1:
        sum -= other (i);
        __attribute__ ((fallthrough));
      case 2:
        sum ^= work (7); /* shared case */
        break;
      case 3:
        for (int j = 0; j < sum; j++) /* loop in case */
          other (j);
        break;
      case 4:
        sum *= other (3);
        break;
      case 6:
        sum |= work (i + 9); /* last case */
        break;
      default:
        break;
      }
  return sum;
}

static inline __attribute__ ((always_inline)) int
pick (int kind, int value)
{
  switch (kind)
    {
    case 0:
      return work (value) + 1;
    case 1:
      return other (value) * 3;
    case 2:
      return work (2) - value;
    case 3:
      return other (3) ^ value;
    case 4:
      return work (value + 4) | 8;
    default:
      return value;
    }
}

int
choose_twice (int first, int second)
{
  return work (pick (second, pick (first, 1))); /* switches */
}

int
choose_masked (int n, const unsigned *kinds)
{
  int sum = 0;

  for (int i = 0; i < n; i++) /* loop masks */
    switch (kinds[i] & 3)
      {
      case 0:
        sum += work (sum);
        break;
      case 1:
        sum -= other (i);
        break;
      case 2:
        sum ^= work (7);
        break;
      default:
        sum *= other (3); /* masked case */
        break;
      }
  return sum;
}

static inline __attribute__ ((always_inline)) double
invert (double value)
{
  return 1 / value; /* inverse */
}

static inline __attribute__ ((always_inline)) double
add_inverses (int n, const double *row)
{
  double sum = 0;

  for (int j = 0; j < n; j++) /* loop columns */
    sum += invert (row[j]);
  return sum;
}

double
add_rows (int n, const double *const *rows)
{
  double sum = 0;

  for (int i = 0; i < n; i++) /* loop rows */
    sum += add_inverses (n, rows[i]);
  return sum;
}

int
find (int n, const int *const *rows, int wanted)
{
  for (int i = 0; i < n; i++) /* loop outer */
    {
      for (int j = 0; j < n; j++) /* loop inner */
        {
          /* Clang merges the loop's test with these, and loses its line. */
          if (rows[i][j] == wanted) /* loop inner */
            return work (j) + i;    /* found */
          if (rows[i][j] < 0)
            break;
        }
      other (i); /* next row */
    }
  return -1;
}

int
recover (int n)
{
  int sum = 0;

  for (int i = 0; i < n; i++) /* loop tries */
    {
      if (work (i) < 0)
        {
          complain (i);               /* cold */
          for (int j = 0; j < n; j++) /* loop repairs */
            sum += other (j);
        }
      sum += work (sum);
    }
  return sum;
}

static __attribute__ ((noinline)) void
die (int value)
{
  exit (work (value));
}

int
check (int n)
{
  int sum = 0;

  for (int i = 0; i < n; i++) /* loop checks */
    {
      if (work (i) == 1)
        abort (); /* abort */
      if (work (i) == 2)
        fail (2); /* fail */
      if (work (i) == 3)
        die (3); /* die */
      sum += other (i);
    }
  return sum;
}

/* Each rare block that goes back follows one that ends in a call. */
int
give_up (int value)
{
  if (__builtin_expect (work (1) != 0, 0))
    value += other (1);
  if (__builtin_expect (work (2) != 0, 0))
    fail (value);
  if (__builtin_expect (work (3) != 0, 0))
    value += other (3);
  if (__builtin_expect (work (4) != 0, 0))
    die (value);
  if (__builtin_expect (work (5) != 0, 0))
    value += other (5);
  if (__builtin_expect (work (6) != 0, 0))
    abort ();
  return work (value); /* survived */
}

static inline __attribute__ ((always_inline)) int
is_done (int value)
{
  return value > 100 || other (value) == 0;
}

int
repeat (int n)
{
  while (!is_done (n)) /* loop while */
    n = work (n) * work (n + 1) + work (n + 2);
  do
    n = work (n);     /* loop do */
  while (n % 3 != 0); /* loop do */
  return n;
}

int
dispatch (int n, int (*const *handlers) (int))
{
  int sum = 0;

  for (int i = 0; i < n; i++) /* loop handlers */
    sum += handlers[i](i);
  return handlers[sum](n);
}

void
share (int n, double *restrict a, const double *b)
{
#pragma omp parallel for
  for (int i = 0; i < n; i++) /* loop shared */
    a[i] = a[i] * b[i] + 1;
}

void
share_rows (int n, double *restrict a, const double *b)
{
#pragma omp parallel for
  for (int i = 0; i < n; i++) /* loop shared rows */
    {
      const double factor = work (i);

      for (int j = 0; j < n; j++) /* loop own columns */
        a[i * n + j] = factor * b[j];
    }
}

/* The test before the switch says nothing of its index. */
int
choose_guarded (int n, const unsigned *kinds, const unsigned *guards)
{
  int sum = 0;

  for (int i = 0; i < n; i++) /* loop guards */
    {
      if (guards[i] > 2)
        continue;
      switch (kinds[i] & 7)
        {
        case 0:
          sum += other (i + 0);
          break;
        case 1:
          sum -= work (1);
          break;
        case 2:
          sum ^= other (i + 2);
          break;
        case 3:
          sum |= work (3);
          break;
        case 4:
          sum &= other (i + 4);
          break;
        case 5:
          sum += work (5);
          break;
        case 6:
          sum -= other (i + 6);
          break;
        case 7:
          sum *= work (7); /* guarded case */
          break;
        }
    }
  return sum;
}

/* These return, unlike their namesakes in the C library. */
static __attribute__ ((noinline)) int
err (int value)
{
  return work (value) + 1;
}

__attribute__ ((noinline)) int
errx (int value)
{
  return work (value) + 2;
}

int
converge (int n)
{
  int sum = 0;

  for (int i = 0; i < n; i++) /* loop errors */
    {
      sum += err (i);
      sum += other (sum); /* after err */
      sum += errx (i);
      sum += other (sum); /* after errx */
    }
  return sum;
}

#define FIVE_TIMES(code) code code code code code
#define RARELY(condition) __builtin_expect ((condition) != 0, 0)

static __attribute__ ((noinline)) void
die_at_length (int value)
{
  FIVE_TIMES (FIVE_TIMES (FIVE_TIMES (FIVE_TIMES (value += work (value);))))
  exit (value);
}

static __attribute__ ((noinline)) void
die_by_case (int value)
{
  switch (work (value))
    {
    case 0:
      exit (other (value));
    case 1:
      exit (work (value) + 1);
    case 2:
      exit (other (2) * value);
    case 3:
      exit (work (3) - value);
    case 4:
      exit (other (work (4)));
    case 5:
      exit (work (other (5)));
    default:
      abort ();
    }
}

int give_up_slowly (int value);

int
give_up_slowly (int value)
{
  for (int i = 0; i < value; i++) /* loop attempts */
    {
      if (RARELY (work (1)))
        other (1);
      if (RARELY (work (2)))
        die_at_length (i); /* long end */
      if (RARELY (work (3)))
        other (3);
      if (RARELY (work (4)))
        die_by_case (i); /* end by case */
      if (RARELY (work (5)))
        other (5);
    }
  return work (value);
}

/* Another library has these, and they are not the C library's. */
int verr (int value);
void verrx (const char *message);
int report (int n);

int
report (int n)
{
  int sum = 0;

  for (int i = 0; i < n; i++) /* loop reports */
    {
      sum += verr (i);
      verrx ("slow");
      sum += other (sum); /* after verrx */
    }
  return sum;
}
