#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* The whole of a process that ssh has started as its SSH_ASKPASS: asks the user, and prints the
 * answer for ssh alone. Gives the exit status. */
int cs_askpass_run (const char *destination, const char *prompt);

G_END_DECLS
