/* A program to record. It computes, and then ends in the way that its argument names. */

#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

__attribute__ ((noinline)) static void
compute (void)
{
  while (clock () < CLOCKS_PER_SEC / 5)
    for (volatile int i = 0; i < 1000000; i++)
      continue;
}

/* Its child is in another process group, as mpirun's are. */
static void
resist (void)
{
  pid_t child;

  (void) signal (SIGINT, SIG_IGN);
  child = fork ();
  if (child == 0)
    return;

  setpgid (child, child);
  printf ("child %d\n", child);
}

int
main (int argc, char **argv)
{
  const char *way = argc > 1 ? argv[1] : "";
  const int resists = strcmp (way, "resist") == 0;

  compute ();
  if (strcmp (way, "fail") == 0)
    {
      (void) fputs ("no convergence\n", stderr);
      return 3;
    }
  if (strcmp (way, "die") == 0)
    (void) raise (SIGKILL);

  /* There is no fflush(): the window has to get each line without one. */
  puts ("computed");
  if (resists)
    resist ();
  if (resists || strcmp (way, "wait") == 0)
    for (;;)
      pause ();
  return 0;
}
