#pragma once

#include "cli/cs-arguments.h"
#include "cli/cs-picture-arguments.h"
#include "cli/cs-progress-line.h"
#include "cli/cs-query-arguments.h"
#include "cli/cs-terminal.h"
#include "model/cs-experiment.h"
#include "report/cs-table-writer.h"

G_BEGIN_DECLS

typedef enum
{
  CS_OPERANDS_PROFILE,
  CS_OPERANDS_TWO_PROFILES,
  CS_OPERANDS_PROFILES, /* one or more, in the field "words" */
  CS_OPERANDS_WORDS,    /* left to the command */
  CS_OPERANDS_COMMAND,  /* a program to run, with its arguments */
} CsOperands;

/* One run of a command: its arguments, its profile and its output. A command parses, opens,
 * computes, and only then begins its output, so that a failure prints nothing but the error. */
typedef struct
{
  GStrv arguments;
  GOptionContext *options;
  const char *implied_option;
  CsOperands operands;
  gboolean accepts_query;
  gboolean accepts_grouping;
  CsPictureFields picture_fields;

  const char *path; /* of the profile to name in a failure */
  const char *second_path;
  const char *const *words; /* the operands */
  int exit_status;          /* the status of a program that was run, which becomes ours */
  char delimiter;
  gboolean is_for_people;
  CsTableFormat format;

  CsPictureArguments picture;
  CsQueryArguments query_arguments;
  CsQuery *query;     /* what those arguments ask for; the command adds the rest */
  GPtrArray *derived; /* the CsMetric of each --derive */
  GPtrArray *figures; /* the figures of spread that have been named */

  GPtrArray *hosts; /* of CsHost: the hosts of the profiles */
  CsExperiment *experiment;
  CsTrace *trace;
  CsView *view;
  CsWarnings *warnings; /* the command's own, and once its output begins the profile's */
  guint n_warnings_printed;
  CsProgress *progress;
  CsProgressLine *progress_line;
  CsTerminal *terminal;
} CsInvocation;

/* @arguments begins with the command's name. */
CsInvocation *
cs_invocation_new (const char *const *arguments, const char *operands, const char *summary);
void cs_invocation_free (CsInvocation *self);

/* Makes a bare @option mean "@option=@value". GOption would take the next word for its value. */
void cs_invocation_imply_value (CsInvocation *self, const char *option, const char *value);

/* Lets the command take --from, --to, --ranks, --threads, the filters and --derive; and with
 * @has_grouping,
 * --group, --all-threads and --active. */
void cs_invocation_accept_query (CsInvocation *self, gboolean has_grouping);

/* Lets the command take -o, and the options for @fields. It reads them into self->picture with
 * cs_picture_arguments_parse(), once it knows which kind of picture is meant. */
void cs_invocation_accept_picture (CsInvocation *self, CsPictureFields fields);

/* Reads --format, the command's own @entries (optional), and the operands. */
gboolean cs_invocation_parse (CsInvocation *self, const GOptionEntry *entries, GError **error);

/* Connects to the hosts of remote profiles, one at a time. Progress is shown only afterwards, so
 * that nothing is drawn over a prompt of ssh. */
gboolean cs_invocation_connect (CsInvocation *self, GError **error);

void cs_invocation_show_progress (CsInvocation *self);
gboolean cs_invocation_open (CsInvocation *self, GError **error);

/* Opens the profile and its trace, and leaves the choice of time and threads to the command. */
gboolean cs_invocation_open_trace (CsInvocation *self, GError **error);

/* Adds a warning, which is printed when the output begins. */
void cs_invocation_warn (CsInvocation *self, const char *message);

/* A command with two profiles calls this for each, since their comparison may rightly be zero. */
void cs_invocation_warn_of_no_samples (CsInvocation *self, CsExperiment *experiment);

/* Says why hotspots at @level have no cost in @experiment, if its trace knows only functions. */
void cs_invocation_warn_of_missing_lines (CsInvocation *self,
                                          CsExperiment *experiment,
                                          CsHotspotLevel level);

/* The column that @name stands for, or with NULL the default one. It may be derived. */
CsMetric *cs_invocation_find_metric (const CsInvocation *self, const char *name, GError **error);

/* The same, or a figure of spread such as "cputime lost". */
CsMetric *cs_invocation_find_column (const CsInvocation *self, const char *name, GError **error);
CsMetric *cs_invocation_get_figure (const CsInvocation *self, CsMetric *metric, CsFigure figure);

/* Makes self->view the answer to self->query, as it is now. */
gboolean cs_invocation_load_view (CsInvocation *self, GError **error);

/* These print the warnings too. Text begins by saying which time, threads and filters apply. */
CsTerminal *cs_invocation_begin_text (CsInvocation *self);
CsTableSink cs_invocation_begin_sink (CsInvocation *self);
CsTableWriter *cs_invocation_begin_table (CsInvocation *self, const char *const *columns);

/* The same, with a column for each --derive after @columns. */
CsTableWriter *cs_invocation_begin_derived_table (CsInvocation *self, const char *const *columns);

gboolean cs_invocation_draw (CsInvocation *self, CsChart *chart, GError **error);

/* Ends the progress line and the output, whether or not the command succeeded. If @error holds the
 * command's failure already, the profile's name is added to it. */
gboolean cs_invocation_finish (CsInvocation *self, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsInvocation, cs_invocation_free)

G_END_DECLS
