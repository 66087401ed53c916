/* Threads in the arrangements that their numbers, names and means must survive. */

#include <omp.h>
#include <pthread.h>
#include <stdlib.h>

#include "../programs/burn.h"

static pthread_barrier_t barrier;

NOT_INLINED static void
work (double seconds)
{
  report ("work", burn (seconds));
}

static void *
write_files (void *unused)
{
  pthread_setname_np (pthread_self (), "writer 100%");
  work (0.1);
  return NULL;
}

static void *
run_member (void *seconds)
{
  pthread_barrier_wait (&barrier);
  work (*(const double *) seconds);
  return NULL;
}

static void
run_pair (double first, double second)
{
  pthread_t threads[2];

  pthread_barrier_init (&barrier, NULL, 2);
  pthread_create (&threads[0], NULL, run_member, &first);
  pthread_create (&threads[1], NULL, run_member, &second);
  pthread_join (threads[0], NULL);
  pthread_join (threads[1], NULL);
  pthread_barrier_destroy (&barrier);
}

static void
run_team (int size, int busy)
{
#pragma omp parallel num_threads(size)
  if (omp_get_thread_num () == busy)
    work (0.3);
}

int
main (int argc, char **argv)
{
  const char *mode = argc > 1 ? argv[1] : "";
  pthread_t writer;

  if (strcmp (mode, "idle") == 0)
    run_team (8, 0);
  else if (strcmp (mode, "batches") == 0)
    {
      run_pair (0.05, 0.05);
      run_pair (0.4, 0.4);
    }
  else if (strcmp (mode, "pool") == 0)
    run_pair (0.05, 0.4);
  else
    {
      pthread_create (&writer, NULL, write_files, NULL);
      pthread_join (writer, NULL);
      if (strcmp (mode, "late") == 0)
        run_team (2, 1);
    }
  return EXIT_SUCCESS;
}
