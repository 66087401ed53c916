#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* A command on a pseudo-terminal of its own, without input. On a pipe, the command would buffer its
 * output. It emits "output" with GBytes, and finally "ended" with the status as in a shell.
 * Everything that the command has started is killed when it ends, or when this object is freed. */
#define CS_TYPE_TERMINAL_PROCESS (cs_terminal_process_get_type ())
G_DECLARE_FINAL_TYPE (CsTerminalProcess, cs_terminal_process, CS, TERMINAL_PROCESS, GObject)

#define CS_STATUS_SIGNALLED 128

/* @variables (optional) are added to the environment; each is NAME=VALUE. */
CsTerminalProcess *cs_terminal_process_new (const char *const *command,
                                            const char *const *variables,
                                            const char *directory,
                                            GError **error);

/* Interrupts the command, as Ctrl+C does. */
void cs_terminal_process_interrupt (CsTerminalProcess *self);
void cs_terminal_process_kill (CsTerminalProcess *self);

G_END_DECLS
