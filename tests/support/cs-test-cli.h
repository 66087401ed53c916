#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* These run the program that CALLSCOPE_CLI names. @arguments are quoted as in a shell, and
 * @profile (optional) goes after the first of them. */

GSubprocess *cs_test_start_cli (const char *profile, const char *arguments);

/* Its standard output. It must exit with @status. @messages (optional) gets its standard error. */
char *cs_test_run_cli (const char *profile, const char *arguments, int status, char **messages);

/* The output of a run that succeeds without a message. */
char *cs_test_read_cli (const char *profile, const char *arguments);

/* Some @columns of that output, named with ";" between them: "1|main\n2|solve\n". */
char *cs_test_read_cli_columns (const char *profile, const char *arguments, const char *columns);

/* Checks that a run fails with @status, prints nothing, and says @message. */
void cs_test_assert_cli_fails (const char *profile,
                               const char *arguments,
                               int status,
                               const char *message);

G_END_DECLS
