#pragma once

#include "support/cs-test-cli.h"
#include "support/cs-test-files.h"
#include "support/cs-test.h"

G_BEGIN_DECLS

#define CPU "CPUTIME (sec)"
#define REAL "REALTIME (sec)"

/* A sample's weight may belong to either side of a change of function. */
#define SLACK 0.04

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

/* The sum of what the program itself measured, from the lines of its @output whose names match
 * @pattern. A name is "main/" or "other/", for the thread, and then mostly a function. */
double get_reported (const char *output, const char *pattern);

/* The CPU time at @path must be what the program reported for @pattern. */
#define assert_cpu_time(database, path, output, pattern)                                           \
  g_assert_cmpfloat_with_epsilon (get_cost (database, CPU, path), get_reported (output, pattern),  \
                                  SLACK)

G_END_DECLS
