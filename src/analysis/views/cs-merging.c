#include "analysis/views/cs-merging.h"

/* Sorts contexts into groups by key, in order of first appearance. */
typedef struct
{
  const CsTree *tree;
  guint32 depth;
  GArray *groups;
  GHashTable *positions; /* from a key to its group's position + 1 */
} Merger;

static Merger
begin (const CsTree *tree, const CsMergedRow *parent)
{
  return (Merger){ tree, parent->depth + 1, g_array_new (FALSE, FALSE, sizeof (CsMergedGroup)),
                   g_hash_table_new_full (cs_context_hash, cs_context_equal, g_free, NULL) };
}

static GArray *
finish (const Merger *merger)
{
  g_hash_table_unref (merger->positions);
  return merger->groups;
}

static guint
find_group (const Merger *merger, const CsContext *key)
{
  const guint position = GPOINTER_TO_UINT (g_hash_table_lookup (merger->positions, key));
  CsMergedGroup group;

  if (position > 0)
    return position - 1;

  group = (CsMergedGroup){ .row = { *key, merger->depth } };
  g_array_append_val (merger->groups, group);
  g_hash_table_insert (merger->positions, g_memdup2 (key, sizeof *key),
                       GUINT_TO_POINTER (merger->groups->len));
  return merger->groups->len - 1;
}

static CsMergedGroup *
add (const Merger *merger, guint position, CsRow context, gboolean has_children)
{
  CsMergedGroup *group = &g_array_index (merger->groups, CsMergedGroup, position);

  if (group->row.contexts == NULL)
    group->row.contexts = cs_context_set_new ();
  cs_context_set_add (group->row.contexts, merger->tree, context);
  group->row.has_children |= has_children;
  return group;
}

static CsContext
get_procedure_key (const CsTree *tree, CsProcedureId procedure)
{
  return (CsContext){ .kind = cs_symbols_get_procedure (tree->symbols, procedure)->kind,
                      .procedure = procedure };
}

static CsContext
get_module_key (const CsTree *tree, CsProcedureId procedure)
{
  return (CsContext){ .kind = CS_KIND_MODULE,
                      .file = cs_symbols_get_procedure (tree->symbols, procedure)->module };
}

static CsContext
get_file_key (const CsTree *tree, CsProcedureId procedure)
{
  return (CsContext){ .kind = CS_KIND_FILE,
                      .file = cs_symbols_get_procedure (tree->symbols, procedure)->file };
}

/* Where a group's frames go in an array of all frames, and in one of the outermost. */
typedef struct
{
  guint start;
  guint n_all;
  guint n_outermost;
  CsRow covered_until;
} Slice;

/* Gives each procedure's group, from 1, and counts the frames of each group. */
static guint *
count_frames (const Merger *merger,
              CsContext (*get_key) (const CsTree *, CsProcedureId),
              Slice *slices)
{
  const CsTree *tree = merger->tree;
  guint *positions = g_new0 (guint, cs_symbols_get_n_procedures (tree->symbols));

  for (CsRow row = 0; row < tree->n_rows; row++)
    if (cs_kind_is_frame (tree->kind[row]))
      {
        guint *position = &positions[tree->procedure[row]];

        if (*position == 0)
          {
            const CsContext key = get_key (tree, tree->procedure[row]);

            *position = find_group (merger, &key) + 1;
          }
        slices[*position].start++;
      }

  for (guint i = 1; i <= merger->groups->len; i++)
    slices[i].start += slices[i - 1].start;
  return positions;
}

/* A first level goes through every frame. Growing thousands of sets by turns would miss the cache
 * at each step, so the frames are sorted by counting. */
static GArray *
merge_all_frames (const CsTree *tree,
                  const CsMergedRow *root,
                  CsContext (*get_key) (const CsTree *, CsProcedureId))
{
  const Merger merger = begin (tree, root);
  g_autofree Slice *slices =
    g_new0 (Slice, (gsize) cs_symbols_get_n_procedures (tree->symbols) + 1);
  g_autofree guint *positions = count_frames (&merger, get_key, slices);
  g_autofree CsRow *all = g_new (CsRow, slices[merger.groups->len].start);
  g_autofree CsRow *outermost = g_new (CsRow, slices[merger.groups->len].start);

  for (CsRow row = 0; row < tree->n_rows; row++)
    if (cs_kind_is_frame (tree->kind[row]))
      {
        Slice *slice = &slices[positions[tree->procedure[row]] - 1];

        all[slice->start + slice->n_all++] = row;
        if (row >= slice->covered_until)
          {
            outermost[slice->start + slice->n_outermost++] = row;
            slice->covered_until = tree->end[row];
          }
      }

  for (guint i = 0; i < merger.groups->len; i++)
    {
      CsMergedRow *row = &g_array_index (merger.groups, CsMergedGroup, i).row;

      row->has_children = TRUE;
      row->contexts = cs_context_set_new_from_rows (
        all + slices[i].start, slices[i].n_all, outermost + slices[i].start, slices[i].n_outermost);
    }
  return finish (&merger);
}

GArray *
cs_merge_callers (const CsTree *tree, const CsMergedRow *parent, const GArray *callers)
{
  const GArray *contexts = cs_context_set_get_rows (parent->contexts, CS_COST_EXCLUSIVE);
  const gboolean may_go_on = parent->depth + 1 < CS_MAX_CALLER_DEPTH
                             && (guint64) parent->depth * contexts->len < CS_MAX_CHAINED_CONTEXTS;
  Merger merger;

  if (parent->depth == 0)
    return merge_all_frames (tree, parent, get_procedure_key);

  merger = begin (tree, parent);
  for (guint i = 0; i < contexts->len; i++)
    {
      const CsRow callee = g_array_index (callers != NULL ? callers : contexts, CsRow, i);
      const CsRow caller = cs_tree_find_caller (tree, callee);
      const CsContext key = { .kind = tree->kind[caller],
                              .procedure = tree->procedure[caller],
                              .file = tree->file[callee],
                              .line = tree->line[callee] };
      const gboolean goes_on = key.kind != CS_KIND_ENTRY && key.kind != CS_KIND_ROOT && may_go_on;
      CsMergedGroup *group =
        add (&merger, find_group (&merger, &key), g_array_index (contexts, CsRow, i), goes_on);

      if (goes_on && group->callers == NULL)
        group->callers = g_array_new (FALSE, FALSE, sizeof (CsRow));
      if (goes_on)
        g_array_append_vals (group->callers, &caller, 1);
    }
  return finish (&merger);
}

static gboolean
has_children (const CsTree *tree, CsRow row)
{
  return tree->end[row] > row + 1;
}

static void
merge_frames (const Merger *merger, const GArray *frames)
{
  const CsTree *tree = merger->tree;
  const gboolean is_by_procedure = merger->depth == CS_FLAT_PROCEDURE_DEPTH;

  for (guint i = 0; i < frames->len; i++)
    {
      const CsRow frame = g_array_index (frames, CsRow, i);
      const CsContext key =
        (is_by_procedure ? get_procedure_key : get_file_key) (tree, tree->procedure[frame]);

      add (merger, find_group (merger, &key), frame,
           !is_by_procedure || has_children (tree, frame));
    }
}

static void
merge_contents (const Merger *merger, const GArray *contexts)
{
  const CsTree *tree = merger->tree;
  g_autoptr (GArray) children = g_array_new (FALSE, FALSE, sizeof (CsRow));

  for (guint i = 0; i < contexts->len; i++)
    {
      const CsRow context = g_array_index (contexts, CsRow, i);

      for (CsRow child = context + 1; child < tree->end[context]; child = tree->end[child])
        g_array_append_val (children, child);
    }

  /* Under recursion, the children of one context lie among those of another. */
  g_array_sort (children, cs_row_compare);
  for (guint i = 0; i < children->len; i++)
    {
      const CsRow child = g_array_index (children, CsRow, i);
      const gboolean is_call =
        cs_kind_is_frame (tree->kind[child]) || tree->kind[child] == CS_KIND_ENTRY;
      CsContext key = cs_tree_get_context (tree, child);

      if (is_call)
        key.kind = CS_KIND_CALL;
      add (merger, find_group (merger, &key), child, !is_call && has_children (tree, child));
    }
}

GArray *
cs_merge_flat (const CsTree *tree, const CsMergedRow *parent)
{
  const GArray *contexts = cs_context_set_get_rows (parent->contexts, CS_COST_EXCLUSIVE);
  Merger merger;

  if (parent->depth == 0)
    return merge_all_frames (tree, parent, get_module_key);

  merger = begin (tree, parent);
  if (parent->depth < CS_FLAT_PROCEDURE_DEPTH)
    merge_frames (&merger, contexts);
  else
    merge_contents (&merger, contexts);
  return finish (&merger);
}
