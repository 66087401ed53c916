/* Does what samplers are known to break, again and again, and fails if it goes wrong. The first
 * argument says what. */

#include <dlfcn.h>
#include <errno.h>
#include <pthread.h>
#include <sched.h>
#include <semaphore.h>
#include <setjmp.h>
#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>
#include <unwind.h>

#include "burn.h"

/* From libgcc, for JIT compilers. */
void __register_frame (void *frames);
void __deregister_frame (void *frames);

static char **arguments;
static sigjmp_buf recovery;

static int
call_plugin (const char *path, const char *name)
{
  void *library = dlopen (path, RTLD_NOW);
  void (*function) (void) = NULL;

  if (library != NULL)
    *(void **) &function = dlsym (library, name);
  if (function != NULL)
    function ();
  return function != NULL ? dlclose (library) : -1;
}

NOT_INLINED static bool
load_first (void)
{
  return call_plugin (arguments[2], "first_plugin") == 0;
}

NOT_INLINED static bool
load_second (void)
{
  return call_plugin (arguments[3], "second_plugin") == 0;
}

/* The two come to lie at the same address in turn. */
static bool
load_plugins (void)
{
  return load_first () && load_second ();
}

static void
clean_up (void *is_clean)
{
  *(bool *) is_clean = true;
}

static void *
leave (void *is_clean)
{
  pthread_cleanup_push (clean_up, is_clean);
  spin (0.0005);
  pthread_exit (is_clean);
  pthread_cleanup_pop (false);
  return NULL;
}

static bool
exit_thread (void)
{
  bool is_clean = false;
  void *result = NULL;
  pthread_t thread;

  return pthread_create (&thread, NULL, leave, &is_clean) == 0
         && pthread_join (thread, &result) == 0 && result == &is_clean && is_clean;
}

static _Unwind_Reason_Code
count_frame (struct _Unwind_Context *context, void *count)
{
  ++*(int *) count;
  return _URC_NO_REASON;
}

/* With frames registered, libgcc unwinds under a lock. */
static bool
register_frames (void)
{
  /* A CIE without instructions, an FDE for 16 bytes at 0x1000, and the end. */
  static uint32_t frames[] = { 12, 0, 0x78010001, 16, 20, 20, 0x1000, 0, 16, 0, 0 };
  int count = 0;

  __register_frame (frames);
  _Unwind_Backtrace (count_frame, &count);
  __deregister_frame (frames);
  return count > 2;
}

static void
recover (int number)
{
  siglongjmp (recovery, number);
}

static bool
handle_signal (int number, volatile char *forbidden)
{
  struct sigaction before;

  if (sigaction (number, &(struct sigaction){ .sa_handler = recover }, &before) != 0
      || before.sa_handler != SIG_DFL)
    return false;

  if (sigsetjmp (recovery, true) == 0)
    {
      if (number == SIGSEGV)
        *forbidden = 1;
      else
        (void) raise (number);
      return false;
    }
  return signal (number, SIG_DFL) == recover;
}

static bool
handle_signals (void)
{
  char *forbidden = mmap (NULL, 1, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  bool is_right = handle_signal (SIGSEGV, forbidden) && handle_signal (SIGBUS, forbidden)
                  && handle_signal (SIGPROF, forbidden);

  for (int number = SIGRTMIN; number <= SIGRTMAX; number++)
    is_right &= handle_signal (number, forbidden);
  munmap (forbidden, 1);

  errno = EDOM;
  spin (0.001);
  return is_right && errno == EDOM;
}

static bool
fork_child (void)
{
  int status = 0;

  if (fork () == 0)
    _exit (7);
  return wait (&status) > 0 && WEXITSTATUS (status) == 7;
}

/* A write that fills the socket must not stop short, nor a timeout come early. */
static bool
block (void)
{
  static char data[1 << 22];
  int ends[2];

  socketpair (AF_UNIX, SOCK_STREAM, 0, ends);
  setsockopt (ends[0], SOL_SOCKET, SO_RCVTIMEO, &(struct timeval){ 0, 10000 },
              sizeof (struct timeval));
  if (recv (ends[0], data, 1, 0) != -1 || errno != EAGAIN)
    return false;

  if (fork () == 0)
    _exit (usleep (10000) != 0 || recv (ends[1], data, sizeof data, MSG_WAITALL) != sizeof data);
  close (ends[1]);
  spin (0.1);
  return write (ends[0], data, sizeof data) == sizeof data && close (ends[0]) == 0
         && wait (NULL) > 0;
}

/* The child resets a handler, as shells and Python do, and the parent's must stay. */
static bool
vfork_child (void)
{
  (void) signal (SIGSEGV, recover);
  /* NOLINTBEGIN(clang-analyzer-security.insecureAPI.vfork,clang-analyzer-unix.Vfork) */
  if (vfork () == 0)
    _exit (signal (SIGSEGV, SIG_DFL) == SIG_ERR);
  /* NOLINTEND(clang-analyzer-security.insecureAPI.vfork,clang-analyzer-unix.Vfork) */
  return wait (NULL) > 0 && signal (SIGSEGV, SIG_DFL) == recover;
}

/* No handler of pthread_atfork() runs. */
static bool
fork_bare_child (void)
{
  int status = 1;

  if (syscall (SYS_clone, SIGCHLD, 0, 0, 0, 0) == 0)
    _exit (usleep (2000));
  return wait (&status) > 0 && status == 0;
}

NOT_INLINED static void
work_after_jump (void)
{
  burn (0.1);
}

static bool
jump_out_of_wait (void)
{
  sigaction (SIGALRM, &(struct sigaction){ .sa_handler = recover, .sa_flags = SA_NODEFER }, NULL);
  if (sigsetjmp (recovery, false) == 0)
    {
      ualarm (100000, 0);
      pause ();
    }
  work_after_jump ();
  return true;
}

static void *
await_cancelling (void *semaphore)
{
  sem_wait (semaphore);
  return NULL;
}

static bool
cancel_thread (void)
{
  void *result = NULL;
  sem_t semaphore;
  pthread_t thread;

  sem_init (&semaphore, false, 0);
  pthread_create (&thread, NULL, await_cancelling, &semaphore);
  spin (0.0005);
  return pthread_cancel (thread) == 0 && pthread_join (thread, &result) == 0
         && result == PTHREAD_CANCELED;
}

static void
destroy_value (void *value)
{
  report (__func__, burn (0.5));
}

static void *
set_value (void *key)
{
  pthread_setspecific (*(pthread_key_t *) key, key);
  return NULL;
}

static bool
leave_destructors (void)
{
  pthread_key_t key;
  pthread_t thread;

  return dlopen (arguments[2], RTLD_NOW) != NULL && pthread_key_create (&key, destroy_value) == 0
         && pthread_create (&thread, NULL, set_value, &key) == 0
         && pthread_join (thread, NULL) == 0;
}

static void
work_in_handler (int number)
{
  report (__func__, burn (0.5));
}

static bool
handle_with_full_mask (void)
{
  struct sigaction action = { .sa_handler = work_in_handler };

  sigfillset (&action.sa_mask);
  return sigaction (SIGUSR1, &action, NULL) == 0 && raise (SIGUSR1) == 0;
}

static int
work_unseen (void *is_done)
{
  for (volatile long i = 0; i < 100000000; i++)
    continue;
  *(volatile bool *) is_done = true;
  return 0;
}

/* This thread is made without pthread_create(). */
static bool
start_bare_thread (void)
{
  const size_t size = 65536;
  char *stack = mmap (NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  volatile bool is_done = false;

  if (clone (work_unseen, stack + size, CLONE_VM | CLONE_SIGHAND | CLONE_THREAD, (void *) &is_done)
      < 0)
    return false;
  while (!is_done)
    usleep (10000);
  return true;
}

/* OpenMP's threads outlive the call, so the plugin stays. */
static bool
load_team (void)
{
  return dlopen (arguments[2], RTLD_NOW) != NULL && call_plugin (arguments[2], "team_plugin") == 0;
}

int
main (int argc, char **argv)
{
  static const struct
  {
    const char *name;
    bool (*run) (void);
  } modes[] = {
    { "plugins", load_plugins },
    { "exit", exit_thread },
    { "frames", register_frames },
    { "signals", handle_signals },
    { "fork", fork_child },
    { "block", block },
    { "vfork", vfork_child },
    { "clone", fork_bare_child },
    { "jump", jump_out_of_wait },
    { "cancel", cancel_thread },
    { "masked", handle_with_full_mask },
    { "bare", start_bare_thread },
    { "team", load_team },
    { "destructors", leave_destructors },
  };
  size_t mode = 0;

  arguments = argv;
  while (strcmp (modes[mode].name, argv[1]) != 0)
    mode++;
  for (Budget budget = make_budget (CLOCK_PROCESS_CPUTIME_ID, 0.5); has_time_left (&budget);)
    if (!modes[mode].run ())
      return 1;
  return puts ("done") < 0;
}
