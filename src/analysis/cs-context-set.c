#include "analysis/cs-context-set.h"

/* Sorting a row costs about as much as looking at so many marks. */
#define MARKS_PER_SORTED_ROW 100

struct _CsContextSet
{
  GArray *all;
  GArray *outermost; /* the same array, unless some member lies inside another */
};

static GArray *
new_rows (guint capacity)
{
  return g_array_sized_new (FALSE, FALSE, sizeof (CsRow), capacity);
}

static CsContextSet *
take_rows (const CsTree *tree, GArray *all)
{
  CsContextSet *self = g_atomic_rc_box_new (CsContextSet);
  GArray *outermost = NULL;
  CsRow covered_until = 0;
  guint n_outermost = 0;

  for (guint i = 0; i < all->len; i++)
    {
      const CsRow row = g_array_index (all, CsRow, i);

      if (row >= covered_until)
        {
          covered_until = tree->end[row];
          if (outermost != NULL)
            g_array_index (outermost, CsRow, n_outermost) = row;
          n_outermost++;
        }
      else if (outermost == NULL)
        outermost = g_array_copy (all);
    }

  self->all = all;
  self->outermost =
    outermost != NULL ? g_array_set_size (outermost, n_outermost) : g_array_ref (all);
  return self;
}

CsContextSet *
cs_context_set_new (const CsTree *tree, const CsRow *rows, guint n_rows)
{
  return take_rows (tree, g_array_append_vals (new_rows (n_rows), rows, n_rows));
}

CsContextSet *
cs_context_set_new_for_functions (const CsTree *tree, const CsGlob *glob)
{
  const guint n_procedures = cs_symbols_get_n_procedures (tree->symbols);
  g_autofree gboolean *matches = g_new (gboolean, n_procedures);
  GArray *rows = new_rows (0);

  for (CsProcedureId id = 0; id < n_procedures; id++)
    matches[id] = cs_glob_matches (
      glob,
      cs_symbols_get_string (tree->symbols, cs_symbols_get_procedure (tree->symbols, id)->name));

  for (CsRow row = 0; row < tree->n_rows; row++)
    if (cs_kind_is_frame (tree->kind[row]) && matches[tree->procedure[row]])
      g_array_append_val (rows, row);
  return take_rows (tree, rows);
}

/* Sorts @rows, and keeps one of each. */
static void
make_distinct (GArray *rows, guint32 n_tree_rows)
{
  g_autofree guint8 *is_member = NULL;
  CsRow *items = (gpointer) rows->data;
  guint n_distinct = 0;

  if (rows->len < n_tree_rows / MARKS_PER_SORTED_ROW)
    {
      g_array_sort (rows, cs_row_compare);
      for (guint i = 0; i < rows->len; i++)
        if (i == 0 || items[i] != items[n_distinct - 1])
          items[n_distinct++] = items[i];
    }
  else
    {
      is_member = g_new0 (guint8, n_tree_rows);
      for (guint i = 0; i < rows->len; i++)
        is_member[items[i]] = TRUE;
      for (CsRow row = 0; row < n_tree_rows && n_distinct < rows->len; row++)
        {
          items[n_distinct] = row;
          n_distinct += is_member[row];
        }
    }
  g_array_set_size (rows, n_distinct);
}

CsContextSet *
cs_context_set_new_union (const CsTree *tree, const GPtrArray *sets)
{
  GArray *rows = new_rows (0);

  for (guint i = 0; i < sets->len; i++)
    {
      const CsContextSet *set = g_ptr_array_index (sets, i);

      g_array_append_vals (rows, set->all->data, set->all->len);
    }

  make_distinct (rows, tree->n_rows);
  return take_rows (tree, rows);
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

const GArray *
cs_context_set_get_rows (const CsContextSet *self, CsCost cost)
{
  return cost == CS_COST_INCLUSIVE ? self->outermost : self->all;
}

double
cs_context_set_add_up (const CsContextSet *self, CsCost cost, const double *values)
{
  const GArray *rows = cs_context_set_get_rows (self, cost);
  double sum = 0;

  for (guint i = 0; i < rows->len; i++)
    sum += values[g_array_index (rows, CsRow, i)];
  return sum;
}

/* Growing thousands of arrays by turns would be slow, so their members are counted first. */
GPtrArray *
cs_group_contexts (const CsTree *tree, const GArray *rows, const guint32 *groups, guint n_groups)
{
  const guint n_rows = rows != NULL ? rows->len : tree->n_rows;
  GPtrArray *sets = g_ptr_array_new_full (n_groups, (GDestroyNotify) cs_context_set_unref);
  g_autofree guint *counts = g_new0 (guint, n_groups + 1);
  g_autofree GArray **members = g_new (GArray *, n_groups + 1);
  g_autofree CsRow **next = g_new (CsRow *, n_groups + 1);
  CsRow left_out;

  for (guint i = 0; i < n_rows; i++)
    counts[groups[i]]++;
  for (guint group = 1; group <= n_groups; group++)
    {
      members[group] = g_array_set_size (new_rows (counts[group]), counts[group]);
      next[group] = (gpointer) members[group]->data;
    }

  /* Which rows are in no group is unpredictable, so they go to a dummy and cost no branch. */
  next[0] = &left_out;
  for (guint i = 0; i < n_rows; i++)
    {
      *next[groups[i]] = rows != NULL ? g_array_index (rows, CsRow, i) : i;
      next[groups[i]] += groups[i] != 0;
    }
  for (guint group = 1; group <= n_groups; group++)
    g_ptr_array_add (sets, take_rows (tree, members[group]));
  return sets;
}
