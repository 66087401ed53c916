#include "analysis/trace/cs-trace-samples.h"

#include "analysis/trace/cs-trace-call.h"

GArray *
cs_sample_tracks (const CsTraceRegion *region)
{
  const guint count = MIN (region->tracks->len, CS_MAX_SAMPLED_TRACKS);
  GArray *tracks = g_array_sized_new (FALSE, FALSE, sizeof (guint), count);

  for (guint i = 0; i < count; i++)
    {
      const guint track =
        cs_trace_region_get_track (region, (guint64) region->tracks->len * i / count);

      g_array_append_val (tracks, track);
    }
  return tracks;
}

/* Moves *@low, but not past @high, to the first record that is later than @time. */
static gboolean
skip_until (const CsTrace *trace, guint track, gint64 time, guint64 *low, guint64 high)
{
  while (*low < high)
    {
      const guint64 middle = *low + (high - *low) / 2;
      CsTraceRecord record;

      if (!cs_trace_read (trace, track, middle, 1, &record, NULL))
        return FALSE;
      if (record.time <= time)
        *low = middle + 1;
      else
        high = middle;
    }
  return TRUE;
}

/* The records from *@first up to *@end hold during @range. */
static gboolean
find_records (const CsTrace *trace, guint track, CsTimeRange range, guint64 *first, guint64 *end)
{
  const CsTrack *whole = cs_trace_get_track (trace, track);
  guint64 second = 1;

  *first = *end = 0;
  if (cs_time_range_get_length (cs_time_range_intersect (range, whole->extent)) == 0)
    return TRUE;
  if (range.start > whole->extent.start
      && !skip_until (trace, track, range.start, &second, whole->n_records))
    return FALSE;

  *first = second - 1;
  *end = range.end < whole->extent.end ? second : whole->n_records;
  return skip_until (trace, track, range.end - 1, end, whole->n_records);
}

static GArray *
take_sample (const CsTrace *trace, const CsSample *sample)
{
  GArray *contexts = g_array_new (FALSE, FALSE, sizeof (CsRow));
  guint64 first, end;
  guint n_looks;

  if (!find_records (trace, sample->track, sample->range, &first, &end))
    return contexts;

  n_looks = MIN (sample->n_looks, end - first);
  for (guint i = 0; i < n_looks; i++)
    {
      /* Two records, since on a GPU track every other one is idle. */
      const guint64 position = first + (end - first) * i / n_looks;
      const guint count = MIN (end - position, 2);
      CsTraceRecord records[2];

      if (cs_trace_read (trace, sample->track, position, count, records, NULL))
        g_array_append_val (
          contexts, records[records[0].row < cs_trace_get_idle_row (trace) ? 0 : count - 1].row);
    }
  return contexts;
}

static GVariant *
serve_samples (gpointer experiment, GVariant *arguments, CsProgress *progress, GError **error)
{
  g_auto (CsTraceArguments) asked = { 0 };
  g_autoptr (GArray) samples = NULL;
  g_autoptr (GPtrArray) taken = NULL;
  GVariantBuilder list;

  if (!cs_trace_arguments_parse (&asked, experiment, arguments, 0, progress, error))
    return NULL;

  samples = cs_unpack (asked.details, sizeof (CsSample), error);
  for (guint i = 0; samples != NULL && i < samples->len; i++)
    {
      CsSample *sample = &g_array_index (samples, CsSample, i);

      sample->range = cs_time_range_limit (sample->range);
      if (sample->track >= cs_thread_list_get_length (cs_trace_get_threads (asked.region->trace))
          || sample->n_looks > G_MAXUINT16)
        {
          cs_fail_as_malformed (error);
          return NULL;
        }
    }

  taken =
    samples != NULL ? cs_sample_contexts (asked.region->trace, samples, progress, error) : NULL;
  if (taken == NULL)
    return NULL;

  g_variant_builder_init (&list, G_VARIANT_TYPE ("aay"));
  for (guint i = 0; i < taken->len; i++)
    g_variant_builder_add_value (&list, cs_pack_array (taken->pdata[i]));
  return g_variant_builder_end (&list);
}

const CsRemoteCall cs_samples_call = CS_TRACE_CALL ("samples", "ay", "aay", serve_samples);

static GArray *
unpack_sample (const CsTrace *trace, GVariant *list, guint position, GError **error)
{
  g_autoptr (GVariant) packed =
    position < g_variant_n_children (list) ? g_variant_get_child_value (list, position) : NULL;

  if (packed != NULL)
    return cs_unpack_indices (packed, cs_trace_get_idle_row (trace) + 1, error);

  cs_fail_as_malformed (error);
  return NULL;
}

GPtrArray *
cs_sample_contexts (CsTrace *trace, const GArray *samples, CsProgress *progress, GError **error)
{
  g_autoptr (GPtrArray) taken = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  g_autoptr (GVariant) list = NULL;

  if (cs_trace_is_remote (trace))
    {
      g_autoptr (CsTraceRegion) any = cs_trace_region_new_for_track (trace, 0, (CsTimeRange){ 0 });

      list =
        cs_trace_call (&cs_samples_call, any, NULL, NULL, cs_pack_array (samples), progress, error);
      if (list == NULL)
        return NULL;
    }

  for (guint i = 0; i < samples->len; i++)
    {
      const CsSample *sample = &g_array_index (samples, CsSample, i);
      GArray *contexts = NULL;

      if (cs_progress_update (progress, i, samples->len, error))
        contexts =
          list != NULL ? unpack_sample (trace, list, i, error) : take_sample (trace, sample);
      if (contexts == NULL)
        return NULL;
      g_ptr_array_add (taken, contexts);
    }
  return g_steal_pointer (&taken);
}
