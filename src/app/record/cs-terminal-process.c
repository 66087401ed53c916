#include "app/record/cs-terminal-process.h"

#include <errno.h>
#include <fcntl.h>
#include <gdk/gdk.h>
#include <glib-unix.h>
#include <pty.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <unistd.h>

#include "app/state/cs-object.h"
#include "formats/cs-file.h"
#include "model/cs-error.h"

#define BLOCK_SIZE 4096

/* More than a terminal holds. A daemon that has got away might write for ever. */
#define MAX_LAST_BLOCKS 256

struct _CsTerminalProcess
{
  GObject parent_instance;

  GCancellable *cancellable;
  GPid leader; /* 0 once it has ended */
  int terminal;
  guint read_id;
};

G_DEFINE_FINAL_TYPE (CsTerminalProcess, cs_terminal_process, G_TYPE_OBJECT)

void
cs_terminal_process_interrupt (CsTerminalProcess *self)
{
  /* After kill(), the program would get it twice, because the recorder passes those on. */
  if (self->leader != 0)
    ioctl (self->terminal, TIOCSIG, SIGINT);
}

void
cs_terminal_process_kill (CsTerminalProcess *self)
{
  g_autoptr (GPtrArray) names = NULL;

  if (self->leader == 0)
    return;

  kill (-self->leader, SIGKILL);

  /* mpirun gives each rank a process group of its own. */
  names = cs_list_folder ("/proc");
  for (guint i = 0; i < names->len; i++)
    {
      gint64 pid;

      if (g_ascii_string_to_signed (names->pdata[i], 10, 1, G_MAXINT, &pid, NULL)
          && getsid ((GPid) pid) == self->leader)
        kill ((GPid) pid, SIGKILL);
    }
}

static gboolean
read_block (CsTerminalProcess *self)
{
  char block[BLOCK_SIZE];
  const gssize size = read (self->terminal, block, sizeof block);
  g_autoptr (GBytes) bytes = size > 0 ? g_bytes_new (block, size) : NULL;

  if (bytes != NULL)
    g_signal_emit_by_name (self, "output", bytes);
  return bytes != NULL;
}

static gboolean
readable_cb (int fd, GIOCondition condition, gpointer user_data)
{
  CsTerminalProcess *self = user_data;

  if (read_block (self) || (condition & G_IO_HUP) == 0)
    return G_SOURCE_CONTINUE;

  self->read_id = 0;
  return G_SOURCE_REMOVE;
}

static void
waited_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  GSubprocess *process = G_SUBPROCESS (source);
  CsTerminalProcess *self = user_data;

  if (!g_subprocess_wait_finish (process, result, NULL))
    return;

  cs_terminal_process_kill (self);
  self->leader = 0;
  g_clear_handle_id (&self->read_id, g_source_remove);
  for (guint i = 0; i < MAX_LAST_BLOCKS && read_block (self); i++)
    continue;
  g_signal_emit_by_name (self, "ended",
                         g_subprocess_get_if_signaled (process)
                           ? CS_STATUS_SIGNALLED + g_subprocess_get_term_sig (process)
                           : g_subprocess_get_exit_status (process));
}

static void
set_up_child (gpointer user_data)
{
  setsid ();
  ioctl (STDOUT_FILENO, TIOCSCTTY, 0);

  /* A script that starts the window in the background has it ignore Ctrl-C. */
  (void) signal (SIGINT, SIG_DFL);

  /* For when the window is killed, and cannot tidy up. */
  prctl (PR_SET_PDEATHSIG, SIGTERM);
}

static GSubprocess *
spawn (const char *const *command,
       const char *const *variables,
       const char *directory,
       int output,
       GError **error)
{
  g_autoptr (GSubprocessLauncher) launcher =
    g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDERR_MERGE);

  g_subprocess_launcher_take_stdout_fd (launcher, output);
  g_subprocess_launcher_set_cwd (launcher, directory);
  g_subprocess_launcher_setenv (launcher, "PWD", directory, TRUE);
  g_subprocess_launcher_setenv (launcher, "TERM", "dumb", TRUE);
  for (; variables != NULL && *variables != NULL; variables++)
    {
      g_auto (GStrv) parts = g_strsplit (*variables, "=", 2);

      g_subprocess_launcher_setenv (launcher, parts[0], parts[1], TRUE);
    }
  g_subprocess_launcher_set_child_setup (launcher, set_up_child, NULL, NULL);
  return g_subprocess_launcher_spawnv (launcher, command, error);
}

CsTerminalProcess *
cs_terminal_process_new (const char *const *command,
                         const char *const *variables,
                         const char *directory,
                         GError **error)
{
  g_autoptr (CsTerminalProcess) self = g_object_new (CS_TYPE_TERMINAL_PROCESS, NULL);
  g_autoptr (GSubprocess) process = NULL;
  int output;

  if (openpty (&self->terminal, &output, NULL, NULL, NULL) != 0)
    {
      cs_fail_with_errno (error, "/dev/ptmx", errno);
      return NULL;
    }

  fcntl (self->terminal, F_SETFD, FD_CLOEXEC);
  process = spawn (command, variables, directory, output, error);
  if (process == NULL)
    return NULL;

  /* The process may be gone already, but the terminal is then without a session too. */
  self->leader = MAX (tcgetsid (self->terminal), 0);
  g_unix_set_fd_nonblocking (self->terminal, TRUE, NULL);

  /* A flood of output must not keep the window from drawing, nor slow frames block the program. */
  self->read_id =
    g_unix_fd_add_full (GDK_PRIORITY_REDRAW, self->terminal, G_IO_IN, readable_cb, self, NULL);
  g_subprocess_wait_async (process, self->cancellable, waited_cb, self);
  return g_steal_pointer (&self);
}

static void
cs_terminal_process_finalize (GObject *object)
{
  CsTerminalProcess *self = CS_TERMINAL_PROCESS (object);

  cs_terminal_process_kill (self);
  g_cancellable_cancel (self->cancellable);
  g_clear_object (&self->cancellable);
  g_clear_handle_id (&self->read_id, g_source_remove);
  if (self->terminal >= 0)
    close (self->terminal);

  G_OBJECT_CLASS (cs_terminal_process_parent_class)->finalize (object);
}

static void
cs_terminal_process_class_init (CsTerminalProcessClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cs_terminal_process_finalize;

  cs_class_add_signal (klass, "output", G_TYPE_BYTES);
  cs_class_add_signal (klass, "ended", G_TYPE_INT);
}

static void
cs_terminal_process_init (CsTerminalProcess *self)
{
  self->cancellable = g_cancellable_new ();
  self->terminal = -1;
}
