#include "analysis/trace/cs-trace-call.h"

#include <glib/gi18n.h>

#define CUT_TYPE "(ubm" CS_FILTERING_TYPE ")"

gboolean
cs_trace_is_remote (const CsTrace *trace)
{
  return cs_has_proxies (trace);
}

static GVariant *
describe_cut (const CsStackCut *cut)
{
  return g_variant_new ("(ubm@" CS_FILTERING_TYPE ")", cut->depth, cut->is_by_activity,
                        cut->filtering != NULL ? cs_filtering_describe (cut->filtering) : NULL);
}

GVariant *
cs_trace_call (const CsRemoteCall *call,
               const CsTraceRegion *region,
               const CsStackCut *cut,
               const GByteArray *marks,
               GVariant *details,
               CsProgress *progress,
               GError **error)
{
  cs_progress_begin (progress, _ ("Reading the trace"));
  return cs_proxy_call (
    cs_proxy_find (region->trace, CS_ALL_VALUES), call,
    g_variant_new ("(*xxm@" CUT_TYPE "**)", cs_pack_array (region->tracks), region->range.start,
                   region->range.end, cut != NULL ? describe_cut (cut) : NULL,
                   marks != NULL ? cs_pack (marks->data, marks->len, 1) : cs_pack (NULL, 0, 1),
                   details != NULL ? details : g_variant_new ("()")),
    progress, error);
}

static CsStackCut *
parse_cut (CsExperiment *experiment, GVariant *description, CsProgress *progress, GError **error)
{
  g_autoptr (GVariant) filters = NULL;
  g_autoptr (CsFiltering) filtering = NULL;
  gboolean is_by_activity;
  guint depth;

  g_variant_get (description, "(ubm*)", &depth, &is_by_activity, &filters);
  if (filters != NULL
      && (filtering = cs_filtering_new_from_description (experiment, filters, progress, error))
           == NULL)
    return NULL;

  return is_by_activity ? cs_stack_cut_new_by_activity (experiment, filtering)
                        : cs_stack_cut_new (cs_experiment_get_tree (experiment), depth, filtering);
}

gboolean
cs_trace_arguments_parse (CsTraceArguments *self,
                          CsExperiment *experiment,
                          GVariant *arguments,
                          CsTraceNeeds needs,
                          CsProgress *progress,
                          GError **error)
{
  g_autoptr (CsTrace) trace = cs_experiment_load_trace (experiment, progress, error);
  g_autoptr (GVariant) packed_tracks = NULL;
  g_autoptr (GVariant) cut = NULL;
  g_autoptr (GVariant) marks = NULL;
  g_autoptr (GArray) tracks = NULL;
  CsTimeRange range;
  gsize n_marks;

  if (trace == NULL)
    return FALSE;

  g_variant_get (arguments, "(*xxm***)", &packed_tracks, &range.start, &range.end, &cut, &marks,
                 &self->details);
  tracks = cs_unpack_indices (packed_tracks,
                              cs_thread_list_get_length (cs_trace_get_threads (trace)), NULL);
  n_marks = g_variant_get_size (marks);
  if (tracks == NULL || cs_trace_get_tree (trace) != cs_experiment_get_tree (experiment)
      || (needs & CS_NEEDS_TRACKS && tracks->len == 0) || (needs & CS_NEEDS_CUT && cut == NULL)
      || ((needs & CS_NEEDS_MARKS || n_marks > 0) && n_marks != cs_trace_get_idle_row (trace) + 1))
    return cs_fail_as_malformed (error);

  self->region = cs_trace_region_new (trace, tracks, cs_time_range_limit (range));
  if (n_marks > 0)
    self->marks = g_byte_array_append (g_byte_array_new (), g_variant_get_data (marks), n_marks);
  return cut == NULL || (self->cut = parse_cut (experiment, cut, progress, error)) != NULL;
}

void
cs_trace_arguments_clear (CsTraceArguments *self)
{
  g_clear_pointer (&self->region, cs_trace_region_unref);
  g_clear_pointer (&self->cut, cs_stack_cut_unref);
  g_clear_pointer (&self->marks, g_byte_array_unref);
  g_clear_pointer (&self->details, g_variant_unref);
}
