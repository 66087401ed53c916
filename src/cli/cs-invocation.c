#include "config.h"

#include "cli/cs-invocation.h"

#include <glib/gi18n.h>
#include <signal.h>
#include <unistd.h>

#include "analysis/cs-default-metrics.h"
#include "analysis/cs-derived-metric.h"
#include "analysis/spread/cs-view-spread.h"
#include "analysis/trace/cs-trace-time.h"
#include "analysis/views/cs-view-filters.h"
#include "formats/cs-open.h"
#include "measure/analysis/cs-hpcrun-format.h"
#include "model/cs-error.h"
#include "model/cs-metric-names.h"
#include "remote/cs-remote-folder.h"
#include "remote/cs-remote-profile.h"
#include "report/cs-filter-words.h"
#include "report/timeline/cs-trace-words.h"

CsInvocation *
cs_invocation_new (const char *const *arguments, const char *operands, const char *summary)
{
  CsInvocation *self = g_new0 (CsInvocation, 1);

  self->arguments = g_strdupv ((char **) arguments);
  self->options = g_option_context_new (operands);
  self->query = cs_query_new ();
  self->derived = g_ptr_array_new_with_free_func (g_object_unref);
  self->figures = g_ptr_array_new_with_free_func (g_object_unref);
  self->hosts = g_ptr_array_new_with_free_func (g_object_unref);
  self->warnings = cs_warnings_new ();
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
  cs_picture_arguments_clear (&self->picture);
  cs_query_arguments_clear (&self->query_arguments);
  cs_query_free (self->query);
  g_ptr_array_unref (self->derived);
  g_ptr_array_unref (self->figures);
  g_object_unref (self->warnings);
  g_clear_object (&self->view);
  g_clear_object (&self->trace);
  g_clear_object (&self->experiment);
  g_clear_object (&self->progress);
  g_ptr_array_unref (self->hosts);
  g_free (self);
}

void
cs_invocation_imply_value (CsInvocation *self, const char *option, const char *value)
{
  for (char **argument = self->arguments; *argument != NULL && !g_str_equal (*argument, "--");
       argument++)
    if (g_str_equal (*argument, option))
      {
        self->implied_option = option;
        g_free (*argument);
        *argument = g_strconcat (option, "=", value, NULL);
      }
}

void
cs_invocation_accept_query (CsInvocation *self, gboolean has_grouping)
{
  self->accepts_query = TRUE;
  self->accepts_grouping = has_grouping;
}

void
cs_invocation_accept_picture (CsInvocation *self, CsPictureFields fields)
{
  self->picture_fields = fields;
}

static gboolean
take_operands (CsInvocation *self, GError **error)
{
  char **rest = self->arguments + 1;

  if (g_strcmp0 (*rest, "--") == 0)
    rest++;
  self->words = (const char *const *) rest;
  if (self->operands == CS_OPERANDS_WORDS
      || (self->operands == CS_OPERANDS_PROFILES && rest[0] != NULL))
    return TRUE;
  if (self->operands == CS_OPERANDS_COMMAND)
    return rest[0] != NULL
           || cs_fail (error, CS_ERROR_USAGE, _ ("%s needs a command to run, after “--”"),
                       self->arguments[0]);

  if (self->operands == CS_OPERANDS_TWO_PROFILES && g_strv_length (rest) != 2)
    return cs_fail (error, CS_ERROR_USAGE,
                    _ ("%s takes two profiles: the reference, then the run to compare with it"),
                    self->arguments[0]);
  if (self->operands == CS_OPERANDS_TWO_PROFILES && g_str_equal (rest[0], CS_STANDARD_INPUT)
      && g_str_equal (rest[1], CS_STANDARD_INPUT))
    return cs_fail (error, CS_ERROR_USAGE, _ ("only one profile can come from standard input"));
  if (self->operands == CS_OPERANDS_TWO_PROFILES)
    {
      self->path = rest[0];
      self->second_path = rest[1];
      return TRUE;
    }

  if (rest[0] == NULL)
    return cs_fail (error, CS_ERROR_USAGE,
                    _ ("%s needs a profile, such as the folder of an HPCToolkit database"),
                    self->arguments[0]);
  if (rest[1] != NULL && (g_ascii_isdigit (*rest[0]) || g_ascii_isdigit (*rest[1]))
      && self->implied_option != NULL)
    return cs_fail (error, CS_ERROR_USAGE,
                    _ ("%s takes its value after an equals sign, as in %s=30"),
                    self->implied_option, self->implied_option);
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
  g_autofree char *delimiter = NULL;
  g_autoptr (GError) cause = NULL;
  gboolean has_full_names = FALSE;
  guint format = text;
  const GOptionEntry common[] = {
    CS_TEXT_OPTION ("format", &format_name, N_ ("FORMAT"),
                    N_ ("text for people (default); csv, tsv or json for programs")),
    G_OPTION_ENTRY_NULL,
  };
  const GOptionEntry of_profiles[] = {
    CS_TEXT_OPTION ("delimiter", &delimiter, N_ ("CHAR"),
                    N_ ("A VTune report's delimiter: tab, comma, semicolon or one character")),
    CS_FLAG_OPTION ("full-names", &has_full_names,
                    N_ ("In the rows of text tables, do not shorten names")),
    G_OPTION_ENTRY_NULL,
  };

  if (entries != NULL)
    g_option_context_add_main_entries (self->options, entries, GETTEXT_PACKAGE);
  if (self->picture_fields != 0)
    cs_picture_arguments_offer (&self->picture, self->picture_fields, self->options);
  if (self->accepts_grouping)
    cs_query_arguments_offer_grouping (&self->query_arguments, self->options);
  if (self->accepts_query)
    cs_query_arguments_offer (&self->query_arguments, self->options);
  g_option_context_add_main_entries (self->options, common, GETTEXT_PACKAGE);
  if (self->operands <= CS_OPERANDS_PROFILES)
    g_option_context_add_main_entries (self->options, of_profiles, GETTEXT_PACKAGE);
  g_option_context_set_strict_posix (self->options, self->operands == CS_OPERANDS_COMMAND);
  if (!g_option_context_parse_strv (self->options, &self->arguments, &cause))
    return cs_fail (error, CS_ERROR_USAGE, _ ("%s; “%s --help” lists the options"), cause->message,
                    g_get_prgname ());

  if (!take_operands (self, error)
      || !cs_parse_delimiter ("--delimiter", delimiter, &self->delimiter, error)
      || !cs_parse_choice ("--format", format_name, formats, &format, error))
    return FALSE;

#if HAVE_MEASURE
  if (self->operands <= CS_OPERANDS_PROFILES)
    cs_hpcrun_format_enable ();
#endif
  if (has_full_names)
    cs_terminal_use_full_names ();
  self->is_for_people = format == text;
  self->format = self->is_for_people ? CS_TABLE_CSV : format;
  return cs_query_arguments_parse (&self->query_arguments, self->query, error);
}

void
cs_invocation_show_progress (CsInvocation *self)
{
  if (isatty (STDERR_FILENO))
    self->progress_line = cs_progress_line_new (self->progress);
}

gboolean
cs_invocation_connect (CsInvocation *self, GError **error)
{
  for (const char *const *word = self->words; *word != NULL; word++)
    if (cs_is_address (*word))
      {
        g_autoptr (CsAddress) address = cs_address_parse (*word, error);
        CsHost *host = address != NULL ? cs_host_connect (address, NULL, error) : NULL;

        if (host == NULL)
          return FALSE;
        g_ptr_array_add (self->hosts, host);
      }

  cs_invocation_show_progress (self);
  return TRUE;
}

static gboolean
open_profile (CsInvocation *self, GError **error)
{
  g_autoptr (GError) cause = NULL;
  g_autoptr (GPtrArray) runs = NULL;

  if (!cs_invocation_connect (self, error))
    return FALSE;

  self->experiment = cs_open_location (self->path, self->delimiter, self->progress, &cause);
  if (self->experiment != NULL)
    return TRUE;

  if (g_error_matches (cause, CS_ERROR, CS_ERROR_FORMAT))
    runs = cs_list_profiles_at (self->path, NULL, NULL);
  if (runs != NULL && runs->len > 1)
    return cs_fail_in_file (error, CS_ERROR_FORMAT, self->path,
                            _ ("not a profile, but a folder of runs; give one of them, or see them "
                               "all with “callscope-cli study”"));

  g_propagate_error (error, g_steal_pointer (&cause));
  return FALSE;
}

gboolean
cs_invocation_open_trace (CsInvocation *self, GError **error)
{
  return open_profile (self, error)
         && (self->trace = cs_experiment_load_trace (self->experiment, self->progress, error))
              != NULL;
}

gboolean
cs_invocation_open (CsInvocation *self, GError **error)
{
  return open_profile (self, error)
         && cs_query_arguments_apply_range (&self->query_arguments, &self->experiment, self->query,
                                            self->progress, error)
         && cs_query_arguments_derive (&self->query_arguments, self->experiment, self->derived,
                                       error)
         && cs_query_arguments_select (&self->query_arguments, self->experiment, self->query,
                                       error);
}

CsMetric *
cs_invocation_find_metric (const CsInvocation *self, const char *name, GError **error)
{
  g_autoptr (GPtrArray) metrics = cs_list_operands (self->experiment, self->derived);
  CsMetric *metric;

  if (name != NULL)
    return cs_metrics_find (metrics, name, error);

  metric = cs_find_default_metric (self->experiment);
  if (metric == NULL)
    cs_fail (error, CS_ERROR_MISSING, _ ("the profile has no metrics"));
  return metric;
}

CsMetric *
cs_invocation_get_figure (const CsInvocation *self, CsMetric *metric, CsFigure figure)
{
  for (guint i = 0; i < self->figures->len; i++)
    {
      const CsMetricInfo *info = cs_metric_get_info (g_ptr_array_index (self->figures, i));

      if (info->spread_of == metric && info->figure == figure)
        return g_ptr_array_index (self->figures, i);
    }

  g_ptr_array_add (self->figures, cs_metric_new_figure (metric, figure));
  return g_ptr_array_index (self->figures, self->figures->len - 1);
}

CsMetric *
cs_invocation_find_column (const CsInvocation *self, const char *name, GError **error)
{
  const char *space = name != NULL ? strrchr (name, ' ') : NULL;

  for (CsFigure figure = CS_FIGURE_MIN; space != NULL && figure < CS_N_FIGURES; figure++)
    if (g_ascii_strcasecmp (space + 1, cs_figure_get_name (figure)) == 0
        && cs_invocation_find_metric (self, name, NULL) == NULL)
      {
        g_autofree char *stem = g_strndup (name, space - name);
        CsMetric *metric = cs_invocation_find_metric (self, stem, NULL);

        if (metric != NULL)
          return cs_invocation_get_figure (self, metric, figure);
      }
  return cs_invocation_find_metric (self, name, error);
}

gboolean
cs_invocation_load_view (CsInvocation *self, GError **error)
{
  g_autoptr (CsView) previous = g_steal_pointer (&self->view);

  self->view =
    cs_view_new_for_query (self->experiment, self->query, previous, self->progress, error);
  return self->view != NULL;
}

static void
warn (const char *message)
{
  g_autofree char *line = g_strdup_printf (_ ("warning: %s"), message);

  cs_terminal_print_error (line);
}

static void
warn_of_idle_filters (const CsView *view)
{
  const GPtrArray *filters = cs_view_get_query (view)->filters;

  for (guint i = 0; i < filters->len; i++)
    if (cs_view_count_filter_matches (view, i) == 0)
      {
        g_autofree char *message = cs_filter_explain_no_match (g_ptr_array_index (filters, i));

        if (message != NULL)
          warn (message);
      }
}

void
cs_invocation_warn_of_missing_lines (CsInvocation *self,
                                     CsExperiment *experiment,
                                     CsHotspotLevel level)
{
  const char *explanation = cs_experiment_explain_missing_lines (experiment);

  if (explanation != NULL && (level == CS_HOTSPOTS_BY_LINE || level == CS_HOTSPOTS_BY_LOOP))
    cs_warnings_add (self->warnings, CS_WARNING_NOTE, "%s", explanation);
}

void
cs_invocation_warn (CsInvocation *self, const char *message)
{
  cs_warnings_add (self->warnings, CS_WARNING_NOTE, "%s", message);
}

static void
print_new_warnings (CsInvocation *self)
{
  for (const CsWarning *warning;
       (warning = cs_warnings_get (self->warnings, self->n_warnings_printed)) != NULL;
       self->n_warnings_printed++)
    warn (warning->message);
}

void
cs_invocation_warn_of_no_samples (CsInvocation *self, CsExperiment *experiment)
{
  const CsMetric *metric = cs_find_default_metric (experiment);

  if (metric == NULL
      || cs_experiment_evaluate_total (experiment, cs_metric_get_info (metric)->formula) == 0)
    cs_invocation_warn (
      self, cs_experiment_is_trace_time (experiment, NULL)
              ? _ ("Nothing ran in this part of the trace.")
              : _ ("The profile has no samples. The program may have ended before the first one."));
}

static gboolean
check_hosts (const CsInvocation *self, GError **error)
{
  for (guint i = 0; i < self->hosts->len; i++)
    if (!cs_host_check (self->hosts->pdata[i], error))
      return FALSE;
  return TRUE;
}

static CsTerminal *
begin_output (CsInvocation *self)
{
  g_return_val_if_fail (self->terminal == NULL, self->terminal);

  g_clear_pointer (&self->progress_line, cs_progress_line_free);

  /* The results have a gap, so they go nowhere, and the command will fail. */
  if (!check_hosts (self, NULL))
    {
      g_autoptr (GOutputStream) nowhere = g_memory_output_stream_new (NULL, 0, NULL, NULL);

      self->terminal = cs_terminal_new_plain (nowhere);
      return self->terminal;
    }

  if (self->experiment != NULL)
    cs_warnings_forward (cs_experiment_get_warnings (self->experiment), self->warnings, NULL);
  if (self->experiment != NULL && self->trace == NULL && self->second_path == NULL)
    cs_invocation_warn_of_no_samples (self, self->experiment);
  print_new_warnings (self);
  if (self->view != NULL)
    warn_of_idle_filters (self->view);

  /* Not before now, since a program that we run must not inherit it. */
  (void) signal (SIGPIPE, SIG_IGN);
  self->terminal = cs_terminal_new ();
  return self->terminal;
}

/* If these lines cannot be written, neither can the next. */
CsTerminal *
cs_invocation_begin_text (CsInvocation *self)
{
  CsTerminal *terminal = begin_output (self);
  const guint n_hidden =
    self->view != NULL && self->query->filters->len > 0 && !self->query->is_frames_only
      ? cs_view_count_hidden_rows (self->view)
      : 0;
  CsTimeRange range;

  if (self->experiment != NULL && cs_experiment_is_trace_time (self->experiment, &range))
    {
      g_autofree char *times = cs_time_range_dup_description (range);

      cs_terminal_print (terminal, CS_STYLE_DIM, NULL, _ ("Only %s."), times);
      if (cs_experiment_explain_missing_lines (self->experiment) != NULL)
        cs_terminal_print (terminal, CS_STYLE_DIM, NULL, "%s",
                           cs_experiment_explain_missing_lines (self->experiment));
    }
  if (self->query->selection != NULL)
    {
      g_autofree char *threads = cs_thread_selection_dup_description (self->query->selection);

      cs_terminal_print (terminal, CS_STYLE_DIM, NULL, _ ("Only %s."), threads);
    }
  if (n_hidden > 0)
    cs_terminal_print (terminal, CS_STYLE_DIM, NULL,
                       ngettext ("Filters hide %u row.", "Filters hide %u rows.", n_hidden),
                       n_hidden);
  return terminal;
}

CsTableSink
cs_invocation_begin_sink (CsInvocation *self)
{
  const CsTerminal *terminal = begin_output (self);

  return (CsTableSink){ terminal->stream, self->format, terminal->is_interactive };
}

CsTableWriter *
cs_invocation_begin_table (CsInvocation *self, const char *const *columns)
{
  const CsTableSink sink = cs_invocation_begin_sink (self);

  return cs_table_writer_new (sink.stream, sink.format, columns, sink.is_terminal);
}

CsTableWriter *
cs_invocation_begin_derived_table (CsInvocation *self, const char *const *columns)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) all = NULL;

  g_strv_builder_addv (builder, (const char **) columns);
  for (guint i = 0; i < self->derived->len; i++)
    g_strv_builder_add (builder, cs_metric_get_info (self->derived->pdata[i])->name);
  all = g_strv_builder_end (builder);
  return cs_invocation_begin_table (self, (const char *const *) all);
}

gboolean
cs_invocation_draw (CsInvocation *self, CsChart *chart, GError **error)
{
  if (!check_hosts (self, error)
      || !cs_picture_arguments_draw (&self->picture, chart, self->progress, error))
    return FALSE;

  begin_output (self);
  return TRUE;
}

gboolean
cs_invocation_finish (CsInvocation *self, GError **error)
{
  g_clear_pointer (&self->progress_line, cs_progress_line_free);
  if (!check_hosts (self, NULL))
    {
      g_clear_error (error);
      check_hosts (self, error);
    }
  if (g_error_matches (*error, CS_ERROR, CS_ERROR_MISSING) && self->path != NULL)
    g_prefix_error (error, "%s: ", self->path);
  if (self->terminal == NULL)
    return *error == NULL;

  /* Output that is streamed goes on reading values. */
  g_output_stream_close (self->terminal->stream, NULL, *error == NULL ? error : NULL);
  print_new_warnings (self);
  return *error == NULL;
}
