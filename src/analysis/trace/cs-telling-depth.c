#include "analysis/trace/cs-telling-depth.h"

#define MAX_LINES 31 /* a prime, so that it is out of step with threads per rank */
#define RECORDS_PER_LINE 128
#define MAX_DEPTH 40
#define ENOUGH_VARIETY 0.6

typedef CsLabel Stack[MAX_DEPTH];

static void
add_stack (GArray *stacks, const CsStackCut *cut, CsRow row)
{
  g_autoptr (GArray) frames = cs_stack_cut_list_frames (cut, row);
  Stack stack;

  if (frames->len == 0)
    return;

  for (guint level = 0; level < MAX_DEPTH; level++)
    stack[level] = cs_stack_cut_get_frame_label (
      cut, g_array_index (frames, CsRow, MIN (level, frames->len - 1)));
  g_array_append_vals (stacks, stack, 1);
}

/* How many of the stacks are not in the commonest procedure at that level. */
static guint
count_strays (const GArray *stacks, guint level)
{
  const Stack *all = (gconstpointer) stacks->data;
  guint most = 0;

  for (guint i = 0; i + most < stacks->len; i++)
    {
      guint count = 0;

      for (guint j = i; j < stacks->len; j++)
        count += all[j][level] == all[i][level];
      most = MAX (most, count);
    }
  return stacks->len - most;
}

static gboolean
add_variety (const CsTrace *trace,
             guint line,
             const CsStackCut *cut,
             guint *varieties,
             GError **error)
{
  const guint64 n_records = cs_trace_get_line (trace, line)->n_records;
  const guint n_looks = MIN (n_records, RECORDS_PER_LINE);
  g_autoptr (GArray) stacks = g_array_new (FALSE, FALSE, sizeof (Stack));

  for (guint i = 0; i < n_looks; i++)
    {
      CsTraceRecord record;

      if (!cs_trace_read (trace, line, n_records * i / n_looks, 1, &record, error))
        return FALSE;
      add_stack (stacks, cut, record.row);
    }

  for (guint level = 0; level < MAX_DEPTH; level++)
    varieties[level] += count_strays (stacks, level);
  return TRUE;
}

guint
cs_find_telling_depth (const CsTraceRegion *region, const CsStackCut *cut, GError **error)
{
  const guint n_looks = MIN (region->lines->len, MAX_LINES);
  guint varieties[MAX_DEPTH] = { 0 };
  guint most = 0;
  guint level = 0;

  for (guint i = 0; i < n_looks; i++)
    if (!add_variety (region->trace,
                      cs_trace_region_get_line (region, (guint64) region->lines->len * i / n_looks),
                      cut, varieties, error))
      return 0;

  for (guint i = 0; i < MAX_DEPTH; i++)
    most = MAX (most, varieties[i]);
  if (most == 0)
    return CS_DEEPEST;

  while (varieties[level] < ENOUGH_VARIETY * most)
    level++;
  return level + 1;
}
