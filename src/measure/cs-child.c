#include "measure/cs-child.h"

#include <errno.h>
#include <fcntl.h>
#include <paths.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "model/cs-error.h"

#define STATUS_NOT_EXECUTABLE 126
#define STATUS_NOT_FOUND 127
#define STATUS_SIGNALLED 128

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
wait_and_forward (const sigset_t *signals, CsChildOutcome *outcome)
{
  int status = 0;

  while (wait4 (outcome->pid, &status, WNOHANG, &outcome->usage) == 0)
    {
      siginfo_t info;
      const int number = sigwaitinfo (signals, &info);

      if (number > 0 && number != SIGCHLD && !is_from_terminal (&info)
          && info.si_pid != outcome->pid)
        kill (outcome->pid, number);
    }
  outcome->user_microseconds = get_microseconds (outcome->usage.ru_utime);
  outcome->system_microseconds = get_microseconds (outcome->usage.ru_stime);
  outcome->status =
    WIFSIGNALED (status) ? STATUS_SIGNALLED + WTERMSIG (status) : WEXITSTATUS (status);
}

gboolean
cs_child_run (const char *const *command,
              const char *const *environment,
              CsChildOutcome *outcome,
              GError **error)
{
  static const int numbers[] = { SIGCHLD, SIGHUP,  SIGINT,  SIGQUIT,
                                 SIGTERM, SIGUSR1, SIGUSR2, SIGXCPU };
  const gint64 start = g_get_monotonic_time ();
  sigset_t signals, mask;
  int code;

  sigemptyset (&signals);
  for (gsize i = 0; i < G_N_ELEMENTS (numbers); i++)
    sigaddset (&signals, numbers[i]);

  *outcome = (CsChildOutcome){ 0 };
  (void) signal (SIGCHLD, SIG_DFL);
  sigprocmask (SIG_BLOCK, &signals, &mask);
  code = spawn (command, environment, &mask, &outcome->pid);
  if (code == ENOEXEC)
    code = spawn_script (command, environment, &mask, &outcome->pid);
  if (code == 0)
    wait_and_forward (&signals, outcome);
  outcome->real_seconds = (double) (g_get_monotonic_time () - start) / G_USEC_PER_SEC;

  /* The signal that ended the command must not end us before its results are out. */
  while (sigtimedwait (&signals, NULL, &(struct timespec){ 0 }) > 0)
    continue;
  sigprocmask (SIG_SETMASK, &mask, NULL);
  if (code == 0)
    return TRUE;

  outcome->status = code == ENOENT ? STATUS_NOT_FOUND : STATUS_NOT_EXECUTABLE;
  return cs_fail_with_errno (error, command[0], code);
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
