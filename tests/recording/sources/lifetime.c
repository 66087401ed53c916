/* Works before and after main(), and then becomes the program that its arguments name. */

#include <stdlib.h>

#include "../programs/burn.h"

/* The sampler has a function of this name too. */
int cs_log_add = 3;

__attribute__ ((constructor)) static void
begin (void)
{
  report (__func__, burn (0.2));
}

__attribute__ ((destructor)) static void
end (void)
{
  report (__func__, burn (0.2));
}

int
main (int argc, char **argv)
{
  if (argc > 1)
    execve (argv[1], argv + 1, (char *[]){ NULL });
  return cs_log_add;
}
