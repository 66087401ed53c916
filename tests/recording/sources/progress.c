/* Stands in for an MPI library, which starts a thread of its own before main() works. */

#include <pthread.h>
#include <time.h>
#include <unistd.h>

static void *
make_progress (void *unused)
{
  struct timespec time = { 0 };

  while (time.tv_sec == 0 && time.tv_nsec < 50000000)
    clock_gettime (CLOCK_THREAD_CPUTIME_ID, &time);
  usleep (100000);
  return NULL;
}

__attribute__ ((constructor)) static void
start (void)
{
  pthread_t thread;

  if (pthread_create (&thread, NULL, make_progress, NULL) == 0)
    pthread_join (thread, NULL);
}
