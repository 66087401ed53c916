#include <glib/gi18n.h>

#include "measure/database/cs-v4-writers.h"
#include "model/cs-compare.h"

#define HEADER_SIZE 32
#define TRACK_SIZE 24

typedef struct
{
  guint32 profile;
  guint64 start;
  guint64 end;
  guint64 first_time;
  guint64 last_time;
} Track;

static gboolean
put_track (CsV4Output *out, const CsV4Job *job, guint thread, Track *track, GError **error)
{
  g_autoptr (GByteArray) moments = g_byte_array_new ();

  *track =
    (Track){ cs_numbering_get_profile (job->numbering, thread), out->at, out->at, G_MAXINT64 };
  for (guint i = 0; cs_numbering_read_trace (job->numbering, thread, i, moments); i++)
    {
      if (!cs_progress_update (job->progress, thread, cs_numbering_get_n_threads (job->numbering),
                               error))
        return FALSE;

      cs_v4_output_put_bytes (out, moments->data, moments->len);
      track->end = out->at;
      track->first_time = MIN (track->first_time, cs_load_le64 (moments->data));
      track->last_time = cs_load_le64 (moments->data + moments->len - CS_MOMENT_SIZE);
    }
  return TRUE;
}

static int
compare_tracks (gconstpointer a, gconstpointer b)
{
  return CS_COMPARE (((const Track *) a)->profile, ((const Track *) b)->profile);
}

static void
put_table (CsV4Output *out, GArray *tracks)
{
  guint64 first = G_MAXINT64;
  guint64 last = 0;

  g_array_sort (tracks, compare_tracks);
  for (guint i = 0; i < tracks->len; i++)
    {
      first = MIN (first, g_array_index (tracks, Track, i).first_time);
      last = MAX (last, g_array_index (tracks, Track, i).last_time);
    }

  CS_V4_PUT (out, "QIB...QQ", cs_v4_output_begin_section (out) + HEADER_SIZE, tracks->len,
             TRACK_SIZE, MIN (first, last), last);
  for (guint i = 0; i < tracks->len; i++)
    {
      const Track *track = &g_array_index (tracks, Track, i);

      CS_V4_PUT (out, "I....QQ", track->profile, track->start, track->end);
    }
  cs_v4_output_end_section (out, CS_V4_TRACE_TRACKS);
}

/* The table comes before the tracks, so that what is left of a file that is cut short can be read.
 */
gboolean
cs_v4_write_trace (const CsV4Job *job, GError **error)
{
  const guint64 table = cs_v4_get_header_size (CS_V4_TRACE);
  g_autoptr (GArray) tracks = g_array_new (FALSE, TRUE, sizeof (Track));
  guint64 n_tracks = 0;
  guint64 size = 0;
  guint64 start, offset, total;
  CsV4Output out;

  for (guint i = 0; i < cs_numbering_get_n_threads (job->numbering); i++)
    {
      n_tracks += cs_numbering_count_moments (job->numbering, i) >= 0;
      size += MAX (cs_numbering_count_moments (job->numbering, i), 0) * CS_MOMENT_SIZE;
    }
  cs_team_add_up (job->team, &n_tracks, 1);
  if (n_tracks == 0)
    return TRUE;

  cs_progress_begin (job->progress, _ ("Writing the trace"));
  start = table + HEADER_SIZE + n_tracks * TRACK_SIZE;
  offset = start + cs_team_add_up_before (job->team, size, &total);
  cs_v4_output_open_part (&out, job->folder, CS_V4_TRACE, offset, size);
  for (guint i = 0; i < cs_numbering_get_n_threads (job->numbering) && *error == NULL; i++)
    if (cs_numbering_count_moments (job->numbering, i) >= 0)
      {
        g_array_set_size (tracks, tracks->len + 1);
        put_track (&out, job, i, &g_array_index (tracks, Track, tracks->len - 1), error);
      }
  cs_v4_output_close (&out, error);
  if (!cs_team_agree (job->team, error))
    return FALSE;

  cs_team_gather_items (job->team, tracks);
  if (cs_team_is_leader (job->team))
    {
      cs_v4_output_open_rest (&out, job->folder, CS_V4_TRACE, table);
      put_table (&out, tracks);
      cs_v4_output_seek (&out, start + total);
      cs_v4_output_finish (&out, CS_V4_TRACE, error);
    }
  return cs_team_agree (job->team, error);
}
