#include <time.h>

static volatile unsigned product = 1;

#define TEN(code) code code code code code code code code code code

int
main (void)
{
  while (clock () < CLOCKS_PER_SEC / 2)
    for (int i = 0; i < 10000; i++)
      {
        TEN (TEN (product *= 3;))
        for (int j = 0; j < 100; j++)
          product *= 5;
      }
  return 0;
}
