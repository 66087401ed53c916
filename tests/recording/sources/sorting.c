/* The C library calls a function that ends in a jump to a linker's stub. */

#include <stdlib.h>

#include "../programs/burn.h"

static int
compare (const void *a, const void *b)
{
  return strcmp (a, b);
}

int
main (void)
{
  static char words[1000][8];

  for (Budget budget = make_budget (CLOCK_THREAD_CPUTIME_ID, 0.5); has_time_left (&budget);)
    qsort (words, sizeof words / sizeof *words, sizeof *words, compare);
  return 0;
}
