#pragma once

#include "support/cs-test-cli.h"
#include "support/cs-test-files.h"
#include "support/cs-test.h"

G_BEGIN_DECLS

/* One thread of hpcrun's. */
typedef struct
{
  guint version; /* 4 unless it is given; 1 stands for 02.00 before its metrics had a tail */
  guint rank;
  guint thread;
  guint32 host;
  guint64 trace_start;

  /* Paths, for the ids from 1 on, with ";" between them. */
  const char *modules;

  /* With ";" between them: "NAME[,PERIOD[,FLAGS[,FORMULA]]]". The flag "f" is for a metric of
   * frames, "i" for one of whole numbers, and a digit for its columns. */
  const char *metrics;

  /* With ";" between them: "ID PARENT MODULE ADDRESS [?] [METRIC=VALUE]...". In module 0, an
   * address may be eight characters, with "_" for a space. "?" marks a node that was not unwound.
   */
  const char *nodes;

  /* Optional: "SECONDS=ID ...". */
  const char *trace;
  guint64 trace_flags;
} Measurement;

/* Gives the name of the .hpcrun file. */
const char *write_measurement (const char *folder, const Measurement *measurement);

/* Writes structs/NAME.hpcstruct, with @body inside its LM element. */
void write_structure (const char *folder, const char *name, const char *module, const char *body);

/* cs_test_read_cli_columns() on the database of a measurement folder. */
char *read_columns (const char *profile, const char *arguments, const char *columns);

/* The database that "analyze" makes of @folder with @options. @messages is optional. */
char *analyze_into_new (const char *folder, const char *options, char **messages);

/* Asserts that two databases have the same bytes. */
void assert_same_database (const char *first, const char *second);

G_END_DECLS
