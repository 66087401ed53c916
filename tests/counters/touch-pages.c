/* touch-pages N: causes N page faults in each of the main thread, a second thread and a child. */

#include <pthread.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

static size_t n_pages;

static void *
touch (void *unused)
{
  const size_t page = (size_t) sysconf (_SC_PAGESIZE);
  char *memory =
    mmap (NULL, n_pages * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

  if (memory == MAP_FAILED)
    abort ();

  madvise (memory, n_pages * page, MADV_NOHUGEPAGE);
  for (size_t i = 0; i < n_pages; i++)
    ((volatile char *) memory)[i * page] = 1;
  return NULL;
}

int
main (int argc, char **argv)
{
  pthread_t thread;
  pid_t child;

  if (argc != 2)
    return EXIT_FAILURE;

  n_pages = strtoul (argv[1], NULL, 10);
  child = fork ();
  touch (NULL);
  if (child == 0)
    return EXIT_SUCCESS;

  return pthread_create (&thread, NULL, touch, NULL) == 0 && pthread_join (thread, NULL) == 0
             && waitpid (child, NULL, 0) == child
           ? EXIT_SUCCESS
           : EXIT_FAILURE;
}
