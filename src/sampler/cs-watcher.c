#include "sampler/cs-watcher.h"

#include <dirent.h>
#include <errno.h>
#include <linux/futex.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "sampler/cs-binding.h"
#include "sampler/cs-real.h"
#include "sampler/cs-sampled-thread.h"

/* A young thread is looked at more often, or one that lives less than a period would show nothing.
 */
#define FIRST_PERIOD_DIVISOR 16
#define NEW_THREAD_PERIODS 2

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static const CsPlan *watched; /* NULL unless it runs */
static pid_t owner;
static pthread_t thread;
static _Atomic pid_t thread_id;
static atomic_bool must_stop;
static atomic_uint n_calls; /* it sleeps on this */
static atomic_long n_sleeps;

/* Its files would otherwise take the numbers that the program expects for its own. */
static void
take_own_descriptors (void)
{
  _Alignas(struct dirent64) char entries[4096];
  int folder;

  if (syscall (SYS_unshare, CLONE_FILES) != 0)
    return;

  folder = cs_open ("/proc/thread-self/fd", O_RDONLY | O_DIRECTORY);
  for (long size; (size = syscall (SYS_getdents64, folder, entries, sizeof entries)) > 0;)
    for (const char *at = entries; at < entries + size;)
      {
        const struct dirent64 *entry = (const struct dirent64 *) at;
        const int fd = (int) strtol (entry->d_name, NULL, 10);

        if (*entry->d_name != '.' && fd != folder)
          cs_close (fd);
        at += entry->d_reclen;
      }
  cs_close (folder);
}

/* Returns false if it was called before that. */
static bool
sleep_until (int64_t time, unsigned n_calls_before)
{
  const struct timespec end = cs_to_timespec (time);

  n_sleeps++;
  syscall (SYS_futex, &n_calls, FUTEX_WAIT_BITSET_PRIVATE, n_calls_before, &end, NULL,
           FUTEX_BITSET_MATCH_ANY);
  return cs_read_clock (CLOCK_MONOTONIC) >= time;
}

/* Only young threads get the extra looks: their times depend on what the others are doing. */
static void *
watch (void *data)
{
  const CsPlan *plan = data;
  const int64_t period = (int64_t) plan->events[plan->real_time_event][CS_RAW_EVENT_PERIOD];
  uint64_t random = cs_read_clock (CLOCK_MONOTONIC);
  int64_t next_round = 0;
  int64_t next_extra = INT64_MAX;
  bool has_descriptors = false;

  thread_id = cs_get_thread_id ();
  pthread_setname_np (pthread_self (), CS_WATCHER_NAME);
  for (unsigned n_seen; n_seen = n_calls, !must_stop;)
    {
      const int64_t now = cs_read_clock (CLOCK_MONOTONIC);
      const int64_t age = now - cs_threads_watch (INT64_MAX);
      const int64_t extra =
        now + (int64_t) cs_draw_period (&random, period / FIRST_PERIOD_DIVISOR + age / 2);

      if (next_round <= now)
        next_round = now + (int64_t) cs_draw_period (&random, period);
      if (age < NEW_THREAD_PERIODS * period && extra < next_extra)
        next_extra = extra;
      if (!sleep_until (next_extra < next_round ? next_extra : next_round, n_seen))
        continue;

      /* A child that goes straight on to exec is spared the work. */
      if (!has_descriptors)
        take_own_descriptors ();
      has_descriptors = true;
      cs_threads_watch (
        cs_read_clock (CLOCK_MONOTONIC) >= next_round ? 0 : now - NEW_THREAD_PERIODS * period);
      next_extra = INT64_MAX;
    }
  return NULL;
}

void
cs_watcher_call (void)
{
  n_calls++;
  if (thread_id != 0)
    syscall (SYS_futex, &n_calls, FUTEX_WAKE_PRIVATE, 1);
}

static void
start (const CsPlan *plan)
{
  static __typeof__ (&pthread_create) create;
  sigset_t all, mask;
  int code;

  if (create == NULL)
    create = cs_find_in_system ("pthread_create");

  /* No signal of the program's may go to it, but reading a stack can fault. */
  sigfillset (&all);
  sigdelset (&all, SIGSEGV);
  sigdelset (&all, SIGBUS);
  CS_REAL (pthread_sigmask) (SIG_SETMASK, &all, &mask);
  must_stop = false;
  code = create (&thread, NULL, watch, (void *) plan);
  CS_REAL (pthread_sigmask) (SIG_SETMASK, &mask, NULL);

  owner = getpid ();
  watched = code == 0 ? plan : NULL;
  if (code != 0)
    plan->header->clock_error = code;
}

/* Gives the plan to start it with again, or NULL. */
static const CsPlan *
stop (void)
{
  const CsPlan *plan = watched;
  int cancellation;

  if (plan == NULL || owner != getpid ())
    return NULL;

  must_stop = true;
  cs_watcher_call ();
  pthread_setcancelstate (PTHREAD_CANCEL_DISABLE, &cancellation);
  pthread_join (thread, NULL);
  pthread_setcancelstate (cancellation, NULL);

  /* The kernel counts it as part of the process for a moment longer. */
  while (syscall (SYS_tgkill, owner, thread_id, 0) == 0)
    CS_REAL (sched_yield) ();
  watched = NULL;
  return plan;
}

void
cs_watcher_start (const CsPlan *plan)
{
  pthread_mutex_lock (&lock);
  if (plan->real_time_event >= 0 && watched == NULL)
    start (plan);
  pthread_mutex_unlock (&lock);
}

void
cs_watcher_stop (void)
{
  pthread_mutex_lock (&lock);
  stop ();
  pthread_mutex_unlock (&lock);
}

void
cs_watcher_forget (void)
{
  pthread_mutex_init (&lock, NULL);
  watched = NULL;
  n_sleeps = 0;
}

long
cs_watcher_count_sleeps (void)
{
  return n_sleeps;
}

/* The kernel lets only a process with a single thread change its user or mount namespace, as
 * container runtimes do. */
static int
change_namespaces (int fd, int flags, bool is_new)
{
  const CsPlan *plan;
  int result, code;

  pthread_mutex_lock (&lock);
  plan = stop ();
  result = is_new ? CS_REAL (unshare) (flags) : CS_REAL (setns) (fd, flags);
  code = errno;
  if (plan != NULL)
    start (plan);
  pthread_mutex_unlock (&lock);
  errno = code;
  return result;
}

CS_EXPORT int
unshare (int flags)
{
  return change_namespaces (-1, flags, true);
}

CS_EXPORT int
setns (int fd, int nstype)
{
  return change_namespaces (fd, nstype, false);
}
