#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* The main function of a process that ssh has started as its SSH_ASKPASS. It asks the user, and
 * prints the answer for ssh alone. Returns the exit status. */
int cs_askpass_run (const char *destination, const char *prompt);

G_END_DECLS
