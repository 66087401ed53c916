#include <glib/gi18n.h>

#include "measure/database/cs-v4-writers.h"
#include "model/cs-compare.h"

#define HEADER_SIZE 32
#define LINE_SIZE 24

typedef struct
{
  guint32 profile;
  guint64 start;
  guint64 end;
  guint64 first_time;
  guint64 last_time;
} Line;

static gboolean
put_line (CsV4Output *out, const CsV4Job *job, guint thread, Line *line, GError **error)
{
  g_autoptr (GByteArray) moments = g_byte_array_new ();

  *line = (Line){ cs_numbering_get_profile (job->numbering, thread), out->at, out->at, G_MAXINT64 };
  for (guint i = 0; cs_numbering_read_trace (job->numbering, thread, i, moments); i++)
    {
      if (!cs_progress_update (job->progress, thread, cs_numbering_get_n_threads (job->numbering),
                               error))
        return FALSE;

      cs_v4_output_put_bytes (out, moments->data, moments->len);
      line->end = out->at;
      line->first_time = MIN (line->first_time, cs_load_le64 (moments->data));
      line->last_time = cs_load_le64 (moments->data + moments->len - CS_MOMENT_SIZE);
    }
  return TRUE;
}

static int
compare_lines (gconstpointer a, gconstpointer b)
{
  return CS_COMPARE (((const Line *) a)->profile, ((const Line *) b)->profile);
}

static void
put_table (CsV4Output *out, GArray *lines)
{
  guint64 first = G_MAXINT64;
  guint64 last = 0;

  g_array_sort (lines, compare_lines);
  for (guint i = 0; i < lines->len; i++)
    {
      first = MIN (first, g_array_index (lines, Line, i).first_time);
      last = MAX (last, g_array_index (lines, Line, i).last_time);
    }

  CS_V4_PUT (out, "QIB...QQ", cs_v4_output_begin_section (out) + HEADER_SIZE, lines->len, LINE_SIZE,
             MIN (first, last), last);
  for (guint i = 0; i < lines->len; i++)
    {
      const Line *line = &g_array_index (lines, Line, i);

      CS_V4_PUT (out, "I....QQ", line->profile, line->start, line->end);
    }
  cs_v4_output_end_section (out, CS_V4_TRACE_LINES);
}

/* The table comes before the lines, so that what is left of a file that is cut short can be read.
 */
gboolean
cs_v4_write_trace (const CsV4Job *job, GError **error)
{
  const guint64 table = cs_v4_get_header_size (CS_V4_TRACE);
  g_autoptr (GArray) lines = g_array_new (FALSE, TRUE, sizeof (Line));
  guint64 n_lines = 0;
  guint64 size = 0;
  guint64 start, offset, total;
  CsV4Output out;

  for (guint i = 0; i < cs_numbering_get_n_threads (job->numbering); i++)
    {
      n_lines += cs_numbering_count_moments (job->numbering, i) >= 0;
      size += MAX (cs_numbering_count_moments (job->numbering, i), 0) * CS_MOMENT_SIZE;
    }
  cs_team_add_up (job->team, &n_lines, 1);
  if (n_lines == 0)
    return TRUE;

  cs_progress_begin (job->progress, _ ("Writing the trace"));
  start = table + HEADER_SIZE + n_lines * LINE_SIZE;
  offset = start + cs_team_add_up_before (job->team, size, &total);
  cs_v4_output_open_part (&out, job->folder, CS_V4_TRACE, offset, size);
  for (guint i = 0; i < cs_numbering_get_n_threads (job->numbering) && *error == NULL; i++)
    if (cs_numbering_count_moments (job->numbering, i) >= 0)
      {
        g_array_set_size (lines, lines->len + 1);
        put_line (&out, job, i, &g_array_index (lines, Line, lines->len - 1), error);
      }
  cs_v4_output_close (&out, error);
  if (!cs_team_agree (job->team, error))
    return FALSE;

  cs_team_gather_items (job->team, lines);
  if (cs_team_is_leader (job->team))
    {
      cs_v4_output_open_rest (&out, job->folder, CS_V4_TRACE, table);
      put_table (&out, lines);
      cs_v4_output_seek (&out, start + total);
      cs_v4_output_finish (&out, CS_V4_TRACE, error);
    }
  return cs_team_agree (job->team, error);
}
