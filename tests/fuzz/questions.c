#include "questions.h"

#include "analysis/checks/cs-checks.h"
#include "analysis/compare/cs-comparison.h"
#include "analysis/cs-default-metrics.h"
#include "analysis/cs-row-values.h"
#include "analysis/cs-source-file.h"
#include "analysis/cs-thread-query.h"
#include "analysis/findings/cs-findings.h"
#include "analysis/spread/cs-view-spread.h"
#include "analysis/trace/cs-auto-depth.h"
#include "analysis/trace/cs-gpu-blame.h"
#include "analysis/trace/cs-marked-time.h"
#include "analysis/trace/cs-trace-raster.h"
#include "analysis/trace/cs-trace-summary.h"
#include "analysis/trace/cs-trace-time.h"
#include "analysis/trace/cs-track-history.h"

#define WIDTH 24
#define MOST_LEVELS 3

typedef struct
{
  GString *text;
  GError *error;
} Log;

#define NOTE(log, ...) g_string_append_printf ((log)->text, __VA_ARGS__)

/* Whether the last question has an answer. */
static gboolean
has_answer (Log *self, const char *question)
{
  const gboolean has_failed = self->error != NULL;

  NOTE (self, "\n%s: %s", question, has_failed ? self->error->message : "");
  g_clear_error (&self->error);
  return !has_failed;
}

static void
note_spread (Log *self, const CsSpread *spread)
{
  NOTE (self, "%u %u %u %a %a %a %a;", spread->count, spread->n_active, spread->worst, spread->min,
        spread->mean, spread->max, spread->stddev);
}

static void
ask_of_row (Log *self, const CsView *view, CsRow row, CsMetric *metric)
{
  g_autoptr (GPtrArray) metrics = g_ptr_array_new ();
  g_autoptr (CsView) kept = NULL;
  g_autoptr (GArray) values = NULL;
  g_autoptr (CsThreadValues) threads = NULL;
  g_autofree CsSpread *spreads = NULL;

  g_ptr_array_add (metrics, metric);
  values = cs_view_read_row (view, row, metrics, CS_ROW_VALUES_BUDGET, &kept, NULL, &self->error);
  if (has_answer (self, "values"))
    NOTE (self, "%a %a", g_array_index (values, CsRowValue, 0).value,
          g_array_index (values, CsRowValue, 0).share);

  spreads = cs_view_read_row_spreads (view, row, metrics, NULL, &self->error);
  if (has_answer (self, "spread"))
    note_spread (self, spreads);

  threads =
    cs_query_threads_of_row (view, row, metric, &(CsThreadOptions){ 0 }, NULL, &self->error);
  if (has_answer (self, "threads"))
    for (guint i = 0; i < cs_thread_values_get_length (threads); i++)
      {
        g_autofree char *label = cs_thread_values_dup_description (threads, i);

        NOTE (self, "%s=%a;", label, cs_thread_values_get_values (threads)[i]);
      }
}

/* Down the last children, which is where <other> is. */
static void
ask_of_view (Log *self, CsExperiment *experiment, CsQuery *query, CsMetric *metric)
{
  g_autoptr (CsMetric) worst = cs_metric_new_figure (metric, CS_FIGURE_WORST);
  g_autoptr (CsMetric) lost = cs_metric_new_figure (metric, CS_FIGURE_LOST);
  g_autoptr (CsView) view = NULL;
  CsRow row = CS_ROOT_ROW;

  g_ptr_array_set_size (query->metrics, 0);
  cs_query_add_metric (query, metric);
  if (cs_experiment_get_thread_sources (experiment)->len > 0)
    {
      cs_query_add_metric (query, worst);
      cs_query_add_metric (query, lost);
    }
  view = cs_view_new_for_query (experiment, query, NULL, NULL, &self->error);
  if (!has_answer (self, "view"))
    return;

  for (guint level = 0; level < MOST_LEVELS && cs_view_has_children (view, row); level++)
    {
      g_autoptr (GArray) children = cs_view_list_children (view, row);

      cs_view_prepare_rows (view, children, NULL, &self->error);
      if (!has_answer (self, "level") || children->len == 0)
        return;

      for (guint i = 0; i < children->len; i++)
        {
          g_autofree char *label = NULL;

          row = g_array_index (children, CsRow, i);
          NOTE (self, "%s=%a", cs_view_get_scope (view, row).procedure,
                cs_view_get_value (view, row, metric));
          if (query->metrics->len > 1 && (label = cs_view_dup_worst_label (view, row, worst)))
            NOTE (self, " %s %a;", label, cs_view_get_value (view, row, lost));
        }
    }
  ask_of_row (self, view, row, metric);
}

static void
ask_of_narrowed (Log *self, CsExperiment *experiment, CsMetric *metric)
{
  g_autoptr (CsQuery) query = cs_query_new ();

  ask_of_view (self, experiment, query, metric);
  query->kind = CS_VIEW_BOTTOM_UP;
  ask_of_view (self, experiment, query, metric);

  query->kind = CS_VIEW_FLAT;
  query->flattening = 1;
  query->selection = cs_thread_selection_new_from_pattern (experiment, 0, "*0", NULL);
  g_ptr_array_add (query->filters, cs_filter_new (CS_HIDE_SELF, "main", NULL));
  g_ptr_array_add (query->filters, cs_filter_new_switch (CS_FILTER_RECURSION));
  ask_of_view (self, experiment, query, metric);
}

static void
ask_of_comparison (Log *self, CsExperiment *experiment, CsMetric *metric)
{
  const CsPairing pairing = { { experiment, experiment }, { metric, metric } };
  g_autoptr (CsComparison) comparison = cs_comparison_new (&pairing, FALSE, NULL, &self->error);
  g_autoptr (CsQuery) query = cs_query_new ();

  query->kind = CS_VIEW_FLAT;
  query->is_frames_only = TRUE;
  if (has_answer (self, "comparison"))
    ask_of_view (self, cs_comparison_get_experiment (comparison), query,
                 cs_comparison_get_metric (comparison, CS_COMPARED_DEV, CS_COST_EXCLUSIVE));
}

static void
ask_for_findings (Log *self, CsExperiment *experiment)
{
  g_autoptr (CsQuery) query = cs_query_new ();
  g_autoptr (CsView) view = cs_view_new_for_query (experiment, query, NULL, NULL, &self->error);
  g_autoptr (CsFindings) findings =
    view != NULL ? cs_findings_new (view, NULL, NULL, &self->error) : NULL;
  CsCheckResult results[CS_N_CHECKS];

  if (has_answer (self, "findings") && findings != NULL)
    for (CsTopic topic = 0; topic < CS_N_TOPICS; topic++)
      for (guint i = 0; i < findings->sections[topic].findings->len; i++)
        {
          const CsFinding *finding =
            &g_array_index (findings->sections[topic].findings, CsFinding, i);

          NOTE (self, "%u %u %a %a %u ", finding->kind, finding->context, finding->value,
                finding->share, finding->bars != NULL ? finding->bars->len : 0);
          note_spread (self, &finding->spread);
        }

  cs_check_experiment (experiment, results, NULL, &self->error);
  if (has_answer (self, "checks"))
    for (CsCheck check = 0; check < CS_N_CHECKS; check++)
      NOTE (self, "%s;", cs_verdict_to_string (results[check].verdict));
}

static void
ask_for_source (Log *self, CsExperiment *experiment)
{
  const CsTree *tree = cs_experiment_get_tree (experiment);
  CsSourceText source = { 0 };
  CsRow row = 0;

  while (row + 1 < tree->n_rows && !g_str_has_suffix (cs_tree_get_scope (tree, row).file, ".c"))
    row++;
  cs_source_read (experiment, cs_tree_get_scope (tree, row).file, NULL, &source, NULL,
                  &self->error);
  if (has_answer (self, "source") && source.path != NULL)
    NOTE (self, "%u %u", source.origin, g_str_hash (source.text));
  NOTE (self, " %d", cs_source_has_copies (experiment));
  g_free (source.path);
  g_free (source.text);
}

static void
ask_for_statistics (Log *self, CsTraceRegion *region, CsStackCut *cut)
{
  g_autoptr (CsTraceStatistics) blame = cs_blame_gpu_idleness (region, cut, NULL, &self->error);
  g_autoptr (CsTraceStatistics) statistics = NULL;
  g_autoptr (CsTraceSummary) summary = NULL;

  if (has_answer (self, "blame"))
    NOTE (self, "%a", blame->total);

  statistics = cs_trace_statistics_new (region, cut, NULL, &self->error);
  if (!has_answer (self, "statistics"))
    return;

  for (guint i = 0; i < statistics->ranking->len; i++)
    NOTE (
      self, "%s=%a;",
      cs_stack_cut_get_scope (cut, g_array_index (statistics->ranking, CsProcedureTime, i).label)
        ->procedure,
      cs_trace_statistics_get_share (statistics, i));

  summary = cs_trace_summary_new (region, cut, WIDTH, NULL, &self->error);
  if (has_answer (self, "summary"))
    for (guint i = 0; i < summary->width * summary->series->len; i++)
      NOTE (self, "%a;", summary->shares[i]);
}

static void
note_moment (Log *self, const char *question, const CsTraceMoment *moment)
{
  if (has_answer (self, question))
    NOTE (self, "%u %" G_GINT64_FORMAT " %u", moment->track, moment->time, moment->context);
}

static void
ask_for_pictures (Log *self, CsTraceRegion *region, CsStackCut *cut)
{
  g_autoptr (GByteArray) marks = g_byte_array_new ();
  g_autoptr (CsTraceRaster) raster = NULL;
  g_autoptr (CsTrackOrder) order = NULL;
  g_autoptr (GArray) history = NULL;
  CsTraceMoment moment = { 0 };

  for (CsRow row = 0; row <= cut->tree->n_rows; row++)
    g_byte_array_append (marks, &(guint8){ row % 3 == 2 }, 1);

  raster =
    cs_trace_raster_new (region, cut, &(CsRasterOptions){ WIDTH, 5, marks }, NULL, &self->error);
  if (has_answer (self, "raster"))
    for (guint i = 0; i < raster->width * raster->height; i++)
      NOTE (self, "%u %u;", raster->labels[i], raster->marks[i]);

  order = cs_order_tracks (region->trace, region->range, marks, "", NULL, &self->error);
  if (has_answer (self, "order"))
    for (guint i = 0; i < region->tracks->len; i++)
      NOTE (self, "%u;", order->places[i]);

  history = cs_list_track_history (region->trace, 0, region->range, WIDTH, NULL, &self->error);
  if (has_answer (self, "history"))
    for (guint i = 0; i < history->len; i++)
      NOTE (self, "%u;", g_array_index (history, CsRow, i));

  cs_find_occurrence (region, marks, -1, &moment, NULL, &self->error);
  note_moment (self, "occurrence", &moment);
  cs_find_typical_moment (region, marks, &moment, NULL, &self->error);
  note_moment (self, "moment", &moment);
  NOTE (self, " %u", cs_find_auto_depth (region, cut, NULL, &self->error));
  has_answer (self, "depth");
}

static void
ask_of_trace (Log *self, CsExperiment *experiment)
{
  g_autoptr (CsTrace) trace = cs_experiment_load_trace (experiment, NULL, &self->error);
  g_autoptr (GPtrArray) filters = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (CsFiltering) filtering = NULL;
  g_autoptr (CsTraceRegion) region = NULL;
  g_autoptr (CsStackCut) cut = NULL;
  g_autoptr (CsStackCut) by_activity = NULL;
  g_autoptr (CsQuery) query = cs_query_new ();

  if (!has_answer (self, "trace"))
    return;

  query->has_range = TRUE;
  query->range = cs_trace_get_extent (trace);
  query->range.start = query->range.end / 3;
  g_ptr_array_add (filters, cs_filter_new (CS_HIDE_SELF, "main", NULL));
  filtering = cs_filtering_new (experiment, filters, FALSE, NULL, NULL);
  region = cs_trace_region_new (trace, NULL, query->range);
  cut = cs_stack_cut_new (cs_trace_get_tree (trace), 3, filtering);
  by_activity = cs_stack_cut_new_by_activity (experiment, NULL);

  ask_for_statistics (self, region, cut);
  ask_for_statistics (self, region, by_activity);
  ask_for_pictures (self, region, cut);
  ask_of_view (self, experiment, query, cs_trace_time_get_metric (CS_COST_INCLUSIVE));
}

char *
ask_everything (CsExperiment *experiment)
{
  const CsMetric *first = cs_find_default_metric (experiment);
  CsMetric *metric =
    first != NULL ? cs_experiment_find_sum (experiment, first, CS_COST_INCLUSIVE) : NULL;
  Log self = { g_string_new (NULL) };
  const CsWarning *warning;

  if (metric != NULL)
    {
      ask_of_narrowed (&self, experiment, metric);
      ask_of_comparison (&self, experiment, metric);
    }
  ask_for_findings (&self, experiment);
  ask_for_source (&self, experiment);
  ask_of_trace (&self, experiment);
  for (guint i = 0; (warning = cs_warnings_get (cs_experiment_get_warnings (experiment), i)); i++)
    NOTE (&self, "\n%u %s", warning->flags, warning->message);
  return g_string_free (self.text, FALSE);
}
