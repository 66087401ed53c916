#pragma once

#include <gio/gio.h>

/* The passphrase of the key for the host "locked". */
#define PASSPHRASE "open sesame"

/* Starts sshd on loopback with keys of its own, once, and points CALLSCOPE_SSH at it. It gives the
 * home folder there, with callscope-cli in .local/bin. Without sshd, it skips the test and gives
 * NULL. The hosts are:
 *
 * - "cluster", or any other name, which needs no passphrase;
 * - "shared", the same on one connection for all;
 * - "locked";
 * - "stranger", whose host key is unknown. */
const char *start_sshd (void);

/* Shell commands that run before every command there, as a login script's do. */
void set_login_script (const char *script);

/* How many sessions have begun since the script was set. */
guint count_logins (void);

/* Sends @signal to the last session's command, or to the sshd process that carries it. */
void signal_server (int signal);
void signal_session (int signal);

/* Makes ssh ask a program that gives @answer; NULL makes it ask nobody. */
void set_askpass (const char *answer);

/* "ssh://HOST/PATH", which lasts until the test ends. */
const char *on_host (const char *host, const char *path);
