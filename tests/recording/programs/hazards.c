/* Does once what samplers get wrong, and fails if it is harmed. The first argument says what. */

#include <errno.h>
#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <poll.h>
#include <pthread.h>
#include <sched.h>
#include <stddef.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/sendfile.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <ucontext.h>

#include "burn.h"

#define FILLING 0xaa

void hpctoolkit_sampling_start (void) __attribute__ ((weak));
void hpctoolkit_sampling_stop (void) __attribute__ ((weak));

static char **arguments;
static volatile int sink;
static long scale = 1;

INLINED void
count_to (long end)
{
  for (volatile long i = 0; i < end; i++)
    continue;
}

/* The compiler would merge two functions that are the same. */
NOT_INLINED static void
first_half (long length)
{
  count_to (length);
  sink = 1;
}

NOT_INLINED static void
second_half (long length)
{
  count_to (length);
  sink = 2;
}

NOT_INLINED static void
work (double seconds)
{
  report (__func__, burn (seconds));
}

static bool
is_filled (const unsigned char *bytes, size_t size)
{
  while (size > 0 && bytes[size - 1] == FILLING)
    size--;
  return size == 0;
}

static void
note_signal (int number)
{
  sink = number;
}

static bool
keep_small_signal_stack (void)
{
  static unsigned char memory[65536];
  const stack_t small = { .ss_sp = memory + sizeof memory - MINSIGSTKSZ, .ss_size = MINSIGSTKSZ };
  stack_t before, after;

  memset (memory, FILLING, sizeof memory);
  if (sigaltstack (&small, &before) != 0 || before.ss_flags != SS_DISABLE)
    return false;

  work (0.1);
  if (!is_filled (memory, sizeof memory))
    return false;

  sigaction (SIGUSR1, &(struct sigaction){ .sa_handler = note_signal, .sa_flags = SA_ONSTACK },
             NULL);
  return raise (SIGUSR1) == 0 && sink == SIGUSR1
         && sigaltstack (&(stack_t){ .ss_flags = SS_DISABLE }, &after) == 0
         && after.ss_sp == small.ss_sp && after.ss_size == small.ss_size
         && sigaltstack (NULL, &after) == 0 && after.ss_flags == SS_DISABLE;
}

static void
run_fiber (void)
{
  first_half (50000000);
}

static bool
fits_small_fiber (void (*func) (void))
{
  static unsigned char memory[65536];
  const size_t size = 1024;
  ucontext_t fiber, caller;

  memset (memory, FILLING, sizeof memory);
  getcontext (&fiber);
  fiber.uc_stack = (stack_t){ .ss_sp = memory + sizeof memory - size, .ss_size = size };
  fiber.uc_link = &caller;
  makecontext (&fiber, func, 0);
  return swapcontext (&caller, &fiber) == 0 && is_filled (memory, sizeof memory - size);
}

static bool
keep_small_fiber (void)
{
  return fits_small_fiber (run_fiber);
}

NOT_INLINED static bool
read_late_line (void)
{
  char line[8];
  int ends[2];

  socketpair (AF_UNIX, SOCK_STREAM, 0, ends);
  setsockopt (ends[0], SOL_SOCKET, SO_RCVTIMEO, &(struct timeval){ 100, 0 },
              sizeof (struct timeval));
  if (fork () == 0)
    _exit (usleep (300000) != 0 || write (ends[1], "late\n", 5) != 5);
  return fgets (line, sizeof line, fdopen (ends[0], "r")) != NULL && wait (NULL) > 0;
}

/* None of these is restarted after a signal, and no wrapper of the C library's could protect all.
 */
static bool
finish_long_calls (void)
{
  static char data[1 << 25];
  const int from = fileno (tmpfile ());
  const int to = fileno (tmpfile ());

  return syscall (SYS_getrandom, data, sizeof data, 0) == sizeof data
         && ftruncate (from, sizeof data) == 0
         && sendfile (to, from, NULL, sizeof data) == sizeof data && read_late_line ()
         && syscall (SYS_ppoll, NULL, 0, &(struct timespec){ 0, 100000000 }, NULL, 0) == 0;
}

NOT_INLINED static void
descend (int depth, void (*func) (double), double seconds) /* NOLINT(misc-no-recursion) */
{
  if (depth > 0)
    descend (depth - 1, func, seconds);
  else
    func (seconds);
  sink = depth;
}

static void
count_for_ever (double unused)
{
  for (;;)
    sink++;
}

static void *
stay_deep (void *unused)
{
  descend (1500, count_for_ever, 0);
  return NULL;
}

/* A lock that the other thread's handler held at the fork would stop the child's. */
static bool
fork_beside_thread (void)
{
  pthread_t thread;
  int status = 0;

  pthread_create (&thread, NULL, stay_deep, NULL);
  for (int i = 0; i < 150 && status == 0; i++)
    {
      if (fork () == 0)
        {
          spin (0.002);
          _exit (0);
        }
      wait (&status);
    }
  return status == 0;
}

static bool
go_deep (void)
{
  descend (20000, work, 0.4);
  return true;
}

/* Its frames last a whole number of ticks at any usual rate, and each half is shorter than one. */
static bool
keep_pace (void)
{
  const long frame = 20000000;
  double seconds[2] = { 0 };
  struct timespec next;

  clock_gettime (CLOCK_MONOTONIC, &next);
  while (seconds[0] + seconds[1] < 0.5)
    {
      for (int half = 0; half < 2; half++)
        {
          seconds[half] -= read_clock (CLOCK_THREAD_CPUTIME_ID);
          (half == 0 ? first_half : second_half) (1000000);
          seconds[half] += read_clock (CLOCK_THREAD_CPUTIME_ID);
        }
      next.tv_sec += (next.tv_nsec + frame) / 1000000000;
      next.tv_nsec = (next.tv_nsec + frame) % 1000000000;
      clock_nanosleep (CLOCK_MONOTONIC, TIMER_ABSTIME, &next, NULL);
    }
  report ("first_half", seconds[0]);
  report ("second_half", seconds[1]);
  return true;
}

static void *
live_briefly (void *seconds)
{
  spin (0.002);
  *(double *) seconds += read_clock (CLOCK_THREAD_CPUTIME_ID);
  return NULL;
}

static bool
start_brief_threads (void)
{
  double seconds = 0;
  pthread_t thread;

  for (int i = 0; i < 200; i++)
    if (pthread_create (&thread, NULL, live_briefly, &seconds) != 0
        || pthread_join (thread, NULL) != 0)
      return false;
  report ("live_briefly", seconds);
  return true;
}

NOT_INLINED static bool
draw_numbers (void)
{
  static char data[1 << 20];
  const long size = 32768 * scale;

  return syscall (SYS_getrandom, data, size, 0) == size;
}

NOT_INLINED static bool
touch_new_pages (void)
{
  const size_t size = 262144 * scale;
  char *pages = mmap (NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

  for (size_t i = 0; i < size; i += 4096)
    pages[i] = 1;
  return munmap (pages, size) == 0 && sink >= 0;
}

NOT_INLINED static bool
compute (void)
{
  count_to (50000);
  return sink >= 0;
}

/* Each step is far shorter than a period; with a further argument, two last about a tick. */
static bool
mix_with_kernel (void)
{
  static const char *const names[] = { "compute", "draw_numbers", "touch_new_pages" };
  bool (*const steps[]) (void) = { compute, draw_numbers, touch_new_pages };
  double seconds[3] = { 0 };

  scale = arguments[2] != NULL ? 32 : 1;
  for (int i = 0; seconds[0] + seconds[1] + seconds[2] < 2; i = (i + 1) % 3)
    {
      seconds[i] -= read_clock (CLOCK_THREAD_CPUTIME_ID);
      if (!steps[i]())
        return false;
      seconds[i] += read_clock (CLOCK_THREAD_CPUTIME_ID);
    }
  for (int i = 0; i < 3; i++)
    report (names[i], seconds[i]);
  return true;
}

#if defined(__x86_64__)
#define COUNT_DOWN                                                                                 \
  "push %rbp; push %rbx; mov %rsp, %rbx; sub $8192, %rsp; and $-4096, %rsp; xor %ebp, %ebp;"       \
  "1: dec %rdi; jnz 1b; mov %rbx, %rsp; pop %rbx; pop %rbp; ret;"
#define COUNT_IN_FRAMES                                                                            \
  "push %rbp; mov %rsp, %rbp; dec %rsi; jz 1f; lea count_generated(%rip), %rax; call *%rax;"       \
  "jmp 2f; 1: dec %rdi; jnz 1b; 2: pop %rbp; ret;"
#else
#define COUNT_IN_FRAMES                                                                            \
  "stp x29, x30, [sp, -16]!; mov x29, sp; subs x1, x1, 1; b.eq 1f; bl count_generated; b 2f;"      \
  "1: subs x0, x0, 1; b.ne 1b; 2: ldp x29, x30, [sp], 16; ret;"
#define COUNT_DOWN                                                                                 \
  "stp x29, x30, [sp, -16]!; mov x30, 0; 1: subs x0, x0, 1; b.ne 1b; ldp x29, x30, [sp], 16; ret;"
#endif

/* As in OpenBLAS, one has no unwind tables, and another's are wrong. The last is as a JIT compiler
 * makes them, and calls itself. */
void count_generated (long count, long depth);
void count_undescribed (long count);
void count_misdescribed (long count);
__asm__(".text; .type count_undescribed, %function; count_undescribed:" COUNT_DOWN
        ".size count_undescribed, . - count_undescribed;"
        ".type count_misdescribed, %function; count_misdescribed: .cfi_startproc;" COUNT_DOWN
        ".cfi_endproc; .size count_misdescribed, . - count_misdescribed;"
        ".type count_generated, %function; count_generated:" COUNT_IN_FRAMES
        ".size count_generated, . - count_generated");

/* Its array makes it keep a frame pointer, and other calls leave old return addresses below it. */
NOT_INLINED static void
call_assembly (size_t size)
{
  char *text = __builtin_alloca (size);

  (void) snprintf (text, size, "%2$f %1$s", "old", 1.5);
  descend (300, work, 0.001);
  count_undescribed (300000000);
  count_misdescribed (300000000);
  count_generated (300000000, 3);
  sink = (unsigned char) *text;
}

static bool
lack_tables (void)
{
  call_assembly (strlen (arguments[1]) + 32);
  return sink != 0;
}

static void *
outlive_main (void *barrier)
{
  pthread_setname_np (pthread_self (), "survivor");
  work (0.4);
  pthread_barrier_wait (barrier);
  pause ();
  return NULL;
}

static bool
leave_thread_alive (void)
{
  static pthread_barrier_t barrier;
  pthread_t thread;

  pthread_barrier_init (&barrier, NULL, 2);
  pthread_create (&thread, NULL, outlive_main, &barrier);
  pthread_barrier_wait (&barrier);
  return true;
}

static void *
end_last (void *unused)
{
  usleep (50000);
  printf ("done\n");
  return NULL;
}

/* The process ends, and flushes its output, with its last thread. */
static bool
end_main_first (void)
{
  pthread_t thread;

  pthread_create (&thread, NULL, end_last, NULL);
  pthread_exit (NULL);
}

/* This does nothing, but is refused to a process with several threads. */
static bool
be_only_thread (void)
{
  usleep (20000);
  return unshare (CLONE_THREAD) == 0 && usleep (200000) == 0;
}

static bool
sample_a_part (void)
{
  first_half (50000000);
  hpctoolkit_sampling_start ();
  work (0.3);
  hpctoolkit_sampling_stop ();
  second_half (50000000);
  return true;
}

static bool
close_all_descriptors (void)
{
  for (int fd = STDERR_FILENO + 1; fd < 4096; fd++)
    close (fd);
  work (0.3);
  return true;
}

static bool
sample_in_windows (void)
{
  double seconds = 0;

  for (int i = 0; i < 200; i++)
    {
      hpctoolkit_sampling_start ();
      seconds -= read_clock (CLOCK_MONOTONIC);
      spin (0.001);
      seconds += read_clock (CLOCK_MONOTONIC);
      hpctoolkit_sampling_stop ();
      spin (0.003);
    }
  report ("windows", seconds);
  return true;
}

static void *
nap_briefly (void *unused)
{
  first_half (20000);
  usleep (3000);
  return NULL;
}

static bool
start_napping_threads (void)
{
  pthread_t thread;

  for (int i = 0; i < 100; i++)
    if (pthread_create (&thread, NULL, nap_briefly, NULL) != 0 || pthread_join (thread, NULL) != 0)
      return false;
  return true;
}

static volatile bool is_yielding = true;

static void *
keep_core_busy (void *unused)
{
  while (is_yielding)
    continue;
  return NULL;
}

NOT_INLINED static void
wait_by_yielding (double seconds)
{
  const double start = read_clock (CLOCK_MONOTONIC);

  while (read_clock (CLOCK_MONOTONIC) < start + seconds)
    sched_yield ();
  report ("wait_by_yielding", read_clock (CLOCK_MONOTONIC) - start);
}

static void
yield_in_fiber (void)
{
  for (int i = 0; i < 20; i++)
    sched_yield ();
}

/* As an MPI rank waits on a core that it shares. */
static bool
yield_to_busy_thread (void)
{
  pthread_t thread;
  cpu_set_t core;
  bool is_harmless;

  CPU_ZERO (&core);
  CPU_SET (sched_getcpu (), &core);
  if (sched_setaffinity (0, sizeof core, &core) != 0
      || pthread_create (&thread, NULL, keep_core_busy, NULL) != 0)
    return false;

  wait_by_yielding (1);
  is_harmless = fits_small_fiber (yield_in_fiber);
  is_yielding = false;
  burn (0.05);
  return pthread_join (thread, NULL) == 0 && is_harmless;
}

NOT_INLINED static void
call_back (void (*func) (long), size_t size)
{
  *(volatile char *) __builtin_alloca (size) = 0;
  func (1);
  sink = 3;
}

/* A blocked thread's frame pointer is not known, and this array holds the frames of call_back(). */
NOT_INLINED static void
sleep_in_large_frame (size_t size)
{
  *(volatile char *) __builtin_alloca (size) = 0;
  syscall (SYS_ppoll, NULL, 0, &(struct timespec){ 0, 200000000 }, NULL, 0);
  sink = 4;
}

static bool
sleep_over_old_frames (void)
{
  void (*volatile func) (long) = first_half;
  volatile size_t size = 256;

  call_back (func, size);
  sleep_in_large_frame (1000 * size);
  return sink == 4;
}

static void
use_much_stack (int number)
{
  volatile char bytes[2 << 20];

  for (size_t i = sizeof bytes; i > 0; i -= 4096)
    bytes[i - 1] = 1;
  sink = number;
}

/* Without an alternate stack, it expects the thread's own. */
static bool
handle_with_much_stack (void)
{
  sigaction (SIGUSR1, &(struct sigaction){ .sa_handler = use_much_stack, .sa_flags = SA_ONSTACK },
             NULL);
  return raise (SIGUSR1) == 0 && sink == SIGUSR1;
}

static void
check_for_threads (void)
{
  sink = syscall (SYS_unshare, CLONE_THREAD) == 0;
}

/* Making a thread needs the allocator, which may unlock itself in a handler like this one. */
static bool
fork_with_handler (void)
{
  int status = 1;

  pthread_atfork (NULL, NULL, check_for_threads);
  if (fork () == 0)
    _exit (!sink);
  return wait (&status) > 0 && status == 0;
}

static bool
feed_child (void)
{
  FILE *child = popen ("exec cat", "w"); /* NOLINT(cert-env33-c) */

  work (0.3);
  return child != NULL && pclose (child) == 0;
}

/* Runs the further arguments as a container does that has no perf_event_open(). */
static bool
forbid_perf (void)
{
  struct sock_filter filter[] = {
    BPF_STMT (BPF_LD | BPF_W | BPF_ABS, offsetof (struct seccomp_data, nr)),
    BPF_JUMP (BPF_JMP | BPF_JEQ | BPF_K, SYS_perf_event_open, 0, 1),
    BPF_STMT (BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EPERM),
    BPF_STMT (BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
  };
  const struct sock_fprog program = { sizeof filter / sizeof *filter, filter };

  return prctl (PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0
         && prctl (PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) == 0
         && execvp (arguments[2], arguments + 2) == 0;
}

int
main (int argc, char **argv)
{
  static const struct
  {
    const char *name;
    bool (*run) (void);
  } modes[] = {
    { "signal-stack", keep_small_signal_stack },
    { "fiber", keep_small_fiber },
    { "long-calls", finish_long_calls },
    { "fork", fork_beside_thread },
    { "deep", go_deep },
    { "pace", keep_pace },
    { "brief", start_brief_threads },
    { "kernel", mix_with_kernel },
    { "tables", lack_tables },
    { "alive", leave_thread_alive },
    { "last", end_main_first },
    { "alone", be_only_thread },
    { "part", sample_a_part },
    { "close", close_all_descriptors },
    { "windows", sample_in_windows },
    { "yield", yield_to_busy_thread },
    { "naps", start_napping_threads },
    { "old-frames", sleep_over_old_frames },
    { "large-handler", handle_with_much_stack },
    { "fork-handler", fork_with_handler },
    { "pipe", feed_child },
    { "without-perf", forbid_perf },
  };
  size_t mode = 0;

  arguments = argv;
  while (strcmp (modes[mode].name, argv[1]) != 0)
    mode++;
  return !modes[mode].run ();
}
