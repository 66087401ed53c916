#pragma once

#include "support/cs-test-cli.h"
#include "support/cs-test-files.h"
#include "support/cs-test.h"

G_BEGIN_DECLS

#define CPU "CPUTIME (sec)"
#define REAL "REALTIME (sec)"

/* cs_test_init(), with the programs to record in the PATH. */
void init_recording_tests (int *argc, char ***argv);

char *find_subject (const char *name);

/* The arguments for recording into @folder. @rest is options, "--" and a command. */
char *dup_record_arguments (const char *folder, const char *rest);

/* Records into a new folder, which must then pass its checks. @output (optional) gets the
 * program's. */
char *record (const char *rest, int status, char **output);

void assert_sound (const char *database);

/* The sum of @column over the rows that @arguments give. */
double add_up (const char *database, const char *arguments, const char *column);

/* The inclusive cost in @metric of the frames whose names, from the entry down, match @path. */
double get_cost (const char *database, const char *metric, const char *path);

G_END_DECLS
