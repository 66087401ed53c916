/* Sleeps in a process that daemon() or forkpty() has made, and waits for that to end. */

#include <pty.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* An old C library's would load this system's name service, and crash. Linux needs none. */
int
grantpt (int fd)
{
  return 0;
}

int
main (int argc, char **argv)
{
  int ends[2], terminal;
  char byte;

  if (argc != 2 || pipe (ends) != 0)
    return 1;

  if (strcmp (argv[1], "daemon") == 0 ? fork () == 0 && daemon (1, 1) == 0
                                      : forkpty (&terminal, NULL, NULL, NULL) == 0)
    return usleep (300000);

  close (ends[1]);
  return (int) read (ends[0], &byte, 1);
}
