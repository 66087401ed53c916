#pragma once

#include "recordings.h"

G_BEGIN_DECLS

/* Runs a shell script in @folder, in which "callscope" is the program under test, and which must
 * end with status 0. Gives both its output and its messages. */
char *run_job_script (const char *folder, const char *script);

/* The same in a new folder, in which it must leave a sound database "run". Gives that one's path.
 * @output is optional. */
char *record_by_script (const char *script, char **output);

G_END_DECLS
