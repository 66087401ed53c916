#include "analysis/trace/cs-stack-cut.h"

#include "model/cs-bulk.h"

static gboolean
is_in_stack (const CsStackCut *self, CsRow row)
{
  return cs_kind_is_frame (self->tree->kind[row])
         && (self->filtering == NULL || self->filtering->new_rows[row] != CS_NO_ROW);
}

static guint
hash_procedure (gconstpointer procedure)
{
  return ((const CsProcedure *) procedure)->name * 31 + ((const CsProcedure *) procedure)->module;
}

static gboolean
are_namesakes (gconstpointer first, gconstpointer second)
{
  const CsProcedure *a = first;
  const CsProcedure *b = second;

  return a->name == b->name && a->module == b->module;
}

static void
label_procedures (CsStackCut *self)
{
  static const CsScope specials[] = {
    [CS_LABEL_NO_ACTIVITY] = { CS_KIND_ENTRY, "<no activity>", "", "", 0, "" },
    [CS_LABEL_UNKNOWN_CONTEXT] = { CS_KIND_ENTRY, "<unknown context>", "", "", 0, "" },
  };
  const CsSymbols *symbols = self->tree->symbols;
  g_autoptr (GHashTable) known = g_hash_table_new (hash_procedure, are_namesakes);

  self->scopes = g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (CsScope)), specials,
                                      G_N_ELEMENTS (specials));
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

/* Time outside every frame goes by its entry. */
static void
label_rows (CsStackCut *self)
{
  const CsTree *tree = self->tree;
  g_autofree guint32 *depths = cs_bulk_new0 (guint32, tree->n_rows);

  self->labels = cs_bulk_new0 (CsLabel, tree->n_rows + 1);
  self->labels[CS_ROOT_ROW] = CS_LABEL_UNKNOWN_CONTEXT;
  self->labels[tree->n_rows] = CS_LABEL_NO_ACTIVITY;
  for (CsRow row = 1; row < tree->n_rows; row++)
    {
      const CsRow parent = tree->parent[row];
      const gboolean is_frame = is_in_stack (self, row);

      depths[row] = depths[parent] + is_frame;
      self->max_depth = MAX (self->max_depth, depths[row]);
      self->labels[row] = (is_frame && depths[row] <= self->depth) || parent == CS_ROOT_ROW
                            ? cs_stack_cut_get_frame_label (self, row)
                            : self->labels[parent];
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
  GArray *frames = g_array_new (FALSE, FALSE, sizeof (CsRow));

  for (CsRow row = context; row < self->tree->n_rows; row = self->tree->parent[row])
    if (is_in_stack (self, row))
      g_array_append_val (frames, row);
  g_array_sort (frames, cs_row_compare);
  return frames;
}

GArray *
cs_stack_cut_find_frames (const CsStackCut *self, CsLabel label)
{
  GArray *frames = g_array_new (FALSE, FALSE, sizeof (CsRow));

  for (CsRow row = 1; row < self->tree->n_rows; row++)
    if (is_in_stack (self, row) && cs_stack_cut_get_frame_label (self, row) == label)
      g_array_append_val (frames, row);
  return frames;
}
