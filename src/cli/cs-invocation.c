#include "config.h"

#include "cli/cs-invocation.h"

#include <glib/gi18n.h>
#include <unistd.h>

#include "analysis/cs-default-metrics.h"
#include "formats/cs-open.h"
#include "model/cs-error.h"
#include "model/cs-metric-names.h"
#include "report/charts/cs-chart-export.h"

CsInvocation *
cs_invocation_new (const char *const *arguments, const char *summary)
{
  CsInvocation *self = g_new0 (CsInvocation, 1);

  self->arguments = g_strdupv ((char **) arguments);
  self->options = g_option_context_new (_ ("PROFILE"));
  self->progress = cs_progress_new (NULL);
  g_option_context_set_summary (self->options, summary);
  return self;
}

void
cs_invocation_free (CsInvocation *self)
{
  g_strfreev (self->arguments);
  g_option_context_free (self->options);
  g_clear_pointer (&self->progress_line, cs_progress_line_free);
  g_clear_pointer (&self->terminal, cs_terminal_free);
  g_clear_object (&self->experiment);
  g_clear_object (&self->progress);
  g_free (self);
}

void
cs_invocation_imply_value (CsInvocation *self, const char *option, const char *value)
{
  for (char **argument = self->arguments; *argument != NULL && !g_str_equal (*argument, "--");
       argument++)
    if (g_str_equal (*argument, option))
      {
        g_free (*argument);
        *argument = g_strconcat (option, "=", value, NULL);
      }
}

static gboolean
take_path (CsInvocation *self, GError **error)
{
  char **rest = self->arguments + 1;

  if (g_strcmp0 (*rest, "--") == 0)
    rest++;
  if (rest[0] == NULL)
    return cs_fail (error, CS_ERROR_USAGE,
                    _ ("%s needs a profile, such as the folder of an HPCToolkit database"),
                    self->arguments[0]);
  if (rest[1] != NULL)
    return cs_fail (error, CS_ERROR_USAGE,
                    _ ("%s takes one profile, and was given both “%s” and “%s”"),
                    self->arguments[0], rest[0], rest[1]);

  self->path = rest[0];
  return TRUE;
}

gboolean
cs_invocation_parse (CsInvocation *self, const GOptionEntry *entries, GError **error)
{
  static const char *const formats[] = {
    [CS_TABLE_CSV] = "csv", [CS_TABLE_TSV] = "tsv", [CS_TABLE_JSON] = "json", "text", NULL
  };
  const guint text = G_N_ELEMENTS (formats) - 2;
  g_autofree char *format_name = NULL;
  g_autoptr (GError) cause = NULL;
  guint format = text;
  const GOptionEntry common[] = {
    CS_TEXT_OPTION ("format", &format_name, N_ ("FORMAT"),
                    N_ ("text for people (default); csv, tsv or json for programs")),
    G_OPTION_ENTRY_NULL,
  };

  if (entries != NULL)
    g_option_context_add_main_entries (self->options, entries, GETTEXT_PACKAGE);
  g_option_context_add_main_entries (self->options, common, GETTEXT_PACKAGE);
  if (!g_option_context_parse_strv (self->options, &self->arguments, &cause))
    return cs_fail (error, CS_ERROR_USAGE, _ ("%s; “%s --help” lists the options"), cause->message,
                    g_get_prgname ());

  if (!take_path (self, error)
      || !cs_parse_choice ("--format", format_name, formats, &format, error))
    return FALSE;

  self->is_for_people = format == text;
  self->format = self->is_for_people ? CS_TABLE_CSV : format;
  return TRUE;
}

gboolean
cs_invocation_open (CsInvocation *self, GError **error)
{
  if (isatty (STDERR_FILENO))
    self->progress_line = cs_progress_line_new (self->progress);

  self->experiment = cs_open_experiment (self->path, self->progress, error);
  return self->experiment != NULL;
}

CsMetric *
cs_invocation_find_metric (const CsInvocation *self, const char *name, GError **error)
{
  CsMetric *metric;

  if (name != NULL)
    return cs_metrics_find (cs_experiment_get_metrics (self->experiment), name, error);

  metric = cs_find_default_metric (self->experiment);
  if (metric == NULL)
    cs_fail_in_file (error, CS_ERROR_MISSING, self->path, _ ("the profile has no metrics"));
  return metric;
}

static void
warn (const char *message)
{
  g_autofree char *line = g_strdup_printf (_ ("warning: %s"), message);

  cs_terminal_complain (line);
}

CsTerminal *
cs_invocation_begin_text (CsInvocation *self)
{
  const GPtrArray *warnings = cs_experiment_get_warnings (self->experiment);
  const CsMetric *metric = cs_find_default_metric (self->experiment);

  g_return_val_if_fail (self->terminal == NULL, self->terminal);

  g_clear_pointer (&self->progress_line, cs_progress_line_free);
  for (guint i = 0; i < warnings->len; i++)
    warn (g_ptr_array_index (warnings, i));
  if (metric == NULL || !cs_metric_has_values (metric))
    warn (_ ("The profile has no samples. The program may have ended before the first one."));

  self->terminal = cs_terminal_new ();
  return self->terminal;
}

CsTableSink
cs_invocation_begin_sink (CsInvocation *self)
{
  const CsTerminal *terminal = cs_invocation_begin_text (self);

  return (CsTableSink){ terminal->stream, self->format, terminal->is_interactive };
}

CsTableWriter *
cs_invocation_begin_table (CsInvocation *self, const char *const *columns)
{
  const CsTableSink sink = cs_invocation_begin_sink (self);

  return cs_table_writer_new (sink.stream, sink.format, columns, sink.is_terminal);
}

gboolean
cs_invocation_draw (CsInvocation *self,
                    CsChart *chart,
                    const char *path,
                    CsPictureSize size,
                    GError **error)
{
  if (!cs_chart_export (chart, path, size.width, size.height, error))
    return FALSE;

  cs_invocation_begin_text (self);
  return TRUE;
}

gboolean
cs_invocation_finish (CsInvocation *self, GError **error)
{
  g_clear_pointer (&self->progress_line, cs_progress_line_free);
  return self->terminal == NULL || g_output_stream_close (self->terminal->stream, NULL, error);
}
