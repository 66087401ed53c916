#include "rpc/cs-ssh.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

#include "model/cs-error.h"

/* The status with which ssh tells its own failures from those of the command. */
#define SSH_FAILURE 255

/* A shell's status for a command that it cannot find. */
#define NOT_FOUND 127

#define COMPLAINT_SIZE 400

struct _CsSsh
{
  char *destination;
  GSubprocess *process;
  GSocketConnection *connection; /* unlike a pipe, it can time out and raises no SIGPIPE */
  GInputStream *replies;
  gboolean has_served;
  int complaints; /* a file in memory, which needs no thread to keep it from filling up */
};

static char *askpass;

void
cs_ssh_set_askpass (const char *program)
{
  g_free (askpass);
  askpass = g_strdup (program);
}

static const char *
get_variable (const char *name, const char *fallback)
{
  const char *value = g_getenv (name);

  return value != NULL && *value != '\0' ? value : fallback;
}

/* The login shell may be csh or fish, and its PATH often lacks the user's own folders. */
static char *
dup_command (void)
{
  const char *program = get_variable ("CALLSCOPE_REMOTE_CLI", NULL);
  const gboolean is_in_home = program != NULL && g_str_has_prefix (program, "~/");
  g_autofree char *quoted = NULL;

  if (program == NULL)
    return g_strdup ("sh -c 'PATH=$PATH:$HOME/.local/bin:$HOME/bin; exec callscope-cli serve'");

  quoted = g_shell_quote (is_in_home ? program + strlen ("~/") : program);
  return g_strconcat (is_in_home ? "~/" : "", quoted, " serve", NULL);
}

static GStrv
list_arguments (const CsAddress *address, GError **error)
{
  g_autoptr (GStrvBuilder) arguments = g_strv_builder_new ();
  g_autofree char *port = g_strdup_printf ("%u", address->port);
  g_autofree char *command = dup_command ();
  g_auto (GStrv) ssh = NULL;

  if (!g_shell_parse_argv (get_variable ("CALLSCOPE_SSH", "ssh"), NULL, &ssh, error))
    {
      g_prefix_error (error, "CALLSCOPE_SSH: ");
      return NULL;
    }

  g_strv_builder_addv (arguments, (const char **) ssh);
  if (address->port != 0)
    g_strv_builder_add_many (arguments, "-p", port, NULL);
  g_strv_builder_add_many (arguments, "--", address->destination, command, NULL);
  return g_strv_builder_end (arguments);
}

static gboolean
connect_streams (CsSsh *self, GSubprocessLauncher *launcher, GError **error)
{
  g_autoptr (GSocket) socket = NULL;
  int ends[2];

  self->complaints = memfd_create ("ssh", MFD_CLOEXEC);
  if (self->complaints < 0 || socketpair (AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) < 0)
    return cs_fail_with_errno (error, "ssh", errno);

  g_subprocess_launcher_take_stdin_fd (launcher, ends[1]);
  g_subprocess_launcher_take_stdout_fd (launcher, fcntl (ends[1], F_DUPFD_CLOEXEC, 0));
  g_subprocess_launcher_take_stderr_fd (launcher, fcntl (self->complaints, F_DUPFD_CLOEXEC, 0));
  socket = g_socket_new_from_fd (ends[0], error);
  if (socket == NULL)
    return FALSE;

  self->connection = g_socket_connection_factory_create_connection (socket);
  self->replies =
    g_buffered_input_stream_new (g_io_stream_get_input_stream (G_IO_STREAM (self->connection)));
  return TRUE;
}

CsSsh *
cs_ssh_start (const CsAddress *address, GError **error)
{
  g_autoptr (GSubprocessLauncher) launcher = g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_NONE);
  g_auto (GStrv) arguments = list_arguments (address, error);
  g_autoptr (CsSsh) self = g_new (CsSsh, 1);

  *self = (CsSsh){ g_strdup (address->destination), .complaints = -1 };
  if (arguments == NULL || !connect_streams (self, launcher, error))
    return NULL;

  if (askpass != NULL)
    g_subprocess_launcher_setenv (launcher, "SSH_ASKPASS_REQUIRE", "force", FALSE);
  if (askpass != NULL && g_getenv ("SSH_ASKPASS") == NULL)
    {
      g_subprocess_launcher_setenv (launcher, "SSH_ASKPASS", askpass, TRUE);
      g_subprocess_launcher_setenv (launcher, CS_ASKPASS_VARIABLE, address->destination, TRUE);
    }

  self->process = g_subprocess_launcher_spawnv (launcher, (const char *const *) arguments, error);
  return self->process != NULL ? g_steal_pointer (&self) : NULL;
}

void
cs_ssh_free (CsSsh *self)
{
  if (self->complaints >= 0)
    close (self->complaints);
  g_clear_object (&self->replies);
  g_clear_object (&self->connection);
  g_clear_object (&self->process);
  g_free (self->destination);
  g_free (self);
}

GOutputStream *
cs_ssh_get_requests (const CsSsh *self)
{
  return g_io_stream_get_output_stream (G_IO_STREAM (self->connection));
}

GInputStream *
cs_ssh_get_replies (const CsSsh *self)
{
  return self->replies;
}

void
cs_ssh_begin_session (CsSsh *self, guint seconds)
{
  g_atomic_int_set (&self->has_served, TRUE);
  g_socket_set_timeout (g_socket_connection_get_socket (self->connection), seconds);
}

void
cs_ssh_stop (CsSsh *self)
{
  g_socket_shutdown (g_socket_connection_get_socket (self->connection), TRUE, TRUE, NULL);

  /* Later it ends by itself, but not before any other sessions that share its connection. */
  if (!g_atomic_int_get (&self->has_served))
    g_subprocess_send_signal (self->process, SIGTERM);
}

/* What comes before is a banner. */
static char *
dup_last_line (const char *text)
{
  g_autofree char *tail =
    g_strchomp (g_strdup (text + MAX (strlen (text), COMPLAINT_SIZE) - COMPLAINT_SIZE));
  const char *line_break = strrchr (tail, '\n');

  return g_utf8_make_valid (line_break != NULL ? line_break + 1 : tail, -1);
}

static char *
dup_complaint (const CsSsh *self)
{
  const off_t size = lseek (self->complaints, 0, SEEK_CUR);
  char tail[COMPLAINT_SIZE + 1] = "";

  return dup_last_line (
    pread (self->complaints, tail, COMPLAINT_SIZE, MAX (size - COMPLAINT_SIZE, 0)) > 0 ? tail : "");
}

char *
cs_ssh_explain_end (CsSsh *self, const char *output)
{
  g_autofree char *last_output = dup_last_line (output);
  g_autofree char *complaint = NULL;

  if (g_atomic_int_get (&self->has_served))
    return g_strdup_printf (_ ("The connection to %s was lost."), self->destination);

  g_subprocess_wait (self->process, NULL, NULL);
  complaint = dup_complaint (self);
  if (!g_subprocess_get_if_exited (self->process)
      || g_subprocess_get_exit_status (self->process) == SSH_FAILURE)
    return g_strdup_printf (_ ("Could not connect to %s: %s"), self->destination,
                            *complaint != '\0' ? complaint : _ ("ssh has ended."));

  if (g_subprocess_get_exit_status (self->process) != NOT_FOUND && *last_output != '\0')
    return g_strdup_printf (_ ("Could not start Callscope on %s, which said: %s%s%s"),
                            self->destination, last_output, *complaint != '\0' ? " / " : "",
                            complaint);

  return g_strdup_printf (
    _ ("Callscope is missing or too old on %s (%s). Put this version of callscope-cli in "
       "~/.local/bin there, or set CALLSCOPE_REMOTE_CLI to its path."),
    self->destination, *complaint != '\0' ? complaint : _ ("it did not answer"));
}
