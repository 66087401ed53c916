#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

typedef struct
{
  GPid pid;
  int status; /* as in a shell: 128 + N after signal N, and 127 or 126 if it could not start */
  double real_seconds;
  gint64 user_microseconds;
  gint64 system_microseconds;
  gint64 peak_kibibytes;  /* of the largest process that was waited for */
  gboolean has_leftovers; /* cs_child_run_all() has stopped waiting for some processes */
} CsChildOutcome;

/* Runs a command as a shell would, on this process's standard streams, and waits for it. Signals
 * that are sent to this process meanwhile go to the command instead, so other threads must block
 * them. NULL @environment means this process's environment. */
gboolean cs_child_run (const char *const *command,
                       const char *const *environment,
                       CsChildOutcome *outcome,
                       GError **error);

/* The same, but it also waits for the processes that the command leaves running, and counts their
 * time. It gives up once they have been idle for a while, or at a signal to stop. If the wait is
 * long, it calls @waiting_func (optional) once. */
gboolean cs_child_run_all (const char *const *command,
                           const char *const *environment,
                           void (*waiting_func) (void),
                           CsChildOutcome *outcome,
                           GError **error);

/* The command as it would be typed. */
char *cs_command_dup_quoted (const char *const *command);

G_END_DECLS
