#include "analysis/views/cs-merging.h"

#include "analysis/cs-source-file.h"
#include "model/cs-bulk.h"

/* Numbers the keys of some contexts from 1, in order of first appearance. */
typedef struct
{
  const CsTree *tree;
  const CsMergedRow *parent;
  const GArray *contexts; /* of CsRow; NULL for the whole tree */
  guint32 *numbers;       /* by context; 0 for one that is left out */
  GArray *groups;
  GHashTable *numbers_by_key;
} Merger;

typedef guint32 (*NumberFunc) (const Merger *merger, CsContext key, gboolean has_children);
typedef CsContext (*ProcedureKeyFunc) (const CsTree *tree, CsProcedureId procedure);

/* What a key function gives for code that is left out. */
#define NO_KEY ((CsContext){ .kind = CS_KIND_OTHER })

static Merger
begin (const CsTree *tree, const CsMergedRow *parent, const GArray *contexts)
{
  return (Merger){
    .tree = tree,
    .parent = parent,
    .contexts = contexts,
    .numbers = cs_bulk_new0 (guint32, contexts != NULL ? contexts->len : tree->n_rows),
    .groups = g_array_new (FALSE, FALSE, sizeof (CsMergedGroup)),
    .numbers_by_key = g_hash_table_new_full (cs_context_hash, cs_context_equal, g_free, NULL),
  };
}

static CsMergedGroup *
get_group (const Merger *merger, guint32 number)
{
  return &g_array_index (merger->groups, CsMergedGroup, number - 1);
}

static guint32
add_group (const Merger *merger, CsContext key, gboolean has_children)
{
  CsMergedGroup group = { .row = { key, merger->parent->depth + 1 } };

  group.row.has_children = has_children;
  return g_array_append_vals (merger->groups, &group, 1)->len;
}

static guint32
number_key (const Merger *merger, CsContext key, gboolean has_children)
{
  guint32 number;

  if (key.kind == CS_KIND_OTHER)
    return 0;

  number = GPOINTER_TO_UINT (g_hash_table_lookup (merger->numbers_by_key, &key));
  if (number == 0)
    {
      number = add_group (merger, key, FALSE);
      g_hash_table_insert (merger->numbers_by_key, g_memdup2 (&key, sizeof key),
                           GUINT_TO_POINTER (number));
    }
  get_group (merger, number)->row.has_children |= has_children;
  return number;
}

static GArray *
finish (const Merger *merger)
{
  CsContextSet *undivided = merger->parent->contexts;
  g_autoptr (GPtrArray) sets = NULL;

  /* Most rows in a chain of callers have the contexts of the row before. */
  if (merger->groups->len > 1
      || merger->contexts != cs_context_set_get_rows (undivided, CS_COST_EXCLUSIVE))
    sets = cs_group_contexts (merger->tree, merger->contexts, merger->numbers, merger->groups->len);
  for (guint i = 0; i < merger->groups->len; i++)
    get_group (merger, i + 1)->row.contexts =
      sets != NULL ? g_ptr_array_index (sets, i) : cs_context_set_ref (undivided);
  if (sets != NULL)
    g_ptr_array_set_free_func (sets, NULL);

  g_free (merger->numbers);
  g_hash_table_unref (merger->numbers_by_key);
  return merger->groups;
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

/* A file is listed once for each module. */
static CsContext
get_file_key (const CsTree *tree, CsProcedureId id)
{
  const CsProcedure *procedure = cs_symbols_get_procedure (tree->symbols, id);

  return (CsContext){ .kind = CS_KIND_FILE, .file = procedure->file, .line = procedure->module };
}

/* A module in brackets, such as "[vdso]", is a real one. */
static CsContext
get_known_module_key (const CsTree *tree, CsProcedureId procedure)
{
  const CsContext key = get_module_key (tree, procedure);
  const char *path = cs_symbols_get_string (tree->symbols, key.file);

  return cs_source_is_known (path) || *path == '[' ? key : NO_KEY;
}

static CsContext
get_known_file_key (const CsTree *tree, CsProcedureId procedure)
{
  const CsContext key = get_file_key (tree, procedure);

  return cs_source_is_known (cs_symbols_get_string (tree->symbols, key.file)) ? key : NO_KEY;
}

/* A first level goes through every frame, so each procedure's key is looked up only once; and not
 * at all where it is the procedure's own. */
static GArray *
merge_all_frames (const CsTree *tree,
                  const CsMergedRow *root,
                  ProcedureKeyFunc get_key,
                  gboolean has_children)
{
  const Merger merger = begin (tree, root, NULL);
  const NumberFunc number = get_key == get_procedure_key ? add_group : number_key;
  g_autofree guint32 *known = /* by procedure: its number + 1 */
    g_new0 (guint32, cs_symbols_get_n_procedures (tree->symbols));

  for (CsRow row = 0; row < tree->n_rows; row++)
    if (cs_kind_is_frame (tree->kind[row]))
      {
        const CsProcedureId procedure = tree->procedure[row];

        if (known[procedure] == 0)
          known[procedure] = number (&merger, get_key (tree, procedure), has_children) + 1;
        merger.numbers[row] = known[procedure] - 1;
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
    return merge_all_frames (tree, parent, get_procedure_key, TRUE);

  merger = begin (tree, parent, contexts);
  for (guint i = 0; i < contexts->len; i++)
    {
      const CsRow callee = g_array_index (callers != NULL ? callers : contexts, CsRow, i);
      const CsRow caller = cs_tree_find_caller (tree, callee);
      const CsContext key = { .kind = tree->kind[caller],
                              .procedure = tree->procedure[caller],
                              .file = tree->file[callee],
                              .line = tree->line[callee] };
      const gboolean goes_on = key.kind != CS_KIND_ENTRY && key.kind != CS_KIND_ROOT && may_go_on;
      CsMergedGroup *group;

      merger.numbers[i] = number_key (&merger, key, goes_on);
      group = get_group (&merger, merger.numbers[i]);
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

static GArray *
merge_frames (const CsTree *tree, const CsMergedRow *parent, const GArray *frames)
{
  const Merger merger = begin (tree, parent, frames);
  const gboolean is_by_procedure = parent->depth + 1 == CS_FLAT_PROCEDURE_DEPTH;

  for (guint i = 0; i < frames->len; i++)
    {
      const CsRow frame = g_array_index (frames, CsRow, i);
      const CsContext key =
        (is_by_procedure ? get_procedure_key : get_file_key) (tree, tree->procedure[frame]);

      merger.numbers[i] = number_key (&merger, key, !is_by_procedure || has_children (tree, frame));
    }
  return finish (&merger);
}

static GArray *
merge_contents (const CsTree *tree, const CsMergedRow *parent, const GArray *contexts)
{
  g_autoptr (GArray) children = g_array_new (FALSE, FALSE, sizeof (CsRow));
  Merger merger;

  for (guint i = 0; i < contexts->len; i++)
    {
      const CsRow context = g_array_index (contexts, CsRow, i);

      for (CsRow child = context + 1; child < tree->end[context]; child = tree->end[child])
        g_array_append_val (children, child);
    }

  /* Under recursion, the children of one context lie among those of another. */
  g_array_sort (children, cs_row_compare);
  merger = begin (tree, parent, children);
  for (guint i = 0; i < children->len; i++)
    {
      const CsRow child = g_array_index (children, CsRow, i);
      const gboolean is_call =
        cs_kind_is_frame (tree->kind[child]) || tree->kind[child] == CS_KIND_ENTRY;
      CsContext key = cs_tree_get_context (tree, child);

      if (is_call)
        key.kind = CS_KIND_CALL;
      merger.numbers[i] = number_key (&merger, key, !is_call && has_children (tree, child));
    }
  return finish (&merger);
}

GArray *
cs_merge_flat (const CsTree *tree, const CsMergedRow *parent)
{
  const GArray *contexts = cs_context_set_get_rows (parent->contexts, CS_COST_EXCLUSIVE);

  if (parent->depth == 0)
    return merge_all_frames (tree, parent, get_module_key, TRUE);
  return parent->depth < CS_FLAT_PROCEDURE_DEPTH ? merge_frames (tree, parent, contexts)
                                                 : merge_contents (tree, parent, contexts);
}

/* A line or loop is one hotspot wherever in its module it was inlined. Loops without a line go by
 * their function. */
static CsContext
get_statement_key (const CsTree *tree, CsRow row)
{
  CsContext key = cs_tree_get_context (tree, row);

  if (key.kind == CS_KIND_LINE
      && (key.line == 0 || !cs_source_is_known (cs_symbols_get_string (tree->symbols, key.file))))
    return NO_KEY;
  if (key.line != 0)
    key.procedure = cs_symbols_get_procedure (tree->symbols, key.procedure)->module;
  return key;
}

static GArray *
merge_rows_of_kind (const CsTree *tree, const CsMergedRow *root, CsKind kind)
{
  const Merger merger = begin (tree, root, NULL);
  const ProcedureKeyFunc get_key = kind == CS_KIND_FILE ? get_known_file_key : get_known_module_key;

  for (CsRow row = 0; row < tree->n_rows; row++)
    if (tree->kind[row] == kind)
      merger.numbers[row] =
        number_key (&merger,
                    cs_kind_is_statement (kind) ? get_statement_key (tree, row)
                                                : get_key (tree, tree->procedure[row]),
                    FALSE);
  return finish (&merger);
}

GArray *
cs_merge_hotspots (const CsTree *tree, const CsMergedRow *root, CsHotspotLevel level)
{
  const gboolean is_by_file = level == CS_HOTSPOTS_BY_FILE;

  if (level == CS_HOTSPOTS_BY_FUNCTION)
    return merge_all_frames (tree, root, get_procedure_key, FALSE);
  if (level == CS_HOTSPOTS_BY_LINE || level == CS_HOTSPOTS_BY_LOOP)
    return merge_rows_of_kind (tree, root,
                               level == CS_HOTSPOTS_BY_LINE ? CS_KIND_LINE : CS_KIND_LOOP);

  /* Without call paths, only the profile's own rows know a file's or module's inclusive cost. */
  if (tree->n_rows > 1 && tree->kind[1] == CS_KIND_MODULE)
    return merge_rows_of_kind (tree, root, is_by_file ? CS_KIND_FILE : CS_KIND_MODULE);
  return merge_all_frames (tree, root, is_by_file ? get_known_file_key : get_known_module_key,
                           FALSE);
}
