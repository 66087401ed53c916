#include "sampler/cs-signals.h"

#include <errno.h>
#include <setjmp.h>
#include <string.h>

#include "sampler/cs-binding.h"
#include "sampler/cs-real.h"

static CsSampleHandler sample_handler;
static struct sigaction program_actions[3];
static pid_t owner;
static __typeof__ (&sigaction) system_sigaction;
static _Thread_local sigjmp_buf *guard;

/* NULL for a signal that we leave alone. */
static struct sigaction *
find_program_action (int number)
{
  const int numbers[] = { CS_SAMPLE_SIGNAL, SIGSEGV, SIGBUS };

  for (size_t i = 0; sample_handler != NULL && i < sizeof numbers / sizeof *numbers; i++)
    if (number == numbers[i])
      return &program_actions[i];
  return NULL;
}

static void
change_mask (int how, int number)
{
  sigset_t set;

  sigemptyset (&set);
  sigaddset (&set, number);
  syscall (SYS_rt_sigprocmask, how, &set, NULL, _NSIG / 8);
}

static void
pass_to_program (int number, siginfo_t *info, void *context)
{
  struct sigaction *stored = find_program_action (number);
  const struct sigaction action = *stored;
  const bool is_fault = number != CS_SAMPLE_SIGNAL && info->si_code > 0;

  if (action.sa_handler == SIG_IGN && !is_fault)
    return;

  /* A fault happens again once this returns, and then leaves the usual core file. */
  if (action.sa_handler == SIG_DFL || action.sa_handler == SIG_IGN)
    {
      system_sigaction (number, &(struct sigaction){ .sa_handler = SIG_DFL }, NULL);
      if (!is_fault)
        (void) raise (number);
      return;
    }

  if (action.sa_flags & SA_RESETHAND)
    stored->sa_handler = SIG_DFL;
  if (action.sa_flags & SA_SIGINFO)
    action.sa_sigaction (number, info, context);
  else
    action.sa_handler (number);
}

static void
fault_handler (int number, siginfo_t *info, void *context)
{
  if (guard == NULL || info->si_code <= 0)
    {
      pass_to_program (number, info, context);
      return;
    }

  change_mask (SIG_UNBLOCK, number);
  siglongjmp (*guard, 1);
}

static void
signal_handler (int number, siginfo_t *info, void *context)
{
  const int saved_errno = errno;
  bool is_ours;

  /* A fault that is blocked kills. The program's mask comes back when this returns. */
  if (sigismember (&((ucontext_t *) context)->uc_sigmask, SIGSEGV))
    change_mask (SIG_UNBLOCK, SIGSEGV);
  if (sigismember (&((ucontext_t *) context)->uc_sigmask, SIGBUS))
    change_mask (SIG_UNBLOCK, SIGBUS);

  is_ours = sample_handler (info, context);
  errno = saved_errno;
  if (!is_ours)
    pass_to_program (number, info, context);
}

/* The program's handler of a fault must run with the stack and the mask that it asked for. */
static void
install_fault_handler (int number)
{
  struct sigaction action = *find_program_action (number);

  action.sa_sigaction = fault_handler;
  action.sa_flags = (int) (action.sa_flags & ~SA_RESETHAND) | SA_SIGINFO;
  system_sigaction (number, &action, NULL);
}

void
cs_signals_adopt (void)
{
  owner = getpid ();
}

void
cs_signals_install (CsSampleHandler handler)
{
  struct sigaction action = { .sa_sigaction = signal_handler,
                              .sa_flags = SA_SIGINFO | SA_RESTART | SA_ONSTACK };

  system_sigaction = cs_find_in_system ("sigaction");
  sample_handler = handler;
  cs_signals_adopt ();

  /* sigfillset() would leave out the signal that cancels a thread. */
  memset (&action.sa_mask, 0xff, sizeof action.sa_mask);
  sigdelset (&action.sa_mask, SIGSEGV);
  sigdelset (&action.sa_mask, SIGBUS);
  system_sigaction (CS_SAMPLE_SIGNAL, &action, find_program_action (CS_SAMPLE_SIGNAL));
  system_sigaction (SIGSEGV, NULL, find_program_action (SIGSEGV));
  system_sigaction (SIGBUS, NULL, find_program_action (SIGBUS));
  install_fault_handler (SIGSEGV);
  install_fault_handler (SIGBUS);
}

void
cs_block_samples (bool is_blocked)
{
  change_mask (is_blocked ? SIG_BLOCK : SIG_UNBLOCK, CS_SAMPLE_SIGNAL);
}

/* A copy of @set (optional) in @copy, with or without our signal. */
static const sigset_t *
adjust_set (const sigset_t *set, sigset_t *copy, bool has_samples)
{
  if (set == NULL || sample_handler == NULL)
    return set;

  *copy = *set;
  (has_samples ? sigaddset : sigdelset) (copy, CS_SAMPLE_SIGNAL);
  return copy;
}

bool
cs_run_guarded (void (*func) (void *user_data), void *user_data)
{
  sigjmp_buf *const outer = guard;
  sigjmp_buf here;

  if (sigsetjmp (here, false) != 0)
    {
      guard = outer;
      return false;
    }

  guard = &here;
  func (user_data);
  guard = outer;
  return true;
}

CS_EXPORT int
sigaction (int sig, const struct sigaction *act, struct sigaction *oact)
{
  struct sigaction *stored = find_program_action (sig);
  struct sigaction before;
  struct sigaction adjusted;

  /* A handler is sampled like other code, unless it leaves an unknown rest of the signal stack. */
  if (act != NULL)
    {
      adjusted = *act;
      adjust_set (&act->sa_mask, &adjusted.sa_mask, (act->sa_flags & SA_ONSTACK) != 0);
      act = &adjusted;
    }

  /* The child of vfork() has handlers of its own, but shares what we keep of them. */
  if (stored == NULL || getpid () != owner)
    return CS_REAL (sigaction) (sig, act, oact);

  before = *stored;
  if (act != NULL)
    *stored = *act;
  if (act != NULL && sig != CS_SAMPLE_SIGNAL)
    install_fault_handler (sig);
  if (oact != NULL)
    *oact = before;
  return 0;
}

static sighandler_t
set_handler (int number, sighandler_t handler, unsigned flags)
{
  const struct sigaction action = { .sa_handler = handler, .sa_flags = (int) flags };
  struct sigaction before;

  sigaction (number, &action, &before);
  return before.sa_handler;
}

CS_EXPORT sighandler_t
signal (int sig, sighandler_t handler)
{
  return find_program_action (sig) != NULL ? set_handler (sig, handler, SA_RESTART)
                                           : CS_REAL (signal) (sig, handler);
}

/* What signal() means in strict ISO C. */
CS_EXPORT sighandler_t
__sysv_signal (int sig, sighandler_t handler)
{
  return find_program_action (sig) != NULL ? set_handler (sig, handler, SA_RESETHAND | SA_NODEFER)
                                           : CS_REAL (__sysv_signal) (sig, handler);
}

CS_EXPORT int
pthread_sigmask (int how, const sigset_t *newmask, sigset_t *oldmask)
{
  sigset_t copy;

  return CS_REAL (pthread_sigmask) (how, adjust_set (newmask, &copy, how == SIG_UNBLOCK), oldmask);
}

CS_EXPORT int
sigprocmask (int how, const sigset_t *set, sigset_t *oset)
{
  sigset_t copy;

  return CS_REAL (sigprocmask) (how, adjust_set (set, &copy, how == SIG_UNBLOCK), oset);
}
