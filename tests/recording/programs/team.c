/* Uses OpenMP, and reports where its time went. The first argument says how. As a plugin, it is
 * entered through team_plugin(). */

#include <omp.h>
#include <stdlib.h>

#include "burn.h"

void team_plugin (void);

static volatile int sink;

NOT_INLINED static void
work (double seconds)
{
  report (__func__, burn (seconds));
}

/* Thread 0 waits for thread 1 at the region's end. */
NOT_INLINED static void
uneven (void)
{
#pragma omp parallel num_threads(2)
  work (omp_get_thread_num () == 0 ? 0.1 : 0.4);
  sink = 1;
}

NOT_INLINED static void
meet_inside (void)
{
#pragma omp parallel num_threads(2)
  {
    work (omp_get_thread_num () == 0 ? 0.01 : 0.3);
#pragma omp barrier
    sink = 2;
  }
  sink = 2;
}

NOT_INLINED static void
share_loop (void)
{
#pragma omp parallel for num_threads(2) schedule(dynamic)
  for (int i = 0; i < 4; i++)
    work (0.05);
  sink = 3;
}

NOT_INLINED static void
share_sections (void)
{
#pragma omp parallel sections num_threads(2)
  {
#pragma omp section
    work (0.1);
#pragma omp section
    work (0.1);
  }
  sink = 4;
}

NOT_INLINED static void
inner (void)
{
#pragma omp parallel num_threads(2)
  work (0.1);
  sink = 5;
}

NOT_INLINED static void
outer (void)
{
  omp_set_max_active_levels (2);
#pragma omp parallel num_threads(2)
  {
    inner ();
    sink = 6;
  }
  sink = 6;
}

NOT_INLINED static void
spawn (void)
{
#pragma omp parallel num_threads(2)
#pragma omp single
  for (int i = 0; i < 8; i++)
    {
#pragma omp task
      work (0.05);
    }
  sink = 7;
}

NOT_INLINED static void
serial (void)
{
#pragma omp parallel num_threads(2)
  if (omp_get_thread_num () == 0)
    work (0.05); /* so that the worker is seen asleep in the region, which it never wakes from */
  work (0.4);
  sink = 8;
}

NOT_INLINED static void
leave_most_idle (void)
{
#pragma omp parallel num_threads(8)
  if (omp_get_thread_num () == 0)
    work (0.4);
  sink = 9;
}

/* Two callers take turns so quickly that many a region ends while a worker is being sampled. */
INLINED void
run_brief_region (void (*func) (void))
{
#pragma omp parallel num_threads(2)
  func ();
}

#define DEFINE_BRIEF(name, mark)                                                                   \
  NOT_INLINED static void name##_work (void)                                                       \
  {                                                                                                \
    for (volatile int i = 0; i < 2000; i++)                                                        \
      continue;                                                                                    \
    sink = mark;                                                                                   \
  }                                                                                                \
  NOT_INLINED static void name (void)                                                              \
  {                                                                                                \
    run_brief_region (name##_work);                                                                \
    sink = mark;                                                                                   \
  }

DEFINE_BRIEF (left, 10)
DEFINE_BRIEF (right, 11)

NOT_INLINED static void
alternate (void)
{
  for (Budget budget = make_budget (CLOCK_PROCESS_CPUTIME_ID, 0.6); has_time_left (&budget);)
    {
      left ();
      right ();
    }
}

/* In a plugin, this runs while the loader holds its lock. */
__attribute__ ((constructor)) static void
start_early (void)
{
  if (getenv ("TEAM_STARTS_EARLY") != NULL)
#pragma omp parallel num_threads(2)
    left ();
}

void
team_plugin (void)
{
  uneven ();
  sink = 12;
}

int
main (int argc, char **argv)
{
  static const struct
  {
    const char *name;
    void (*run) (void);
  } modes[] = {
    { "uneven", uneven },           { "barrier", meet_inside },  { "loop", share_loop },
    { "sections", share_sections }, { "nested", outer },         { "tasks", spawn },
    { "serial", serial },           { "idle", leave_most_idle }, { "alternate", alternate },
  };
  size_t mode = 0;

  while (strcmp (modes[mode].name, argv[1]) != 0)
    mode++;
  modes[mode].run ();
  return sink == 0;
}
