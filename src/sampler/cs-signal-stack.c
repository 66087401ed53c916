#include "sampler/cs-signal-stack.h"

#include "sampler/cs-real.h"

/* With AMX, the kernel needs 11 KiB for a signal, and a fault while unwinding makes a second. */
#define ENOUGH 65536

/* The program's handlers run on it too if they ask for an alternate stack, even those that would
 * otherwise have had the thread's own. Only what is touched takes memory. */
#define OWN_SIZE (8 << 20)

static _Thread_local stack_t own;
static _Thread_local stack_t programs; /* while ours stands in for it */

static bool
is_sufficient (const stack_t *stack)
{
  return !(stack->ss_flags & SS_DISABLE) && stack->ss_size >= ENOUGH;
}

static void *
allocate (void)
{
  void *memory = mmap (NULL, OWN_SIZE, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);

  if (memory == MAP_FAILED)
    return NULL;

  madvise (memory, OWN_SIZE, MADV_NOHUGEPAGE);
  mprotect (memory, sysconf (_SC_PAGESIZE), PROT_NONE);
  return memory;
}

bool
cs_signal_stack_adopt (void **memory)
{
  stack_t current;

  if (*memory == NULL && (*memory = allocate ()) == NULL)
    return false;

  own = (stack_t){ .ss_sp = *memory, .ss_size = OWN_SIZE };
  if (CS_REAL (sigaltstack) (NULL, &current) != 0)
    return false;
  if (is_sufficient (&current))
    return true;

  programs = current;
  return CS_REAL (sigaltstack) (&own, NULL) == 0;
}

bool
cs_signal_stack_release (void)
{
  stack_t current;

  if (CS_REAL (sigaltstack) (NULL, &current) != 0
      || (current.ss_sp == own.ss_sp && CS_REAL (sigaltstack) (&programs, NULL) != 0))
    return false;

  own.ss_sp = NULL;
  return true;
}

CS_EXPORT int
sigaltstack (const stack_t *ss, stack_t *oss)
{
  const stack_t requested = ss != NULL ? *ss : own;
  sigset_t all, mask;
  stack_t before;
  int result;

  if (own.ss_sp == NULL)
    return CS_REAL (sigaltstack) (ss, oss);

  /* The kernel judges the request, and no signal may come before a small stack is replaced. */
  sigfillset (&all);
  CS_REAL (pthread_sigmask) (SIG_BLOCK, &all, &mask);
  result = CS_REAL (sigaltstack) (ss, &before);
  if (result == 0 && before.ss_sp == own.ss_sp)
    before = (stack_t){ .ss_sp = programs.ss_sp,
                        .ss_flags = programs.ss_flags & SS_DISABLE ? SS_DISABLE : before.ss_flags,
                        .ss_size = programs.ss_size };
  if (result == 0 && !is_sufficient (&requested))
    {
      const stack_t stand_in = { .ss_sp = own.ss_sp,
                                 .ss_flags = requested.ss_flags & ~SS_DISABLE,
                                 .ss_size = own.ss_size };

      CS_REAL (sigaltstack) (&stand_in, &programs);
    }
  CS_REAL (pthread_sigmask) (SIG_SETMASK, &mask, NULL);

  if (result == 0 && oss != NULL)
    *oss = before;
  return result;
}
