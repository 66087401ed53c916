#include "measure/cs-child.h"

#include <errno.h>
#include <fcntl.h>
#include <paths.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "measure/cs-descendants.h"
#include "model/cs-error.h"

#define STATUS_NOT_EXECUTABLE 126
#define STATUS_NOT_FOUND 127
#define STATUS_SIGNALLED 128

/* A process that is left running may sleep before it works, or for ever, as a compiler server
 * does. It is given up if it works for less than a tenth of this time. */
#define PATIENCE (10 * G_TIME_SPAN_SECOND)
#define PATIENCE_WITH_DAEMONS G_TIME_SPAN_SECOND
#define IDLE_RATIO 10

#define LOOK_NANOSECONDS 20000000
#define STEADY_LOOKS 5
#define STEADY_WORK (100 * G_TIME_SPAN_MILLISECOND)
#define SILENT_WAIT (2 * G_TIME_SPAN_SECOND)

typedef struct
{
  CsChildOutcome *outcome;
  sigset_t signals;
  GHashTable *strangers; /* children from before the command, as a shell leaves for >(…) */
  gboolean has_ended;
  gboolean is_stopped; /* by a signal */
  gint64 end_time;
} Wait;

static int
spawn (const char *const *command, const char *const *environment, const sigset_t *mask, GPid *pid)
{
  posix_spawnattr_t attributes;
  int code;

  /* g_spawn_async() would reset the signals that nohup or a batch system has had ignored. */
  posix_spawnattr_init (&attributes);
  posix_spawnattr_setsigmask (&attributes, mask);
  posix_spawnattr_setflags (&attributes, POSIX_SPAWN_SETSIGMASK);
  code = posix_spawnp (pid, command[0], NULL, &attributes, (char *const *) command,
                       environment != NULL ? (char *const *) environment : environ);
  posix_spawnattr_destroy (&attributes);
  return code;
}

/* A shell's test: a program for another machine has a zero byte in its first line. */
static gboolean
is_binary (const char *path)
{
  const int descriptor = open (path, O_RDONLY | O_CLOEXEC);
  char start[128] = { 0 };
  gssize length;

  if (descriptor < 0)
    return FALSE;

  length = read (descriptor, start, sizeof start - 1);
  close (descriptor);
  return (gssize) strlen (start) < length && strchr (start, '\n') == NULL;
}

/* execvp() gives a script without “#!” to the shell, and posix_spawnp() does not. */
static int
spawn_script (const char *const *command,
              const char *const *environment,
              const sigset_t *mask,
              GPid *pid)
{
  g_autofree char *path =
    strchr (command[0], '/') != NULL ? g_strdup (command[0]) : g_find_program_in_path (command[0]);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) words = NULL;

  if (path == NULL || is_binary (path))
    return ENOEXEC;

  g_strv_builder_add_many (builder, _PATH_BSHELL, "--", path, NULL);
  g_strv_builder_addv (builder, (const char **) command + 1);
  words = g_strv_builder_end (builder);
  return spawn ((const char *const *) words, environment, mask, pid);
}

/* What the terminal sends reaches the command by itself, but for the hang-up of a session's leader.
 */
static gboolean
is_from_terminal (const siginfo_t *info)
{
  return info->si_code == SI_KERNEL && !(info->si_signo == SIGHUP && getsid (0) == getpid ());
}

static gint64
get_microseconds (struct timeval time)
{
  return time.tv_sec * G_USEC_PER_SEC + time.tv_usec;
}

static void
reap (Wait *self)
{
  CsChildOutcome *outcome = self->outcome;
  struct rusage usage;
  int status;

  for (GPid pid; (pid = wait4 (-1, &status, WNOHANG, &usage)) > 0;)
    {
      if (g_hash_table_remove (self->strangers, GINT_TO_POINTER (pid)))
        continue;

      outcome->user_microseconds += get_microseconds (usage.ru_utime);
      outcome->system_microseconds += get_microseconds (usage.ru_stime);
      outcome->peak_kibibytes = MAX (outcome->peak_kibibytes, usage.ru_maxrss);
      if (pid == outcome->pid && !self->has_ended)
        {
          outcome->status =
            WIFSIGNALED (status) ? STATUS_SIGNALLED + WTERMSIG (status) : WEXITSTATUS (status);
          self->has_ended = TRUE;
          self->is_stopped |= WIFSIGNALED (status);
          self->end_time = g_get_monotonic_time ();
        }
    }
}

/* A blocked signal arrives even if nohup has had it ignored. */
static gboolean
asks_to_stop (int number)
{
  struct sigaction action;

  return number > 0 && number != SIGCHLD && number != SIGUSR1 && number != SIGUSR2
         && sigaction (number, NULL, &action) == 0 && action.sa_handler != SIG_IGN;
}

static void
wait_and_forward (Wait *self)
{
  for (reap (self); !self->has_ended; reap (self))
    {
      siginfo_t info;
      const int number = sigwaitinfo (&self->signals, &info);

      self->is_stopped |= asks_to_stop (number);
      if (number > 0 && number != SIGCHLD && !is_from_terminal (&info)
          && info.si_pid != self->outcome->pid)
        kill (self->outcome->pid, number);
    }
}

static void
wait_for_leftovers (Wait *self, void (*waiting_func) (void))
{
  const gint64 start = g_get_monotonic_time ();
  gint64 now = start;
  gint64 idle_since = start;
  gint64 worked = 0;
  gint64 worked_in_all = 0;
  guint n_working_looks = 0;
  CsDescendants left;

  while ((left = cs_look_at_descendants (self->strangers)).exist && !self->is_stopped)
    {
      const gint64 patience = left.are_daemons ? PATIENCE_WITH_DAEMONS : PATIENCE;
      const gint64 before = now;

      if (!left.are_working && now - idle_since > patience)
        break;
      if (now - start > SILENT_WAIT && waiting_func != NULL)
        {
          waiting_func ();
          waiting_func = NULL;
        }

      self->is_stopped = asks_to_stop (
        sigtimedwait (&self->signals, NULL, &(struct timespec){ 0, LOOK_NANOSECONDS }));
      reap (self);
      now = g_get_monotonic_time ();
      worked += left.are_working ? now - before : 0;
      worked_in_all += left.are_working ? now - before : 0;

      /* A process that only polls is caught at work now and then, but neither time after time nor
       * for a good share of its life. */
      n_working_looks = left.are_working ? n_working_looks + 1 : 0;
      if (n_working_looks >= STEADY_LOOKS
          || (left.are_working && worked_in_all > MAX (STEADY_WORK, (now - start) / IDLE_RATIO)))
        self->end_time = now;
      if (worked > patience / IDLE_RATIO)
        {
          idle_since = now;
          worked = 0;
        }
    }

  if (!left.exist && n_working_looks > 0)
    self->end_time = now;
  self->outcome->has_leftovers = left.exist;
  self->outcome->user_microseconds += left.user_microseconds;
  self->outcome->system_microseconds += left.system_microseconds;
}

static gboolean
run (const char *const *command,
     const char *const *environment,
     gboolean waits_for_all,
     void (*waiting_func) (void),
     CsChildOutcome *outcome,
     GError **error)
{
  static const int numbers[] = { SIGCHLD, SIGHUP,  SIGINT,  SIGQUIT,
                                 SIGTERM, SIGUSR1, SIGUSR2, SIGXCPU };
  g_autoptr (GHashTable) strangers = cs_list_children ();
  const gint64 start = g_get_monotonic_time ();
  Wait wait = { outcome, .strangers = strangers, .end_time = start };
  sigset_t mask;
  int code;

  sigemptyset (&wait.signals);
  for (gsize i = 0; i < G_N_ELEMENTS (numbers); i++)
    sigaddset (&wait.signals, numbers[i]);

  *outcome = (CsChildOutcome){ 0 };
  (void) signal (SIGCHLD, SIG_DFL);
  sigprocmask (SIG_BLOCK, &wait.signals, &mask);

  /* Orphans then become our children, and not those of init. */
  prctl (PR_SET_CHILD_SUBREAPER, (unsigned long) waits_for_all);
  code = spawn (command, environment, &mask, &outcome->pid);
  if (code == ENOEXEC)
    code = spawn_script (command, environment, &mask, &outcome->pid);
  if (code == 0)
    wait_and_forward (&wait);
  if (code == 0 && waits_for_all)
    wait_for_leftovers (&wait, waiting_func);
  outcome->real_seconds = (double) (wait.end_time - start) / G_USEC_PER_SEC;

  /* The signal that ended the command must not end us before its results are out. */
  while (sigtimedwait (&wait.signals, NULL, &(struct timespec){ 0 }) > 0)
    continue;
  sigprocmask (SIG_SETMASK, &mask, NULL);
  if (code == 0)
    return TRUE;

  outcome->status = code == ENOENT ? STATUS_NOT_FOUND : STATUS_NOT_EXECUTABLE;
  return cs_fail_with_errno (error, command[0], code);
}

gboolean
cs_child_run (const char *const *command,
              const char *const *environment,
              CsChildOutcome *outcome,
              GError **error)
{
  return run (command, environment, FALSE, NULL, outcome, error);
}

gboolean
cs_child_run_all (const char *const *command,
                  const char *const *environment,
                  void (*waiting_func) (void),
                  CsChildOutcome *outcome,
                  GError **error)
{
  return run (command, environment, TRUE, waiting_func, outcome, error);
}

char *
cs_command_dup_quoted (const char *const *command)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (const char *const *word = command; *word != NULL; word++)
    {
      const gboolean is_plain =
        g_regex_match_simple ("^[\\w@%+=:,./-]+$", *word, G_REGEX_RAW | G_REGEX_DOLLAR_ENDONLY, 0);
      g_autofree char *quoted = is_plain ? g_strdup (*word) : g_shell_quote (*word);

      g_string_append_printf (text, "%s%s", word > command ? " " : "", quoted);
    }
  return g_utf8_make_valid (text->str, -1);
}
