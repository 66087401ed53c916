#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#ifndef FACTOR
#define FACTOR 3
#endif

void hot (void);

static volatile unsigned product = 1;

void
hot (void)
{
  while (clock () < CLOCKS_PER_SEC / 5)
    for (int i = 0; i < 1000000; i++)
      product *= FACTOR;
}

int
main (void)
{
  const char *servers = getenv ("DEBUGINFOD_URLS");

  hot ();
  return puts (servers != NULL ? servers : "") < 0;
}
