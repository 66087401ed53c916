// It is compiled but never run. Comments name the loops and statements that the test expects.

#include <stdexcept>
#include <vector>

int work (int value);
void complain (int value) __attribute__ ((cold));
[[noreturn]] void fail (int value);

using Row = std::vector<double>;

struct Guard
{
  Guard ();
  ~Guard ();
};

template <typename Body>
static inline __attribute__ ((always_inline)) void
for_all (int n, Body body)
{
  for (int i = 0; i < n; i++) /* loop all */
    body (i);
}

extern "C" double
add_cells (const std::vector<Row> &rows)
{
  double sum = 0;

  for (const auto &row : rows) /* loop rows */
    for (double cell : row)    /* loop cells */
      sum += cell * cell;      /* sum */
  return sum;
}

extern "C" void
scale (int n, double *const *rows)
{
  for_all (n, [=] (int i) {
    for (int j = 0; j < n; j++) /* loop columns */
      rows[i][j] *= 3;
  });
}

extern "C" int
interpret (const std::vector<int> &codes, int n)
{
  int sum = 0;

  for (int i = 0; i < n; i++) /* loop codes */
    {
      const Guard guard;

      switch (codes.at (i))
        {
        case 0:
          sum += work (sum); /* first case */
          break;
        case 1:
          return work (i) - sum; /* return */
        case 2:
          complain (sum); /* cold */
          break;
        case 3:
          throw std::runtime_error ("3"); /* throw */
        case 4:
          sum *= work (4);
          break;
        case 5:
          sum ^= work (i + 5); /* last case */
          break;
        default:
          break;
        }
    }
  return sum;
}

extern "C" int
survive (int n)
{
  int sum = 0;

  for (int i = 0; i < n; i++) /* loop tries */
    try
      {
        sum += work (i); /* try */
      }
    catch (const std::exception &)
      {
        sum = 0;
      }
  return sum;
}

// Only its code shows that it never returns. That has a cold part, and is called through a stub.
template <int number>
__attribute__ ((noinline)) void
give_up ()
{
  const Guard guard;

  fail (number);
}

extern "C" int
validate (int value, const double *limits)
{
  if (work (1) != 0 && limits[0] != limits[1])
    give_up<1> ();
  if (work (2) != 0 && limits[2] == 0)
    give_up<2> ();
  for (int i = 0; i < value; i++) /* loop limits */
    {
      if (work (i) == 3)
        give_up<3> (); /* give up */
      if (__builtin_expect (work (4) != 0, 0))
        complain (i);
      if (work (i) == 5)
        give_up<5> (); /* give up again */
    }
  return work (value);
}

struct Timer
{
  void exit ();
};

extern "C" void
measure (int n, Timer &timer)
{
  for (int i = 0; i < n; i++) /* loop laps */
    {
      timer.exit ();
      work (i); /* after exit */
    }
}
