#include "sampler/cs-watcher.h"

#include <dirent.h>
#include <errno.h>
#include <linux/futex.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "sampler/cs-real.h"
#include "sampler/cs-sampled-thread.h"

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static const CsPlan *watched; /* NULL unless it runs */
static pid_t owner;
static pthread_t thread;
static _Atomic pid_t thread_id;
static atomic_int must_stop;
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

static void *
watch (void *data)
{
  const CsPlan *plan = data;
  const uint64_t period = plan->events[plan->real_time_event][CS_RAW_EVENT_PERIOD];
  uint64_t random = cs_read_clock (CLOCK_MONOTONIC);

  thread_id = cs_get_thread_id ();
  pthread_setname_np (pthread_self (), "callscope");

  /* A child that goes straight on to exec is spared the work. */
  for (bool is_first = true;; is_first = false)
    {
      const struct timespec time = cs_to_timespec (cs_draw_period (&random, period));

      n_sleeps++;
      syscall (SYS_futex, &must_stop, FUTEX_WAIT_PRIVATE, false, &time);
      if (must_stop)
        return NULL;
      if (is_first)
        take_own_descriptors ();
      cs_threads_watch ();
    }
}

static void
start (const CsPlan *plan)
{
  sigset_t all, mask;
  int code;

  /* No signal of the program's may go to it, but reading a stack can fault. */
  sigfillset (&all);
  sigdelset (&all, SIGSEGV);
  sigdelset (&all, SIGBUS);
  CS_REAL (pthread_sigmask) (SIG_SETMASK, &all, &mask);
  must_stop = false;
  code = CS_REAL (pthread_create) (&thread, NULL, watch, (void *) plan);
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
  syscall (SYS_futex, &must_stop, FUTEX_WAKE_PRIVATE, 1);
  pthread_setcancelstate (PTHREAD_CANCEL_DISABLE, &cancellation);
  pthread_join (thread, NULL);
  pthread_setcancelstate (cancellation, NULL);

  /* The kernel counts it as part of the process for a moment longer. */
  while (syscall (SYS_tgkill, owner, thread_id, 0) == 0)
    sched_yield ();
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
