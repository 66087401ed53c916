#include <errno.h>
#include <fcntl.h>
#include <gio/gunixinputstream.h>
#include <gio/gunixoutputstream.h>
#include <glib/gi18n.h>
#include <signal.h>
#include <unistd.h>

#include "cli/commands/cs-commands.h"
#include "config.h"
#include "model/cs-error.h"
#include "remote/cs-server.h"

#if HAVE_MEASURE
#include "measure/analysis/cs-hpcrun-format.h"
#endif

gboolean
cs_serve_command (CsInvocation *invocation, GError **error)
{
  g_autoptr (GInputStream) raw = NULL;
  g_autoptr (GInputStream) input = NULL;
  g_autoptr (GOutputStream) output = NULL;
  int nothing;

  invocation->operands = CS_OPERANDS_WORDS;
  if (!cs_invocation_parse (invocation, NULL, error))
    return FALSE;
  if (invocation->words[0] != NULL || isatty (STDOUT_FILENO))
    return cs_fail (
      error, CS_ERROR_USAGE,
      _ ("serve is for “ssh -T”, without a terminal; open ssh://HOST/PATH on the other machine"));

#if HAVE_MEASURE
  cs_hpcrun_format_enable ();
#endif

  /* Neither a library nor a child such as perf can then get in the way of the frames. */
  raw = g_unix_input_stream_new (fcntl (STDIN_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1), TRUE);
  input = g_buffered_input_stream_new (raw);
  output =
    g_unix_output_stream_new (fcntl (STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1), TRUE);
  nothing = open ("/dev/null", O_RDWR | O_CLOEXEC);
  if (nothing < 0 || dup2 (nothing, STDIN_FILENO) < 0 || dup2 (nothing, STDOUT_FILENO) < 0)
    return cs_fail_with_errno (error, "/dev/null", errno);
  close (nothing);

  /* Unpacked archives must still be removed after the client has gone. */
  (void) signal (SIGPIPE, SIG_IGN);
  return cs_serve (input, output, error);
}
