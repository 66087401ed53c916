#include <glib/gi18n.h>

#include "analysis/trace/cs-auto-depth.h"
#include "analysis/trace/cs-gpu-blame.h"
#include "analysis/trace/cs-trace-time.h"
#include "analysis/trace/cs-track-choice.h"
#include "analysis/views/cs-view-filters.h"
#include "cli/commands/cs-commands.h"
#include "cli/cs-text-table.h"
#include "cli/cs-timeline-arguments.h"
#include "model/cs-error.h"
#include "report/cs-numbers.h"
#include "report/cs-text.h"
#include "report/cs-titles.h"
#include "report/timeline/cs-trace-words.h"

#define AUTOMATIC_DEPTH 0
#define TEXT_TOP 30
#define HOT_SHARE 0.5
#define MAX_NAME_WIDTH 60

typedef struct
{
  gboolean is_blame;
  gboolean is_by_activity;
  gboolean drops_empty;
  guint depth;
  guint top;
  guint min_samples;
  CsTimelineArguments picture;

  CsTraceRegion *region;
  CsStackCut *cut;
  CsTraceStatistics *statistics;
} Request;

static void
request_clear (Request *self)
{
  cs_timeline_arguments_clear (&self->picture);
  g_clear_pointer (&self->region, cs_trace_region_unref);
  g_clear_pointer (&self->cut, cs_stack_cut_unref);
  g_clear_pointer (&self->statistics, cs_trace_statistics_free);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Request, request_clear)

static gboolean
parse_depth (const char *text, guint *depth, GError **error)
{
  if (g_strcmp0 (text, "auto") == 0)
    {
      *depth = AUTOMATIC_DEPTH;
      return TRUE;
    }
  return g_strcmp0 (text, "max") == 0 || cs_parse_count ("--depth", text, 1, G_MAXUINT, depth, NULL)
         || cs_fail (error, CS_ERROR_USAGE,
                     _ ("--depth takes a whole number from 1 up, max or auto, not “%s”"), text);
}

static gboolean
parse (CsInvocation *invocation, Request *request, GError **error)
{
  g_autofree char *depth = NULL;
  g_autofree char *top = NULL;
  g_autofree char *min_samples = NULL;
  const GOptionEntry entries[] = {
    CS_TEXT_OPTION ("depth", &depth, "N|max|auto",
                    N_ ("Count the frame at this depth of each call stack (default: max)")),
    CS_FLAG_OPTION ("kinds", &request->is_by_activity,
                    N_ ("Count kinds of activity, such as MPI, instead of procedures")),
    CS_TEXT_OPTION ("min-samples", &min_samples, "N",
                    N_ ("Leave out the tracks with fewer samples in the whole trace")),
    CS_FLAG_OPTION ("blame", &request->is_blame,
                    N_ ("What the CPUs ran while their GPUs were idle")),
    CS_TEXT_OPTION ("top", &top, "N",
                    N_ ("Print this many rows (default: 30 in text, else all; 0 for all)")),
    CS_TEXT_OPTION ("highlight", &request->picture.highlight, N_ ("GLOB"),
                    N_ ("Fade all but the time in matching functions and what they call")),
    CS_TEXT_OPTION ("sort-lines", &request->picture.sort, N_ ("GLOB"),
                    N_ ("Sort the tracks by their time in matching functions")),
    CS_PAINT_OPTION (&request->picture.paints),
    G_OPTION_ENTRY_NULL,
  };

  cs_invocation_accept_query (invocation, FALSE);
  cs_invocation_accept_picture (invocation, CS_FIELDS_OF_TIMELINE);
  if (!cs_invocation_parse (invocation, entries, error))
    return FALSE;

  if (invocation->picture.output != NULL
      && (request->is_blame || top != NULL || invocation->query_arguments.derivations != NULL))
    return cs_fail (error, CS_ERROR_USAGE,
                    _ ("--blame, --top and --derive describe a table, not -o"));

  if (request->is_by_activity && (depth != NULL || request->picture.paints != NULL))
    return cs_fail (error, CS_ERROR_USAGE,
                    _ ("--depth and --paint describe procedures, not --kinds"));

  request->drops_empty = invocation->picture.output != NULL && min_samples == NULL;
  request->top = invocation->is_for_people ? TEXT_TOP : 0;
  return parse_depth (depth, &request->depth, error)
         && cs_parse_count ("--top", top, 0, G_MAXUINT, &request->top, error)
         && cs_parse_count ("--min-samples", min_samples, 0, G_MAXUINT, &request->min_samples,
                            error)
         && cs_timeline_arguments_check (&request->picture, invocation, error);
}

/* As the window does at first. Tracks that are asked for by name stay if they are all empty. */
static void
drop_empty_tracks (Request *request)
{
  CsTrace *trace = request->region->trace;
  const CsTrackChoice choice = cs_track_choice_get_default (trace);
  g_autoptr (GArray) tracks = cs_choose_tracks (trace, &choice);
  g_autoptr (CsTraceRegion) usual = cs_trace_region_new (trace, tracks, request->region->range);
  CsTraceRegion *rest = cs_trace_region_new_on_shared_tracks (request->region, usual);

  if (rest == NULL)
    return;

  cs_trace_region_unref (request->region);
  request->region = rest;
}

static gboolean
choose_region (CsInvocation *invocation, Request *request, GError **error)
{
  const CsQueryArguments *arguments = &invocation->query_arguments;
  g_autoptr (GArray) tracks = cs_choose_threads (cs_trace_get_threads (invocation->trace),
                                                 arguments->ranks, arguments->threads, error);
  CsTimeRange range;
  guint64 most;

  if (tracks == NULL
      || !cs_query_arguments_find_range (arguments, invocation->trace, &range, error))
    return FALSE;

  most = cs_tracks_count_most_samples (tracks, invocation->trace);
  if (most < request->min_samples)
    return cs_fail (
      error, CS_ERROR_USAGE,
      _ ("--min-samples %u leaves no track: the most samples on a chosen track is %u"),
      request->min_samples, (guint) most);

  cs_tracks_drop_sparse (tracks, invocation->trace, request->min_samples);
  request->region = cs_trace_region_new (invocation->trace, tracks, range);
  if (request->drops_empty)
    drop_empty_tracks (request);
  return TRUE;
}

static gboolean
cut_stacks (CsInvocation *invocation, Request *request, GError **error)
{
  CsTree *tree = cs_trace_get_tree (invocation->trace);
  guint depth = request->depth;
  CsFiltering *filtering;

  if (invocation->query->filters->len > 0 && !cs_invocation_load_view (invocation, error))
    return FALSE;

  filtering = invocation->view != NULL ? cs_view_get_filtering (invocation->view) : NULL;
  if (depth == AUTOMATIC_DEPTH)
    {
      g_autoptr (CsStackCut) whole = cs_stack_cut_new (tree, CS_DEEPEST, filtering);

      depth = cs_find_auto_depth (request->region, whole, NULL, error);
      if (depth == 0)
        return FALSE;
    }
  request->cut = request->is_by_activity
                   ? cs_stack_cut_new_by_activity (invocation->experiment, filtering)
                   : cs_stack_cut_new (tree, depth, filtering);
  return TRUE;
}

/* Formulas name the columns of a time range, which an empty one has too. */
static gboolean
derive (CsInvocation *invocation, GError **error)
{
  g_autoptr (CsExperiment) timed = NULL;

  if (invocation->query_arguments.derivations == NULL)
    return TRUE;

  timed =
    cs_trace_time_new (invocation->experiment, (CsTimeRange){ 0 }, invocation->progress, error);
  return timed != NULL
         && cs_query_arguments_derive (&invocation->query_arguments, timed, invocation->derived,
                                       error);
}

static double
get_operand (CsInput input, CsPlace place, gconstpointer seconds)
{
  return input == CS_NO_INPUT ? place == CS_PLACE_ROW
                              : ((const double *) seconds)[place != CS_PLACE_ROW];
}

static double
evaluate (const CsMetric *metric, const CsProcedureTime *entry, const CsTraceStatistics *statistics)
{
  const double seconds[] = { entry->seconds, statistics->total };

  return cs_formula_evaluate (cs_metric_get_info (metric)->formula, get_operand, seconds);
}

static guint
count_printed (const Request *request)
{
  return MIN (request->statistics->ranking->len, request->top > 0 ? request->top : G_MAXUINT);
}

static gboolean
print_table (CsInvocation *invocation, const Request *request, GError **error)
{
  static const char *const columns[] = { "name", "module", "seconds", "percent", NULL };
  const CsTraceStatistics *statistics = request->statistics;
  g_autoptr (CsTableWriter) writer = cs_invocation_begin_derived_table (invocation, columns);

  for (guint i = 0; i < count_printed (request); i++)
    {
      const CsProcedureTime *entry = &g_array_index (statistics->ranking, CsProcedureTime, i);
      const CsScope *scope = cs_stack_cut_get_scope (request->cut, entry->label);

      cs_table_writer_add_text (writer, scope->procedure);
      cs_table_writer_add_text (writer, scope->module);
      cs_table_writer_add_number (writer, entry->seconds);
      cs_table_writer_add_number (writer, 100 * cs_trace_statistics_get_share (statistics, i));
      for (guint j = 0; j < invocation->derived->len; j++)
        cs_table_writer_add_number (writer,
                                    evaluate (invocation->derived->pdata[j], entry, statistics));
      if (!cs_table_writer_end_row (writer, error))
        return FALSE;
    }
  return cs_table_writer_finish (writer, error);
}

static void
add_row (CsTextTable *table, const CsTraceStatistics *statistics, guint i, const GPtrArray *derived)
{
  const CsProcedureTime *entry = &g_array_index (statistics->ranking, CsProcedureTime, i);
  const CsScope *scope = cs_stack_cut_get_scope (statistics->cut, entry->label);
  const double share = cs_trace_statistics_get_share (statistics, i);
  g_autofree char *name = cs_label_dup_name (statistics->cut, entry->label);

  cs_text_table_take (table, CS_STYLE_PLAIN, cs_format_duration (entry->seconds));
  cs_text_table_take (table, share >= HOT_SHARE ? CS_STYLE_HOT : CS_STYLE_DIM,
                      cs_format_share (share));
  for (guint j = 0; j < derived->len; j++)
    cs_text_table_take (table, CS_STYLE_PLAIN,
                        cs_format_value (evaluate (derived->pdata[j], entry, statistics),
                                         cs_metric_get_info (derived->pdata[j])->unit));
  cs_text_table_take (table, CS_STYLE_PLAIN, cs_text_dup_fitted (name, MAX_NAME_WIDTH));
  cs_text_table_add (table, CS_STYLE_DIM, cs_path_get_base (scope->module));
}

static gboolean
print_text (CsInvocation *invocation, const Request *request, GError **error)
{
  const GPtrArray *derived = invocation->derived;
  const guint n_more = request->statistics->ranking->len - count_printed (request);
  CsTerminal *terminal = cs_invocation_begin_text (invocation);
  g_autofree char *region = cs_trace_region_dup_description (request->region);
  g_autofree char *total = cs_format_duration (request->statistics->total);
  g_autofree char *numbers = g_strnfill (2 + derived->len, 'r');
  g_autofree char *alignments = g_strconcat (numbers, "ll", NULL);
  g_autoptr (CsTextTable) table = cs_text_table_new (alignments);

  cs_text_table_add (table, CS_STYLE_BOLD, request->is_blame ? _ ("Blame") : _ ("Time"));
  cs_text_table_add (table, CS_STYLE_BOLD, _ ("Share"));
  for (guint i = 0; i < derived->len; i++)
    cs_text_table_take (table, CS_STYLE_BOLD, cs_metric_dup_title (derived->pdata[i]));
  cs_text_table_add (table, CS_STYLE_BOLD, request->is_by_activity ? _ ("Kind") : _ ("Procedure"));
  cs_text_table_add (table, CS_STYLE_BOLD, "");
  for (guint i = 0; i < count_printed (request); i++)
    add_row (table, request->statistics, i, derived);

  return cs_terminal_print (terminal, CS_STYLE_DIM, error,
                            request->is_blame
                              ? _ ("%s: GPUs were idle for %s while a CPU thread ran.")
                              : _ ("%s: %s in all."),
                            region, total)
         && (request->depth != AUTOMATIC_DEPTH
             || cs_terminal_print (terminal, CS_STYLE_DIM, error, _ ("The depth is %u."),
                                   MIN (request->cut->depth, request->cut->max_depth)))
         && (count_printed (request) == 0 || cs_text_table_print (table, terminal, error))
         && (n_more == 0
             || cs_terminal_print (terminal, CS_STYLE_DIM, error,
                                   ngettext ("%u more row is left out; --top 0 shows all.",
                                             "%u more rows are left out; --top 0 shows all.",
                                             n_more),
                                   n_more));
}

gboolean
cs_trace_command (CsInvocation *invocation, GError **error)
{
  g_auto (Request) request = { .depth = CS_DEEPEST };

  if (!parse (invocation, &request, error) || !cs_invocation_open_trace (invocation, error)
      || !choose_region (invocation, &request, error) || !cut_stacks (invocation, &request, error)
      || !derive (invocation, error))
    return FALSE;

  if (invocation->picture.output != NULL)
    return cs_timeline_arguments_draw (&request.picture, invocation, request.region, request.cut,
                                       error);

  request.statistics = (request.is_blame ? cs_blame_gpu_idleness : cs_trace_statistics_new) (
    request.region, request.cut, invocation->progress, error);
  if (request.statistics == NULL)
    return FALSE;

  if (request.is_blame && !cs_trace_region_has_gpu (request.region))
    cs_invocation_warn (
      invocation, _ ("None of these tracks is a GPU stream, so there is no idleness to blame."));
  return invocation->is_for_people ? print_text (invocation, &request, error)
                                   : print_table (invocation, &request, error);
}
