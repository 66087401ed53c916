#include "analysis/trace/cs-stack-cut.h"

#include "model/cs-bulk.h"

static guint
hash_procedure (gconstpointer procedure)
{
  return ((const CsProcedure *) procedure)->name * 31 + ((const CsProcedure *) procedure)->module;
}

static gboolean
have_same_name (gconstpointer first, gconstpointer second)
{
  const CsProcedure *a = first;
  const CsProcedure *b = second;

  return a->name == b->name && a->module == b->module;
}

static void
label_procedures (CsStackCut *self)
{
  static const char *const specials[CS_LABEL_FIRST_ACTIVITY + CS_N_ACTIVITIES] = {
    [CS_LABEL_NO_ACTIVITY] = "<no activity>",
    [CS_LABEL_UNKNOWN_CONTEXT] = "<unknown context>",
    [CS_LABEL_FIRST_ACTIVITY + CS_ACTIVITY_OWN_CODE] = "own-code",
    [CS_LABEL_FIRST_ACTIVITY + CS_ACTIVITY_LIBRARIES] = "libraries",
    [CS_LABEL_FIRST_ACTIVITY + CS_ACTIVITY_MPI] = "mpi",
    [CS_LABEL_FIRST_ACTIVITY + CS_ACTIVITY_OPENMP] = "openmp",
    [CS_LABEL_FIRST_ACTIVITY + CS_ACTIVITY_GPU] = "gpu",
    [CS_LABEL_FIRST_ACTIVITY + CS_ACTIVITY_IDLE] = "idle",
    [CS_LABEL_FIRST_ACTIVITY + CS_ACTIVITY_OTHER] = "other",
  };
  const CsSymbols *symbols = self->tree->symbols;
  g_autoptr (GHashTable) known = g_hash_table_new (hash_procedure, have_same_name);

  self->scopes = g_array_new (FALSE, FALSE, sizeof (CsScope));
  for (gsize i = 0; i < G_N_ELEMENTS (specials); i++)
    g_array_append_vals (self->scopes, &(CsScope){ CS_KIND_ENTRY, specials[i], "", "", 0, "" }, 1);

  self->labels_by_procedure = g_new (CsLabel, cs_symbols_get_n_procedures (symbols));
  for (CsProcedureId id = 0; id < cs_symbols_get_n_procedures (symbols); id++)
    {
      const CsProcedure *procedure = cs_symbols_get_procedure (symbols, id);
      CsLabel label = GPOINTER_TO_UINT (g_hash_table_lookup (known, procedure));

      if (label == 0)
        {
          const CsScope scope =
            cs_tree_describe (self->tree, &(CsContext){ .kind = procedure->kind, .procedure = id });

          label = g_array_append_vals (self->scopes, &scope, 1)->len - 1;
          g_hash_table_insert (known, (gpointer) procedure, GUINT_TO_POINTER (label));
        }
      self->labels_by_procedure[id] = label;
    }
}

/* By row of the filtered tree. Time outside every frame goes by its entry. */
static CsLabel *
label_shown_rows (CsStackCut *self)
{
  const CsTree *tree = cs_stack_cut_get_shown_tree (self);
  g_autofree guint32 *depths = cs_bulk_new0 (guint32, tree->n_rows);
  CsLabel *labels = cs_bulk_new0 (CsLabel, tree->n_rows);

  for (CsRow row = 1; row < tree->n_rows; row++)
    {
      const CsRow parent = tree->parent[row];
      const gboolean is_frame = cs_kind_is_frame (tree->kind[row]);

      depths[row] = depths[parent] + is_frame;
      self->max_depth = MAX (self->max_depth, depths[row]);
      labels[row] = (is_frame && depths[row] <= self->depth) || parent == CS_ROOT_ROW
                      ? self->labels_by_procedure[tree->procedure[row]]
                      : labels[parent];
    }
  return labels;
}

static void
label_rows (CsStackCut *self)
{
  const CsTree *tree = self->tree;
  g_autofree CsLabel *shown_labels = label_shown_rows (self);

  self->labels = cs_bulk_new0 (CsLabel, tree->n_rows + 1);
  self->labels[CS_ROOT_ROW] = CS_LABEL_UNKNOWN_CONTEXT;
  self->labels[tree->n_rows] = CS_LABEL_NO_ACTIVITY;
  for (CsRow row = 1; row < tree->n_rows; row++)
    {
      const CsRow shown = cs_filtering_find_row (self->filtering, row);

      if (shown != CS_ROOT_ROW)
        self->labels[row] = shown_labels[shown];
      else if (tree->parent[row] == CS_ROOT_ROW)
        self->labels[row] = cs_stack_cut_get_frame_label (self, row);
      else
        self->labels[row] = self->labels[tree->parent[row]];
    }
}

CsStackCut *
cs_stack_cut_new (CsTree *tree, guint depth, CsFiltering *filtering)
{
  CsStackCut *self = g_atomic_rc_box_new0 (CsStackCut);

  self->tree = cs_tree_ref (tree);
  self->filtering = filtering != NULL ? cs_filtering_ref (filtering) : NULL;
  self->depth = depth;
  label_procedures (self);
  label_rows (self);
  return self;
}

CsStackCut *
cs_stack_cut_new_by_activity (CsExperiment *profile, CsFiltering *filtering)
{
  CsStackCut *self = cs_stack_cut_new (cs_experiment_get_tree (profile), CS_DEEPEST, filtering);
  g_autofree guint8 *activities = cs_classify_activities (profile);

  self->is_by_activity = TRUE;
  for (CsRow row = 1; row < self->tree->n_rows; row++)
    self->labels[row] = CS_LABEL_FIRST_ACTIVITY + activities[row];
  return self;
}

CsStackCut *
cs_stack_cut_ref (CsStackCut *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_cut (gpointer data)
{
  CsStackCut *self = data;

  cs_tree_unref (self->tree);
  g_clear_pointer (&self->filtering, cs_filtering_unref);
  g_free (self->labels);
  g_array_unref (self->scopes);
  g_free (self->labels_by_procedure);
}

void
cs_stack_cut_unref (CsStackCut *self)
{
  g_atomic_rc_box_release_full (self, clear_cut);
}

GArray *
cs_stack_cut_list_frames (const CsStackCut *self, CsRow context)
{
  const CsTree *tree = cs_stack_cut_get_shown_tree (self);
  GArray *frames = g_array_new (FALSE, FALSE, sizeof (CsRow));

  if (context >= self->tree->n_rows)
    return frames;

  for (CsRow row = cs_filtering_find_row (self->filtering, context); row != CS_ROOT_ROW;
       row = tree->parent[row])
    if (cs_kind_is_frame (tree->kind[row]))
      g_array_append_val (frames, row);
  g_array_sort (frames, cs_row_compare);

  for (guint i = 0; self->filtering != NULL && i < frames->len; i++)
    g_array_index (frames, CsRow, i) = self->filtering->old_rows[g_array_index (frames, CsRow, i)];
  return frames;
}
