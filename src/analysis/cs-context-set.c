#include "analysis/cs-context-set.h"

struct _CsContextSet
{
  GArray *all;
  GArray *outermost;
  CsRow covered_until;
};

CsContextSet *
cs_context_set_new (void)
{
  CsContextSet *self = g_atomic_rc_box_new0 (CsContextSet);

  self->all = g_array_new (FALSE, FALSE, sizeof (CsRow));
  self->outermost = g_array_new (FALSE, FALSE, sizeof (CsRow));
  return self;
}

static GArray *
copy_rows (const CsRow *rows, guint n_rows)
{
  return g_array_append_vals (g_array_sized_new (FALSE, FALSE, sizeof (CsRow), n_rows), rows,
                              n_rows);
}

CsContextSet *
cs_context_set_new_from_rows (const CsRow *all,
                              guint n_all,
                              const CsRow *outermost,
                              guint n_outermost)
{
  CsContextSet *self = g_atomic_rc_box_new0 (CsContextSet);

  self->all = copy_rows (all, n_all);
  self->outermost =
    n_outermost < n_all ? copy_rows (outermost, n_outermost) : g_array_ref (self->all);
  return self;
}

CsContextSet *
cs_context_set_new_for_functions (const CsTree *tree, const CsGlob *glob)
{
  const guint n_procedures = cs_symbols_get_n_procedures (tree->symbols);
  g_autofree gboolean *matches = g_new (gboolean, n_procedures);
  CsContextSet *self = cs_context_set_new ();

  for (CsProcedureId id = 0; id < n_procedures; id++)
    matches[id] = cs_glob_matches (
      glob,
      cs_symbols_get_string (tree->symbols, cs_symbols_get_procedure (tree->symbols, id)->name));

  for (CsRow row = 0; row < tree->n_rows; row++)
    if (cs_kind_is_frame (tree->kind[row]) && matches[tree->procedure[row]])
      cs_context_set_add (self, tree, row);
  return self;
}

CsContextSet *
cs_context_set_ref (CsContextSet *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_set (gpointer data)
{
  CsContextSet *self = data;

  g_array_unref (self->all);
  g_array_unref (self->outermost);
}

void
cs_context_set_unref (CsContextSet *self)
{
  g_atomic_rc_box_release_full (self, clear_set);
}

gboolean
cs_context_set_contains (const CsContextSet *self, CsRow row)
{
  return g_array_binary_search (self->all, &row, cs_row_compare, NULL);
}

void
cs_context_set_add (CsContextSet *self, const CsTree *tree, CsRow row)
{
  g_array_append_val (self->all, row);
  if (row >= self->covered_until)
    {
      g_array_append_val (self->outermost, row);
      self->covered_until = tree->end[row];
    }
}

const GArray *
cs_context_set_get_rows (const CsContextSet *self, CsCost cost)
{
  return cost == CS_COST_INCLUSIVE ? self->outermost : self->all;
}
