#pragma once

#include "cli/cs-arguments.h"
#include "cli/cs-progress-line.h"
#include "cli/cs-terminal.h"
#include "model/cs-experiment.h"
#include "report/charts/cs-chart.h"
#include "report/cs-table-writer.h"

G_BEGIN_DECLS

/* An option whose value is kept as typed, whatever the locale's character set. */
#define CS_TEXT_OPTION(name, target, placeholder, help)                                            \
  {                                                                                                \
    name, 0, 0, G_OPTION_ARG_FILENAME, target, help, placeholder                                   \
  }
#define CS_TEXTS_OPTION(name, target, placeholder, help)                                           \
  {                                                                                                \
    name, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, target, help, placeholder                             \
  }
#define CS_FLAG_OPTION(name, target, help)                                                         \
  {                                                                                                \
    name, 0, 0, G_OPTION_ARG_NONE, target, help, NULL                                              \
  }

/* One run of a command: its arguments, its profile and its output. A command parses, opens,
 * computes, and only then begins its output, so that a failure prints nothing but the error. */
typedef struct
{
  GStrv arguments;
  GOptionContext *options;

  const char *path;
  gboolean is_for_people;
  CsTableFormat format;

  CsExperiment *experiment;
  CsProgress *progress;
  CsProgressLine *progress_line;
  CsTerminal *terminal;
} CsInvocation;

/* @arguments begins with the command's name. */
CsInvocation *cs_invocation_new (const char *const *arguments, const char *summary);
void cs_invocation_free (CsInvocation *self);

/* Makes a bare @option mean "@option=@value". GOption would take the next word for its value. */
void cs_invocation_imply_value (CsInvocation *self, const char *option, const char *value);

/* Reads --format, the command's own @entries (optional), and the profile's path. */
gboolean cs_invocation_parse (CsInvocation *self, const GOptionEntry *entries, GError **error);

gboolean cs_invocation_open (CsInvocation *self, GError **error);

/* The metric that @name stands for, or with NULL the default one. */
CsMetric *cs_invocation_find_metric (const CsInvocation *self, const char *name, GError **error);

/* These print the profile's warnings too. */
CsTerminal *cs_invocation_begin_text (CsInvocation *self);
CsTableSink cs_invocation_begin_sink (CsInvocation *self);
CsTableWriter *cs_invocation_begin_table (CsInvocation *self, const char *const *columns);
gboolean cs_invocation_draw (CsInvocation *self,
                             CsChart *chart,
                             const char *path,
                             CsPictureSize size,
                             GError **error);

/* Ends the progress line and the output, however the command went. */
gboolean cs_invocation_finish (CsInvocation *self, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsInvocation, cs_invocation_free)

G_END_DECLS
