#include "analysis/trace/cs-trace-position.h"

#include <glib/gi18n.h>

#include "model/cs-error.h"

/* Keywords may be added without a new version, as long as ignoring them does no harm. */
#define FORMAT_VERSION 1

CsTracePosition *
cs_trace_position_new (const CsTrackChoice *choice,
                       const CsTraceRegion *visible,
                       guint depth,
                       guint cursor_track,
                       gint64 cursor_time)
{
  const CsTimeRange extent = cs_trace_get_extent (visible->trace);
  CsTracePosition *self = g_new (CsTracePosition, 1);

  *self = (CsTracePosition){
    .choice = cs_track_choice_copy (choice),
    .range = visible->range,
    .first_track = cs_trace_region_get_track (visible, 0),
    .last_track = cs_trace_region_get_track (visible, visible->tracks->len - 1),
    .n_tracks = visible->tracks->len,
    .depth = depth,
    .cursor_track = cursor_track,
    .cursor_time = CLAMP (cursor_time, extent.start, extent.end),
  };
  return self;
}

CsTracePosition *
cs_trace_position_copy (const CsTracePosition *self)
{
  CsTracePosition *copy = g_memdup2 (self, sizeof *self);

  copy->choice = cs_track_choice_copy (self->choice);
  return copy;
}

void
cs_trace_position_free (CsTracePosition *self)
{
  cs_track_choice_free (self->choice);
  g_free (self);
}

char *
cs_trace_dup_fingerprint (const CsTrace *trace)
{
  const CsThreadList *threads = cs_trace_get_threads (trace);
  g_autoptr (GChecksum) sum = g_checksum_new (G_CHECKSUM_MD5);

  for (guint i = 0; i < cs_thread_list_get_length (threads); i++)
    {
      const CsThread *thread = cs_thread_list_get (threads, i);
      const CsTrack *track = cs_trace_get_track (trace, i);
      const gint64 facts[] = { thread->rank,        thread->thread,    thread->is_gpu_stream,
                               track->extent.start, track->extent.end, (gint64) track->n_records };

      for (gsize j = 0; j < G_N_ELEMENTS (facts); j++)
        {
          const gint64 fact = GINT64_TO_LE (facts[j]);

          g_checksum_update (sum, (const guchar *) &fact, sizeof fact);
        }
    }
  return g_strdup (g_checksum_get_string (sum));
}

GVariant *
cs_trace_position_serialize (const CsTracePosition *self, const char *fingerprint)
{
  const CsTrackChoice *choice = self->choice;
  g_auto (GVariantDict) dict = G_VARIANT_DICT_INIT (NULL);

  g_variant_dict_insert (&dict, "version", "u", FORMAT_VERSION);
  g_variant_dict_insert (&dict, "trace", "s", fingerprint);
  g_variant_dict_insert (&dict, "choice", "(sbbbu)", choice->pattern, choice->takes_cpu,
                         choice->takes_gpu, choice->takes_empty, choice->min_samples);
  g_variant_dict_insert (&dict, "time", "(xx)", self->range.start, self->range.end);
  g_variant_dict_insert (&dict, "lines", "(uuu)", self->first_track, self->last_track,
                         self->n_tracks);
  g_variant_dict_insert (&dict, "depth", "u", self->depth);
  g_variant_dict_insert (&dict, "cursor", "(ux)", self->cursor_track, self->cursor_time);
  return g_variant_dict_end (&dict);
}

static gboolean
fail_as_damaged (GError **error)
{
  return cs_fail (error, CS_ERROR_DAMAGED, _ ("The saved position is damaged"));
}

static gboolean
check_origin (GVariant *stored, const char *fingerprint, GError **error)
{
  const char *trace;
  guint32 version;

  if (!g_variant_lookup (stored, "version", "u", &version))
    return fail_as_damaged (error);
  if (version != FORMAT_VERSION)
    return cs_fail (error, CS_ERROR_UNSUPPORTED, _ ("Saved by another version of Callscope"));
  if (!g_variant_lookup (stored, "trace", "&s", &trace))
    return fail_as_damaged (error);
  return g_str_equal (trace, fingerprint)
         || cs_fail (error, CS_ERROR_MISSING, _ ("The trace has changed since this was saved"));
}

/* The choice's pattern is borrowed from @stored. */
static gboolean
read_fields (CsTracePosition *self, GVariant *stored)
{
  CsTrackChoice *choice = self->choice;

  return g_variant_lookup (stored, "choice", "(&sbbbu)", &choice->pattern, &choice->takes_cpu,
                           &choice->takes_gpu, &choice->takes_empty, &choice->min_samples)
         && g_variant_lookup (stored, "time", "(xx)", &self->range.start, &self->range.end)
         && g_variant_lookup (stored, "lines", "(uuu)", &self->first_track, &self->last_track,
                              &self->n_tracks)
         && g_variant_lookup (stored, "depth", "u", &self->depth)
         && g_variant_lookup (stored, "cursor", "(ux)", &self->cursor_track, &self->cursor_time);
}

static gboolean
lies_within (const CsTracePosition *self, const CsTrace *trace)
{
  const CsTimeRange extent = cs_trace_get_extent (trace);
  const guint n_tracks = cs_thread_list_get_length (cs_trace_get_threads (trace));

  return extent.start <= self->range.start && self->range.start < self->range.end
         && self->range.end <= extent.end && self->first_track <= self->last_track
         && self->last_track < n_tracks && self->n_tracks > 0
         && self->n_tracks <= self->last_track - self->first_track + 1 && self->depth > 0
         && self->cursor_track < n_tracks && extent.start <= self->cursor_time
         && self->cursor_time <= extent.end;
}

CsTracePosition *
cs_trace_position_parse (GVariant *stored,
                         const CsTrace *trace,
                         const char *fingerprint,
                         GError **error)
{
  CsTrackChoice choice;
  CsTracePosition position = { &choice };

  if (!check_origin (stored, fingerprint, error))
    return NULL;
  if (read_fields (&position, stored) && lies_within (&position, trace))
    return cs_trace_position_copy (&position);

  fail_as_damaged (error);
  return NULL;
}

GArray *
cs_trace_position_choose_tracks (const CsTracePosition *self, CsTrace *trace, GError **error)
{
  g_autoptr (GArray) tracks = cs_choose_tracks (trace, self->choice);
  g_autoptr (CsTraceRegion) chosen = cs_trace_region_new (trace, tracks, self->range);

  if (cs_trace_region_contains (chosen, self->first_track)
      && cs_trace_region_contains (chosen, self->last_track)
      && cs_trace_region_contains (chosen, self->cursor_track)
      && cs_trace_region_find (chosen, self->last_track)
             - cs_trace_region_find (chosen, self->first_track) + 1
           == self->n_tracks)
    return g_steal_pointer (&tracks);

  fail_as_damaged (error);
  return NULL;
}
