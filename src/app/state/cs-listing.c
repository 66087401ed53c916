#include "app/state/cs-listing.h"

#define LEAST_NOTABLE_WEIGHT 0.01

typedef struct
{
  CsListing *listing;
  const CsOutline *outline;
  GHashTable *kept; /* that row and its ancestors */
  GArray *stack;    /* of the entries still to list, the next on top */
  gint64 budget;
  CsRow head; /* of the chain that is being followed */
} Lister;

CsOutline
cs_outline_copy (const CsOutline *self)
{
  CsOutline copy = *self;

  g_object_ref (copy.source);
  g_object_ref (copy.view);
  if (copy.found != NULL)
    g_array_ref (copy.found);
  copy.marks = g_array_copy (self->marks);
  return copy;
}

void
cs_outline_clear (CsOutline *self)
{
  g_clear_object (&self->source);
  g_clear_object (&self->view);
  g_clear_pointer (&self->marks, g_array_unref);
  g_clear_pointer (&self->found, g_array_unref);
}

static guint8
get_flags (const GArray *flags, CsRow row)
{
  return flags != NULL && row < flags->len ? g_array_index (flags, guint8, row) : 0;
}

gboolean
cs_outline_has_mark (const CsOutline *self, CsRow row, CsMark mark)
{
  return (get_flags (self->marks, row) & mark) != 0;
}

static gboolean
is_small (const CsOutline *outline, CsRow row)
{
  const CsMetric *weight =
    cs_view_source_describe_kind (outline->source, cs_view_get_query (outline->view)->kind).weight;

  return weight != NULL ? cs_view_get_value (outline->view, row, weight) < LEAST_NOTABLE_WEIGHT
                        : cs_view_is_row_small (outline->view, row, outline->top);
}

gboolean
cs_outline_is_expanded (const CsOutline *self, CsRow row)
{
  if (cs_row_is_fold (row) || !cs_view_has_children (self->view, row)
      || cs_outline_has_mark (self, row, CS_MARK_COLLAPSED))
    return FALSE;
  if (cs_outline_has_mark (self, row, CS_MARK_EXPANDED)
      || (get_flags (self->found, row) & CS_FOUND_BELOW))
    return TRUE;

  /* All the callers of all functions can be a hundred times the rows of the tree. */
  return cs_outline_has_mark (self, CS_ROOT_ROW, CS_MARK_ALL_EXPANDED)
         && ((!self->folds_small_rows && cs_view_get_query (self->view)->kind != CS_VIEW_BOTTOM_UP)
             || !is_small (self, row));
}

static gboolean
leads_to_kept (const Lister *self, CsRow row)
{
  return g_hash_table_contains (self->kept, GUINT_TO_POINTER (row));
}

static void
keep_found_rows (const Lister *self, GArray *rows)
{
  guint n_kept = 0;

  for (guint i = 0; i < rows->len; i++)
    {
      const CsRow row = g_array_index (rows, CsRow, i);

      if (get_flags (self->outline->found, row) != 0 || leads_to_kept (self, row))
        g_array_index (rows, CsRow, n_kept++) = row;
    }
  g_array_set_size (rows, n_kept);
}

/* Takes the small ones out of @rows, and gives their fold or NULL. If all are small they stay, so
 * that no row opens onto nothing but a fold. */
static CsFold *
fold_small_rows (const Lister *self, GArray *rows)
{
  g_autoptr (GArray) small = g_array_new (FALSE, FALSE, sizeof (CsRow));
  gboolean has_large = FALSE;
  guint n_kept = 0;

  for (guint i = 0; i < rows->len && !has_large; i++)
    has_large = !is_small (self->outline, g_array_index (rows, CsRow, i));
  if (!has_large)
    return NULL;

  for (guint i = 0; i < rows->len; i++)
    {
      const CsRow row = g_array_index (rows, CsRow, i);

      if (!is_small (self->outline, row) || leads_to_kept (self, row))
        g_array_index (rows, CsRow, n_kept++) = row;
      else
        g_array_append_val (small, row);
    }
  g_array_set_size (rows, n_kept);
  if (small->len > 1)
    return cs_fold_new (self->outline->view, small);

  /* A fold would take as much room as its one row. */
  g_array_append_vals (rows, small->data, small->len);
  return NULL;
}

/* The first level is there already, but folding it goes through the whole tree. */
static guint
count_contexts_to_visit (const CsOutline *outline, CsRow row)
{
  g_autoptr (CsContextSet) contexts = cs_view_list_contexts (outline->view, row);

  if (row == CS_ROOT_ROW && outline->folds_small_rows
      && cs_view_get_query (outline->view)->kind != CS_VIEW_TOP_DOWN)
    return cs_experiment_get_tree (cs_view_get_experiment (outline->view))->n_rows;
  return cs_context_set_get_rows (contexts, CS_COST_EXCLUSIVE)->len;
}

/* Takes @fold. */
static void
push_fold (Lister *self, CsEntry parent, CsFold *fold)
{
  const CsEntry entry = { parent.row | CS_FOLD_BIT, parent.depth + 1 };

  g_hash_table_insert (self->listing->folds, GUINT_TO_POINTER (entry.row), fold);
  g_array_append_val (self->stack, entry);
}

/* Whether the way to the kept row, or to a match, leaves the chain at @row. */
static gboolean
has_requested_branch (const Lister *self, CsRow row)
{
  const CsOutline *outline = self->outline;
  g_autoptr (GArray) children = cs_view_list_children (outline->view, row);

  for (guint i = 0; i < children->len; i++)
    {
      const CsRow child = g_array_index (children, CsRow, i);

      if ((leads_to_kept (self, child) || get_flags (outline->found, child) != 0)
          && cs_view_is_row_small (outline->view, child, self->head))
        return TRUE;
    }
  return FALSE;
}

static gboolean
ends_chain (CsRow row, gpointer user_data)
{
  Lister *self = user_data;

  return --self->budget < 0 || row == self->outline->kept
         || (get_flags (self->outline->found, row) & CS_FOUND_HERE)
         || has_requested_branch (self, row);
}

static gboolean
push_chain (Lister *self, CsEntry head)
{
  const CsOutline *outline = self->outline;
  CsChain chain;

  if (!outline->folds_chains || cs_outline_has_mark (outline, head.row, CS_MARK_UNCHAINED))
    return FALSE;

  self->head = head.row;
  chain = cs_view_find_chain (outline->view, head.row, ends_chain, self);
  if (chain.length == 0 || has_requested_branch (self, head.row))
    return FALSE;

  g_array_append_vals (self->stack, &(CsEntry){ chain.end, head.depth + 2 }, 1);
  push_fold (self, head, cs_fold_new_for_chain (outline->view, head.row, &chain));
  return TRUE;
}

static void
push_children (Lister *self, CsEntry parent)
{
  const CsOutline *outline = self->outline;
  g_autoptr (GArray) children = NULL;
  g_autoptr (CsFold) fold = NULL;

  if (!cs_outline_is_expanded (outline, parent.row))
    return;

  self->budget -= count_contexts_to_visit (outline, parent.row);
  if (self->budget < 0)
    return;
  children = cs_view_list_children (outline->view, parent.row);
  self->budget -= children->len;
  if (self->budget < 0 || push_chain (self, parent))
    return;

  if ((get_flags (outline->found, parent.row) & CS_FOUND_BELOW)
      || (outline->found != NULL && outline->found->len == 0))
    keep_found_rows (self, children);
  else if (outline->folds_small_rows
           && !cs_outline_has_mark (outline, parent.row, CS_MARK_UNFOLDED))
    fold = fold_small_rows (self, children);
  if (fold != NULL)
    push_fold (self, parent, g_steal_pointer (&fold));

  cs_view_sort_rows (outline->view, children, children->len, &outline->order);
  for (guint i = children->len; i > 0; i--)
    g_array_append_vals (self->stack,
                         &(CsEntry){ g_array_index (children, CsRow, i - 1), parent.depth + 1 }, 1);
}

static gboolean
append_subtree (CsListing *self, CsEntry top, gint64 budget)
{
  const CsOutline *outline = &self->outline;
  g_autoptr (GHashTable) kept = g_hash_table_new (NULL, NULL);
  g_autoptr (GArray) stack = g_array_new (FALSE, FALSE, sizeof (CsEntry));
  Lister lister = { self, outline, kept, stack, budget };

  for (CsRow row = outline->kept; row != CS_NO_ROW && --lister.budget >= 0;
       row = cs_view_get_parent (outline->view, row))
    g_hash_table_add (kept, GUINT_TO_POINTER (row));

  for (g_array_append_val (stack, top); stack->len > 0;)
    {
      const CsEntry entry = g_array_index (stack, CsEntry, stack->len - 1);

      g_array_set_size (stack, stack->len - 1);
      g_array_append_val (self->entries, entry);
      push_children (&lister, entry);
      if (lister.budget < 0)
        return FALSE;
    }
  return TRUE;
}

static void
copy_fold_cb (gpointer number, gpointer fold, gpointer folds)
{
  g_hash_table_insert (folds, number, cs_fold_ref (fold));
}

CsListing *
cs_listing_new (const CsOutline *outline, const CsListing *base, CsRow toggled, gint64 budget)
{
  g_autoptr (CsListing) self = g_atomic_rc_box_new (CsListing);
  const CsEntry *before;
  guint position;
  guint end;

  *self = (CsListing){
    cs_outline_copy (outline),
    g_array_new (FALSE, FALSE, sizeof (CsEntry)),
    g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) cs_fold_unref),
    toggled != CS_NO_ROW,
  };

  /* A row that is not listed may lie in a fold. */
  if (base == NULL || (toggled != CS_NO_ROW && cs_listing_find (base, toggled) == CS_NO_POSITION))
    return append_subtree (self, (CsEntry){ outline->top, 0 }, budget) ? g_steal_pointer (&self)
                                                                       : NULL;

  before = (const CsEntry *) base->entries->data;
  position = cs_listing_find (base, toggled);
  g_hash_table_foreach (base->folds, copy_fold_cb, self->folds);
  g_array_append_vals (self->entries, before, MIN (position, base->entries->len));
  if (position == CS_NO_POSITION)
    return g_steal_pointer (&self);
  if (!append_subtree (self, before[position], budget))
    return NULL;

  end = position + 1;
  while (end < base->entries->len && before[end].depth > before[position].depth)
    end++;
  g_array_append_vals (self->entries, before + end, base->entries->len - end);
  return g_steal_pointer (&self);
}

CsListing *
cs_listing_ref (CsListing *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_listing (gpointer data)
{
  CsListing *self = data;

  cs_outline_clear (&self->outline);
  g_array_unref (self->entries);
  g_hash_table_unref (self->folds);
}

void
cs_listing_unref (CsListing *self)
{
  g_atomic_rc_box_release_full (self, clear_listing);
}

guint
cs_listing_find (const CsListing *self, CsRow row)
{
  for (guint position = 0; position < self->entries->len; position++)
    if (cs_listing_get (self, position).row == row)
      return position;
  return CS_NO_POSITION;
}

guint
cs_listing_find_parent (const CsListing *self, guint position)
{
  const guint32 depth = cs_listing_get (self, position).depth;

  while (position > 0 && cs_listing_get (self, position).depth >= depth)
    position--;
  return position;
}

const CsFold *
cs_listing_get_fold (const CsListing *self, CsRow row)
{
  return g_hash_table_lookup (self->folds, GUINT_TO_POINTER (row));
}

gboolean
cs_listing_is_expandable (const CsListing *self, CsRow row)
{
  return cs_row_is_fold (row) || cs_view_has_children (self->outline.view, row);
}

double
cs_listing_get_value (const CsListing *self, CsRow row, const CsMetric *metric)
{
  return cs_row_is_fold (row) ? cs_fold_get_value (cs_listing_get_fold (self, row), metric)
                              : cs_view_get_value (self->outline.view, row, metric);
}

double
cs_listing_find_extent (const CsListing *self, const CsMetric *metric)
{
  double extent = 0;

  for (guint i = 0; i < self->entries->len; i++)
    extent =
      fmax (extent, fabs (cs_listing_get_value (self, cs_listing_get (self, i).row, metric)));
  return extent;
}
