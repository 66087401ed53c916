/* A fixed amount of work for benchmark-recording to time, with and without recording.
 *
 *   recorded-load N_REGIONS N_SWEEPS
 *
 * In each parallel region, each thread sweeps over its grid that many times. It prints the CPU time
 * and the elapsed time of the process, in seconds. */

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define N_CELLS 1000

/* A sample costs more the deeper its stack is. Few programs go deeper than this. */
#define DEPTH 30

static _Thread_local double grid[N_CELLS];

static double
read_clock (clockid_t clock)
{
  struct timespec now;

  clock_gettime (clock, &now);
  return (double) now.tv_sec + (double) now.tv_nsec / 1e9;
}

__attribute__ ((noinline)) static void
sweep (void)
{
  for (int i = 1; i < N_CELLS; i++)
    grid[i] = (grid[i - 1] + grid[i] + 1) / 2;
}

/* NOLINTBEGIN(misc-no-recursion): it makes the stack deep. */
__attribute__ ((noinline)) static void
descend (int depth, long n_regions, long n_sweeps)
{
  if (depth > 0)
    descend (depth - 1, n_regions, n_sweeps);
  else
    for (long region = 0; region < n_regions; region++)
#pragma omp parallel
      for (long i = 0; i < n_sweeps; i++)
        sweep ();

  /* This keeps the compiler from turning the calls into a loop. */
  grid[0] += depth;
}
/* NOLINTEND(misc-no-recursion) */

int
main (int argc, char **argv)
{
  const double start = read_clock (CLOCK_MONOTONIC);

  if (argc != 3)
    return EXIT_FAILURE;

  descend (DEPTH, strtol (argv[1], NULL, 10), strtol (argv[2], NULL, 10));
  printf ("%f %f\n", read_clock (CLOCK_PROCESS_CPUTIME_ID), read_clock (CLOCK_MONOTONIC) - start);
  return grid[N_CELLS - 1] > 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
