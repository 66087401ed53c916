#include "report/timeline/cs-track-stacks.h"

#include "analysis/trace/cs-track-history.h"

/* Lengthens the boxes of @open, by level, while they have the same procedures as @frames, and opens
 * new ones for the rest. */
static void
add_stack (CsTrackStacks *self, GArray *open, const GArray *frames, CsTimeRange range)
{
  const guint n_levels = MIN (frames->len, CS_MAX_STACK_LEVELS);
  guint level = 0;

  for (; level < MIN (open->len, n_levels); level++)
    {
      CsStackBox *box =
        &g_array_index (self->boxes, CsStackBox, g_array_index (open, guint, level));

      if (cs_stack_cut_get_frame_label (self->cut, box->frame)
          != cs_stack_cut_get_frame_label (self->cut, g_array_index (frames, CsRow, level)))
        break;
      box->range.end = range.end;
    }

  for (g_array_set_size (open, level); level < n_levels; level++)
    {
      const CsStackBox box = { g_array_index (frames, CsRow, level), level + 1, range };

      g_array_append_vals (open, &self->boxes->len, 1);
      g_array_append_vals (self->boxes, &box, 1);
    }
  self->n_levels = MAX (self->n_levels, n_levels);
}

CsTrackStacks *
cs_track_stacks_new (CsTrace *trace,
                     CsStackCut *cut,
                     guint track,
                     CsTimeRange range,
                     guint width,
                     CsProgress *progress,
                     GError **error)
{
  g_autoptr (GArray) rows = cs_list_track_history (trace, track, range, width, progress, error);
  g_autoptr (GArray) open = g_array_new (FALSE, FALSE, sizeof (guint));
  CsTrackStacks *self;

  if (rows == NULL)
    return NULL;

  self = g_new (CsTrackStacks, 1);
  *self = (CsTrackStacks){ g_object_ref (trace), cs_stack_cut_ref (cut), track, range,
                           g_array_new (FALSE, FALSE, sizeof (CsStackBox)) };
  for (guint start = 0, end = 0; start < rows->len; start = end)
    {
      const CsRow row = g_array_index (rows, CsRow, start);
      g_autoptr (GArray) frames = cs_stack_cut_list_frames (cut, row);

      while (end < rows->len && g_array_index (rows, CsRow, end) == row)
        end++;
      add_stack (self, open, frames,
                 (CsTimeRange){ cs_time_range_get_edge (range, start, rows->len),
                                cs_time_range_get_edge (range, end, rows->len) });
    }
  return self;
}

void
cs_track_stacks_free (CsTrackStacks *self)
{
  g_object_unref (self->trace);
  cs_stack_cut_unref (self->cut);
  g_array_unref (self->boxes);
  g_free (self);
}
