/* Spends time in known places, and reports how much. The first argument says how. */

#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/select.h>
#include <sys/wait.h>
#include <unistd.h>

#include "burn.h"

#define N_THREADS 4
#define N_PAGES 20000

NOT_INLINED static void
heavy (double seconds)
{
  report (__func__, burn (3 * seconds));
}

NOT_INLINED static void
light (double seconds)
{
  report (__func__, burn (seconds));
}

static void *
work (void *load)
{
  static const char *const names[N_THREADS] = { "thread0", "thread1", "thread2", "thread3" };

  heavy (0.05 * *(int *) load);
  light (0.05 * *(int *) load);
  report (names[*(int *) load - 1], read_clock (CLOCK_THREAD_CPUTIME_ID));
  return NULL;
}

static int
run_threads (void)
{
  int loads[N_THREADS] = { 1, 2, 3, 4 };
  pthread_t threads[N_THREADS];

  for (int i = 1; i < N_THREADS; i++)
    pthread_create (&threads[i], NULL, work, &loads[i]);
  work (&loads[0]);
  for (int i = 1; i < N_THREADS; i++)
    pthread_join (threads[i], NULL);
  return 0;
}

static int
run_openmp (void)
{
#pragma omp parallel for num_threads(2)
  for (int i = 1; i <= 2; i++)
    light (0.2 * i);
  return 0;
}

NOT_INLINED static void
before_exec (void)
{
  report (__func__, burn (0.2));
}

/* The child gets no environment. */
static int
run_family (const char *program)
{
  int status = 1;

  heavy (0.1);
  if (fork () == 0)
    {
      before_exec ();
      execl ("/no/such/program", "none", NULL);
      execle (program, program, "light", NULL, (char *[]){ NULL });
      _exit (1);
    }
  return wait (&status) < 0 || status != 0;
}

/* Fails if a wait is cut short, and measures how long they took. */
NOT_INLINED static int
doze (double *seconds)
{
  const double start = read_clock (CLOCK_MONOTONIC);
  const int failures = (poll (NULL, 0, 200) != 0)
                       + (select (0, NULL, NULL, NULL, &(struct timeval){ 0, 200000 }) != 0)
                       + (nanosleep (&(struct timespec){ 0, 200000000 }, NULL) != 0)
                       + (usleep (200000) != 0) + (sleep (1) != 0);

  *seconds = read_clock (CLOCK_MONOTONIC) - start;
  return failures > 0;
}

static int
run_doze (void)
{
  double seconds;
  const int status = doze (&seconds);

  report ("doze", seconds);
  return status;
}

/* Fails if the sampler holds a descriptor that the program would soon get, or more than one. */
static int
check_descriptors (void)
{
  int n_open = 0;

  light (0.05);
  if (fork () == 0)
    _exit (0);
  wait (NULL);
  light (0.05);
  for (long fd = STDERR_FILENO + 1, end = sysconf (_SC_OPEN_MAX); fd < end && fd < 65536; fd++)
    if (fcntl ((int) fd, F_GETFD) >= 0 && (fd < 256 || ++n_open > 1))
      return 1;
  return 0;
}

/* With @fd, the faults all come inside one system call. */
NOT_INLINED static int
touch_pages (int fd)
{
  const size_t page_size = sysconf (_SC_PAGESIZE);
  char *pages =
    mmap (NULL, N_PAGES * page_size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

  madvise (pages, N_PAGES * page_size, MADV_NOHUGEPAGE);
  if (fd >= 0)
    return read (fd, pages, N_PAGES * page_size) < 0;
  for (size_t i = 0; i < N_PAGES; i++)
    pages[i * page_size] = 1;
  return 0;
}

/* About three quarters of the time are the kernel's. */
static int
alternate_with_kernel (void)
{
  static char data[1 << 20];
  const int fd = open ("/dev/urandom", O_RDONLY);

  for (int round = 0; round < 20; round++)
    {
      for (Budget budget = make_budget (CLOCK_THREAD_CPUTIME_ID, 0.03); has_time_left (&budget);)
        if (read (fd, data, sizeof data) < 0)
          return 1;
      light (0.01);
    }
  return 0;
}

/* Says "!" when it is time to be ended. */
NOT_INLINED static int
wait_for_end (void)
{
  light (0.3);
  report ("clock", read_clock (CLOCK_MONOTONIC));
  report ("pid", getpid ());
  dprintf (STDOUT_FILENO, "!");
  return pause () == 0;
}

int
main (int argc, char **argv)
{
  const char *mode = argc > 1 ? argv[1] : "";
  int status = 0;

  if (strcmp (mode, "threads") == 0)
    status = run_threads ();
  else if (strcmp (mode, "openmp") == 0)
    status = run_openmp ();
  else if (strcmp (mode, "family") == 0)
    status = run_family (argv[0]);
  else if (strcmp (mode, "doze") == 0)
    status = run_doze ();
  else if (strcmp (mode, "descriptors") == 0)
    status = check_descriptors ();
  else if (strcmp (mode, "heavy") == 0)
    heavy (0.1);
  else if (strcmp (mode, "pages") == 0)
    status = touch_pages (-1);
  else if (strcmp (mode, "read") == 0)
    status = touch_pages (open ("/dev/zero", O_RDONLY));
  else if (strcmp (mode, "kernel") == 0)
    status = alternate_with_kernel ();
  else if (strcmp (mode, "wait") == 0)
    status = wait_for_end ();
  else
    light (0.3);

  report ("process", read_clock (CLOCK_PROCESS_CPUTIME_ID));
  if (strcmp (mode, "crash") == 0)
    *(volatile char *) mmap (NULL, 1, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) = 1;
  exit (status);
}
