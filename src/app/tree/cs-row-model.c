#include "app/tree/cs-row-model.h"

#define LEAST_NOTABLE_SHARE 0.01

typedef struct
{
  CsRow row;
  guint32 depth;
} Entry;

/* What was expanded and hot in a kind of view when it was left. */
typedef struct
{
  CsView *view;
  GtkBitset *expanded;
  GtkBitset *hot;
} Marks;

struct _CsRowModel
{
  GObject parent_instance;

  CsView *view;
  CsOrder order;
  GArray *entries;
  GtkBitset *expanded;
  GtkBitset *hot;
  Marks left[CS_N_VIEW_KINDS];
  GHashTable *items;   /* the living CsRowItem of each row, which widgets know by its address */
  GHashTable *extents; /* a double for each CsMetric that was asked about since the rows changed */

  CsComparison *comparison;
  gboolean shows_small_rows;
  GtkBitset *kept;     /* listed however small they are */
  GtkBitset *unfolded; /* all their children are listed */
  GHashTable *folds;   /* the latest CsFold of each number */
};

static guint marks_changed_signal;
static guint rows_replaced_signal;
static guint values_changed_signal;

static void list_model_init (GListModelInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (CsRowModel,
                               cs_row_model,
                               G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, list_model_init))

static const Entry *
get_entry (const CsRowModel *self, guint position)
{
  return &g_array_index (self->entries, Entry, position);
}

static void
item_disposed_cb (gpointer user_data, GObject *item)
{
  g_autoptr (GHashTable) items = user_data;

  g_hash_table_remove (items, GUINT_TO_POINTER (cs_row_item_get_row (CS_ROW_ITEM (item))));
}

static gpointer
cs_row_model_get_item (GListModel *model, guint position)
{
  CsRowModel *self = CS_ROW_MODEL (model);
  const Entry *entry;
  CsRowItem *item;

  if (position >= self->entries->len)
    return NULL;

  entry = get_entry (self, position);
  item = g_hash_table_lookup (self->items, GUINT_TO_POINTER (entry->row));
  if (item != NULL)
    return g_object_ref (item);

  item = cs_row_item_new (entry->row, entry->depth);
  g_hash_table_insert (self->items, GUINT_TO_POINTER (entry->row), item);
  g_object_weak_ref (G_OBJECT (item), item_disposed_cb, g_hash_table_ref (self->items));
  return item;
}

static GType
cs_row_model_get_item_type (GListModel *model)
{
  return CS_TYPE_ROW_ITEM;
}

static guint
cs_row_model_get_n_items (GListModel *model)
{
  return CS_ROW_MODEL (model)->entries->len;
}

static void
list_model_init (GListModelInterface *iface)
{
  iface->get_item = cs_row_model_get_item;
  iface->get_item_type = cs_row_model_get_item_type;
  iface->get_n_items = cs_row_model_get_n_items;
}

static void
clear_marks (Marks *marks)
{
  g_clear_object (&marks->view);
  g_clear_pointer (&marks->expanded, gtk_bitset_unref);
  g_clear_pointer (&marks->hot, gtk_bitset_unref);
}

static void
cs_row_model_finalize (GObject *object)
{
  CsRowModel *self = CS_ROW_MODEL (object);

  g_clear_object (&self->view);
  g_clear_pointer (&self->entries, g_array_unref);
  g_clear_pointer (&self->expanded, gtk_bitset_unref);
  g_clear_pointer (&self->hot, gtk_bitset_unref);
  g_clear_pointer (&self->items, g_hash_table_unref);
  g_clear_pointer (&self->extents, g_hash_table_unref);
  g_clear_object (&self->comparison);
  g_clear_pointer (&self->kept, gtk_bitset_unref);
  g_clear_pointer (&self->unfolded, gtk_bitset_unref);
  g_clear_pointer (&self->folds, g_hash_table_unref);
  for (gsize i = 0; i < G_N_ELEMENTS (self->left); i++)
    clear_marks (&self->left[i]);

  G_OBJECT_CLASS (cs_row_model_parent_class)->finalize (object);
}

static void
cs_row_model_class_init (CsRowModelClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cs_row_model_finalize;

  marks_changed_signal = g_signal_new ("marks-changed", CS_TYPE_ROW_MODEL, G_SIGNAL_RUN_LAST, 0,
                                       NULL, NULL, NULL, G_TYPE_NONE, 0);
  rows_replaced_signal = g_signal_new ("rows-replaced", CS_TYPE_ROW_MODEL, G_SIGNAL_RUN_LAST, 0,
                                       NULL, NULL, NULL, G_TYPE_NONE, 0);
  values_changed_signal = g_signal_new ("values-changed", CS_TYPE_ROW_MODEL, G_SIGNAL_RUN_LAST, 0,
                                        NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
cs_row_model_init (CsRowModel *self)
{
  const Entry root = { CS_ROOT_ROW, 0 };

  self->entries = g_array_new (FALSE, FALSE, sizeof (Entry));
  self->expanded = gtk_bitset_new_empty ();
  self->hot = gtk_bitset_new_empty ();
  self->items = g_hash_table_new (NULL, NULL);
  self->extents = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  self->kept = gtk_bitset_new_empty ();
  self->unfolded = gtk_bitset_new_empty ();
  self->folds = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) cs_fold_free);
  g_array_append_val (self->entries, root);
}

CsRowModel *
cs_row_model_new (CsView *view, const CsOrder *order)
{
  CsRowModel *self = g_object_new (CS_TYPE_ROW_MODEL, NULL);

  self->view = g_object_ref (view);
  self->order = *order;
  return self;
}

CsView *
cs_row_model_get_view (const CsRowModel *self)
{
  return self->view;
}

CsView *
cs_row_model_get_forerunner (const CsRowModel *self, const CsView *view)
{
  const CsViewKind kind = cs_view_get_query (view)->kind;

  return kind == cs_view_get_query (self->view)->kind || cs_view_has_same_rows (self->view, view)
           ? self->view
           : self->left[kind].view;
}

CsRow
cs_row_model_get_row (const CsRowModel *self, guint position)
{
  return get_entry (self, position)->row;
}

guint
cs_row_model_get_depth (const CsRowModel *self, guint position)
{
  return get_entry (self, position)->depth;
}

guint
cs_row_model_find (const CsRowModel *self, CsRow row)
{
  for (guint position = 0; position < self->entries->len; position++)
    if (get_entry (self, position)->row == row)
      return position;
  return GTK_INVALID_LIST_POSITION;
}

gboolean
cs_row_model_is_expanded (const CsRowModel *self, CsRow row)
{
  return gtk_bitset_contains (self->expanded, row) && cs_view_has_children (self->view, row);
}

static gboolean
is_small (const CsRowModel *self, CsRow row)
{
  const CsCost cost = cs_view_get_query (self->view)->kind == CS_VIEW_BOTTOM_UP ? CS_COST_EXCLUSIVE
                                                                                : CS_COST_INCLUSIVE;

  return cs_view_get_value (self->view, row,
                            cs_comparison_get_metric (self->comparison, CS_COMPARED_WEIGHT, cost))
         < LEAST_NOTABLE_SHARE;
}

/* Takes the small ones out of @rows, and gives their fold or NULL. If all are small they stay, so
 * that no row opens onto nothing but a fold. */
static CsFold *
fold_small_rows (const CsRowModel *self, GArray *rows)
{
  g_autoptr (GArray) small = g_array_new (FALSE, FALSE, sizeof (CsRow));
  gboolean has_large = FALSE;
  guint n_kept = 0;

  for (guint i = 0; i < rows->len && !has_large; i++)
    has_large = !is_small (self, g_array_index (rows, CsRow, i));
  if (!has_large)
    return NULL;

  for (guint i = 0; i < rows->len; i++)
    {
      const CsRow row = g_array_index (rows, CsRow, i);

      if (!is_small (self, row) || gtk_bitset_contains (self->kept, row))
        g_array_index (rows, CsRow, n_kept++) = row;
      else
        g_array_append_val (small, row);
    }
  g_array_set_size (rows, n_kept);
  return small->len > 0 ? cs_fold_new (self->view, small) : NULL;
}

/* The first child ends up on top of @stack. */
static void
push_shown_children (const CsRowModel *self, Entry parent, GArray *stack)
{
  g_autoptr (GArray) children = NULL;
  g_autoptr (CsFold) fold = NULL;

  if (!cs_row_model_is_expanded (self, parent.row))
    return;

  children = cs_view_list_children (self->view, parent.row);
  if (self->comparison != NULL && !self->shows_small_rows
      && !gtk_bitset_contains (self->unfolded, parent.row))
    fold = fold_small_rows (self, children);
  if (fold != NULL && cs_fold_has_cost (fold))
    {
      const Entry last = { parent.row | CS_FOLD_BIT, parent.depth + 1 };

      g_hash_table_insert (self->folds, GUINT_TO_POINTER (last.row), g_steal_pointer (&fold));
      g_array_append_val (stack, last);
    }

  cs_view_sort_rows (self->view, children, children->len, &self->order);
  for (guint i = children->len; i > 0; i--)
    {
      const Entry child = { g_array_index (children, CsRow, i - 1), parent.depth + 1 };

      g_array_append_val (stack, child);
    }
}

static GArray *
list_shown_descendants (const CsRowModel *self, Entry top)
{
  GArray *entries = g_array_new (FALSE, FALSE, sizeof (Entry));
  g_autoptr (GArray) stack = g_array_new (FALSE, FALSE, sizeof (Entry));

  push_shown_children (self, top, stack);
  while (stack->len > 0)
    {
      const Entry entry = g_array_index (stack, Entry, stack->len - 1);

      g_array_set_size (stack, stack->len - 1);
      g_array_append_val (entries, entry);
      push_shown_children (self, entry, stack);
    }
  return entries;
}

/* Brings the entries below @position up to date. Those at the start that stay as they are are not
 * announced, since GTK searches all announced items for the ones that it holds. */
static void
relist_descendants (CsRowModel *self, guint position)
{
  const Entry top = *get_entry (self, position);
  g_autoptr (GArray) fresh = list_shown_descendants (self, top);
  guint start = position + 1;
  guint end = start;
  guint n_kept = 0;

  while (end < self->entries->len && get_entry (self, end)->depth > top.depth)
    end++;
  for (; start < end && n_kept < fresh->len; start++, n_kept++)
    if (get_entry (self, start)->row != g_array_index (fresh, Entry, n_kept).row)
      break;

  g_hash_table_remove_all (self->extents);
  g_array_remove_range (self->entries, start, end - start);
  if (n_kept < fresh->len)
    g_array_insert_vals (self->entries, start, &g_array_index (fresh, Entry, n_kept),
                         fresh->len - n_kept);
  if (start < end || n_kept < fresh->len)
    g_list_model_items_changed (G_LIST_MODEL (self), start, end - start, fresh->len - n_kept);

  /* A fold that stays in its place may have other rows now. */
  if (g_hash_table_size (self->folds) > 0)
    g_signal_emit (self, values_changed_signal, 0);
}

void
cs_row_model_sort (CsRowModel *self, const CsOrder *order)
{
  self->order = *order;
  relist_descendants (self, 0);
}

static void
swap_marks (CsRowModel *self, const CsView *view)
{
  Marks *old = &self->left[cs_view_get_query (self->view)->kind];
  const Marks *known = &self->left[cs_view_get_query (view)->kind];
  gboolean is_valid;

  gtk_bitset_remove_all (self->kept);
  gtk_bitset_remove_all (self->unfolded);
  clear_marks (old);
  *old = (Marks){ g_object_ref (self->view), self->expanded, self->hot };
  is_valid = known->view != NULL && cs_view_has_same_rows (known->view, view);
  self->expanded = is_valid ? gtk_bitset_copy (known->expanded) : gtk_bitset_new_empty ();
  self->hot = is_valid ? gtk_bitset_copy (known->hot) : gtk_bitset_new_empty ();
}

/* No item is used again, since its number or its depth may mean something else now. */
static void
relist_all (CsRowModel *self, CsRow top, CsRow selected)
{
  const Entry entry = { top, 0 };
  const guint n_before = self->entries->len;

  /* Newer GTK keeps cells bound to items that have left the list. */
  g_signal_emit (self, rows_replaced_signal, 0);

  /* Told apart from the additions, so that GTK does not search them for the items that it held. */
  g_array_set_size (self->entries, 0);
  g_list_model_items_changed (G_LIST_MODEL (self), 0, n_before, 0);

  gtk_bitset_add (self->expanded, top);
  for (CsRow row = selected;
       row != top && (row = cs_view_get_parent (self->view, row)) != CS_NO_ROW;)
    gtk_bitset_add (self->expanded, row);
  g_hash_table_remove_all (self->extents);
  g_hash_table_remove_all (self->folds);
  g_hash_table_unref (self->items);
  self->items = g_hash_table_new (NULL, NULL);
  g_array_unref (self->entries);
  self->entries = g_array_prepend_val (list_shown_descendants (self, entry), entry);
  g_list_model_items_changed (G_LIST_MODEL (self), 0, 0, self->entries->len);
}

void
cs_row_model_show (CsRowModel *self, CsView *view, CsRow top, CsRow selected, const CsOrder *order)
{
  const gboolean has_same_rows = cs_view_has_same_rows (self->view, view);
  const gboolean has_same_depths =
    has_same_rows && top == get_entry (self, 0)->row
    && cs_view_get_query (view)->flattening == cs_view_get_query (self->view)->flattening;

  if (!has_same_rows)
    swap_marks (self, view);
  g_set_object (&self->view, view);
  self->order = *order;

  if (!has_same_depths)
    {
      relist_all (self, top, selected);
      return;
    }
  relist_descendants (self, 0);
  g_signal_emit (self, values_changed_signal, 0);
}

static void
announce_toggled (CsRowModel *self, CsRow row)
{
  const guint position = cs_row_model_find (self, row);

  if (position != GTK_INVALID_LIST_POSITION)
    relist_descendants (self, position);
  g_signal_emit (self, marks_changed_signal, 0);
}

void
cs_row_model_expand (CsRowModel *self, CsRow row)
{
  const CsRow above_top = cs_view_get_parent (self->view, get_entry (self, 0)->row);
  CsRow outermost = CS_NO_ROW;

  if (!cs_view_has_children (self->view, row))
    row = cs_view_get_parent (self->view, row);
  for (; row != CS_NO_ROW && row != above_top; row = cs_view_get_parent (self->view, row))
    if (gtk_bitset_add (self->expanded, row))
      outermost = row;

  if (outermost != CS_NO_ROW)
    announce_toggled (self, outermost);
}

void
cs_row_model_collapse (CsRowModel *self, CsRow row)
{
  gtk_bitset_remove (self->unfolded, row);
  if (gtk_bitset_remove (self->expanded, row))
    announce_toggled (self, row);
}

const CsFold *
cs_row_model_get_fold (const CsRowModel *self, CsRow fold)
{
  return g_hash_table_lookup (self->folds, GUINT_TO_POINTER (fold));
}

void
cs_row_model_unfold (CsRowModel *self, CsRow fold)
{
  gtk_bitset_add (self->unfolded, fold & ~CS_FOLD_BIT);
  announce_toggled (self, fold & ~CS_FOLD_BIT);
}

double
cs_row_model_get_value (const CsRowModel *self, CsRow row, const CsMetric *metric)
{
  return cs_row_is_fold (row) ? cs_fold_get_value (cs_row_model_get_fold (self, row), metric)
                              : cs_view_get_value (self->view, row, metric);
}

void
cs_row_model_set_hot_path (CsRowModel *self, const GArray *path)
{
  gtk_bitset_remove_all (self->hot);
  for (guint i = 0; i < path->len; i++)
    gtk_bitset_add (self->hot, g_array_index (path, CsRow, i));
  g_signal_emit (self, marks_changed_signal, 0);
}

void
cs_row_model_close_hot_path (CsRowModel *self, CsRow spared)
{
  for (CsRow row = cs_view_get_parent (self->view, spared); row != CS_NO_ROW;
       row = cs_view_get_parent (self->view, row))
    gtk_bitset_remove (self->hot, row);
  gtk_bitset_remove (self->hot, get_entry (self, 0)->row);
  gtk_bitset_subtract (self->expanded, self->hot);
  gtk_bitset_remove_all (self->hot);

  relist_descendants (self, 0);
  g_signal_emit (self, marks_changed_signal, 0);
}

gboolean
cs_row_model_is_hot (const CsRowModel *self, CsRow row)
{
  return gtk_bitset_contains (self->hot, row);
}

double
cs_row_model_get_extent (CsRowModel *self, const CsMetric *metric)
{
  double *extent = g_hash_table_lookup (self->extents, metric);

  if (extent != NULL)
    return *extent;

  extent = g_new0 (double, 1);
  for (guint position = 0; position < self->entries->len; position++)
    *extent =
      fmax (*extent, fabs (cs_row_model_get_value (self, get_entry (self, position)->row, metric)));
  g_hash_table_insert (self->extents, (gpointer) metric, extent);
  return *extent;
}

void
cs_row_model_set_comparison (CsRowModel *self, CsComparison *comparison)
{
  g_set_object (&self->comparison, comparison);
}

CsComparison *
cs_row_model_get_comparison (const CsRowModel *self)
{
  return self->comparison;
}

void
cs_row_model_show_small_rows (CsRowModel *self, gboolean shows_small_rows)
{
  self->shows_small_rows = shows_small_rows;
  gtk_bitset_remove_all (self->unfolded);
  relist_descendants (self, 0);
}

void
cs_row_model_keep (CsRowModel *self, CsRow row)
{
  if (self->comparison == NULL)
    return;

  gtk_bitset_remove_all (self->kept);
  for (CsRow step = row; step != CS_NO_ROW; step = cs_view_get_parent (self->view, step))
    gtk_bitset_add (self->kept, step);
  if (cs_row_model_find (self, row) == GTK_INVALID_LIST_POSITION)
    relist_descendants (self, 0);
}
