#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Tables for the summed columns "TIME (us):Sum (I)" and "(E)", with the ids 2 and 3. */
#define CS_TEST_XML_SUMS                                                                           \
  "<MetricTable>"                                                                                  \
  "<Metric i='2' n='TIME (us):Sum (I)' v='derived-incr' t='inclusive' partner='3' show='1'>"       \
  "<MetricFormula t='combine' frm='sum($2, $2)'/><MetricFormula t='finalize' frm='$2'/></Metric>"  \
  "<Metric i='3' n='TIME (us):Sum (E)' v='derived-incr' t='exclusive' partner='2' show='1'>"       \
  "<MetricFormula t='combine' frm='sum($3, $3)'/><MetricFormula t='finalize' frm='$3'/></Metric>"  \
  "</MetricTable>"

/* Declares per-thread values for those two. */
#define CS_TEST_XML_METRIC_DB                                                                      \
  "<MetricDBTable>"                                                                                \
  "<MetricDB i='0' n='TIME (us) (I)' t='inclusive' partner='1' db-glob='*.metric-db' db-id='0'"    \
  " db-num-metrics='2' db-header-sz='24'/>"                                                        \
  "<MetricDB i='1' n='TIME (us) (E)' t='exclusive' partner='0' db-glob='*.metric-db' db-id='1'"    \
  " db-num-metrics='2' db-header-sz='24'/>"                                                        \
  "</MetricDBTable>"

/* Writes a call path profile titled "app" as experiment.xml, and gives its new folder. @tables
 * goes into the header. @tree is XML with two short forms:
 *
 * - n={main}, f={main.c} and lm={/bin/app} become ids in the tables of procedures, files and
 *   modules. A digit after the brace is the procedure's flag.
 * - [2=10 3=4] becomes M elements. */
char *cs_test_write_xml (const char *tables, const char *tree);

/* One thread's @values are a row of numbers for each node from the root on, as in "9 0, 9 4". */
void cs_test_write_metric_db (const char *folder, const char *name, const char *values);
void cs_test_write_headerless (const char *folder, const char *name, const char *values);

typedef struct
{
  guint32 rank;
  guint32 thread;
  const char *values;
} CsTestMember;

/* What hpcviewer merges the per-thread files into. */
void cs_test_write_merged (const char *folder,
                           const char *name,
                           const CsTestMember *members,
                           guint n_members);

G_END_DECLS
