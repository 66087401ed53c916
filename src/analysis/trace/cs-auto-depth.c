#include "analysis/trace/cs-auto-depth.h"

#include "analysis/trace/cs-trace-samples.h"

#define RECORDS_PER_TRACK 128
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

static void
add_variety (const GArray *contexts, const CsStackCut *cut, guint *varieties)
{
  g_autoptr (GArray) stacks = g_array_new (FALSE, FALSE, sizeof (Stack));

  for (guint i = 0; i < contexts->len; i++)
    add_stack (stacks, cut, g_array_index (contexts, CsRow, i));
  for (guint level = 0; level < MAX_DEPTH; level++)
    varieties[level] += count_strays (stacks, level);
}

guint
cs_find_auto_depth (const CsTraceRegion *region,
                    const CsStackCut *cut,
                    CsProgress *progress,
                    GError **error)
{
  g_autoptr (GArray) tracks = cs_sample_tracks (region);
  g_autoptr (GArray) samples = g_array_new (FALSE, FALSE, sizeof (CsSample));
  g_autoptr (GPtrArray) taken = NULL;
  guint varieties[MAX_DEPTH] = { 0 };
  guint most = 0;
  guint level = 0;

  for (guint i = 0; i < tracks->len; i++)
    g_array_append_vals (
      samples, &(CsSample){ g_array_index (tracks, guint, i), RECORDS_PER_TRACK, region->range },
      1);
  taken = cs_sample_contexts (region->trace, samples, progress, error);
  if (taken == NULL)
    return 0;

  for (guint i = 0; i < taken->len; i++)
    add_variety (taken->pdata[i], cut, varieties);

  for (guint i = 0; i < MAX_DEPTH; i++)
    most = MAX (most, varieties[i]);
  if (most == 0)
    return CS_DEEPEST;

  while (varieties[level] < ENOUGH_VARIETY * most)
    level++;
  return level + 1;
}
