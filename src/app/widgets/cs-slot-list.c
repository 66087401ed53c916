#include "app/widgets/cs-slot-list.h"

#include "app/state/cs-steps.h"

/* GTK makes widgets for this many rows at most, and takes a millisecond for every three. */
#define MOST_WIDGETS 205
#define ROWS_PER_STEP 20
#define ROWS_SHED_PER_STEP 48

struct _CsSlotList
{
  GObject parent_instance;

  guint length;
  guint final_length;
  guint step_source;
  GHashTable *items; /* by position: a GWeakRef to each that was asked for */
};

static void list_model_init (GListModelInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (CsSlotList,
                               cs_slot_list,
                               G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, list_model_init))

static void
free_reference (gpointer reference)
{
  g_weak_ref_clear (reference);
  g_free (reference);
}

static gpointer
get_item (GListModel *model, guint position)
{
  const CsSlotList *self = CS_SLOT_LIST (model);
  GWeakRef *reference = g_hash_table_lookup (self->items, GUINT_TO_POINTER (position));
  GObject *item;

  if (position >= self->length)
    return NULL;
  if (reference == NULL)
    {
      reference = g_new0 (GWeakRef, 1);
      g_hash_table_insert (self->items, GUINT_TO_POINTER (position), reference);
    }
  item = g_weak_ref_get (reference);
  if (item == NULL)
    {
      item = g_object_new (G_TYPE_OBJECT, NULL);
      g_weak_ref_set (reference, item);
    }
  return item;
}

static GType
get_item_type (GListModel *model)
{
  return G_TYPE_OBJECT;
}

static guint
get_n_items (GListModel *model)
{
  return CS_SLOT_LIST (model)->length;
}

static void
list_model_init (GListModelInterface *iface)
{
  iface->get_item = get_item;
  iface->get_item_type = get_item_type;
  iface->get_n_items = get_n_items;
}

static void
cs_slot_list_finalize (GObject *object)
{
  g_clear_handle_id (&CS_SLOT_LIST (object)->step_source, g_source_remove);
  g_hash_table_unref (CS_SLOT_LIST (object)->items);

  G_OBJECT_CLASS (cs_slot_list_parent_class)->finalize (object);
}

static void
cs_slot_list_class_init (CsSlotListClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cs_slot_list_finalize;
}

static void
cs_slot_list_init (CsSlotList *self)
{
  self->items = g_hash_table_new_full (NULL, NULL, NULL, free_reference);
}

static void
resize (CsSlotList *self, guint length)
{
  const guint before = self->length;
  const guint n_kept = MIN (before, length);

  self->length = length;
  if (length != before)
    g_list_model_items_changed (G_LIST_MODEL (self), n_kept, before - n_kept, length - n_kept);
}

static gboolean
is_unused_cb (gpointer position, gpointer reference, gpointer user_data)
{
  g_autoptr (GObject) item = g_weak_ref_get (reference);

  return item == NULL;
}

/* If a removal starts amid rows that have no widgets, GTK 4.8 takes those before it and leaves as
 * many behind, with their old content. It is safe to start at the second of two items in use, of
 * which at most one is held by the selection alone. */
static guint
find_safe_length (CsSlotList *self, guint length)
{
  GHashTableIter iter;
  gpointer key;
  gboolean cuts_any = FALSE;
  guint safe = 0;

  g_hash_table_foreach_remove (self->items, is_unused_cb, NULL);
  g_hash_table_iter_init (&iter, self->items);
  while (g_hash_table_iter_next (&iter, &key, NULL))
    {
      const guint position = GPOINTER_TO_UINT (key);

      cuts_any |= position >= length;
      if (position <= length
          && g_hash_table_contains (self->items, GUINT_TO_POINTER (position - 1)))
        safe = MAX (safe, position);
    }
  return cuts_any ? safe : length;
}

void
cs_slot_list_set_length (CsSlotList *self, guint length)
{
  cs_slot_list_grow (self, length, length);
}

static gboolean
grow_cb (gpointer user_data)
{
  CsSlotList *self = user_data;

  self->step_source = 0;
  cs_slot_list_grow (self, self->final_length, self->length + ROWS_PER_STEP);
  return G_SOURCE_REMOVE;
}

void
cs_slot_list_grow (CsSlotList *self, guint length, guint n_needed)
{
  guint n_first;

  if (length < self->length)
    resize (self, find_safe_length (self, length));
  n_first = MAX (self->length, n_needed);
  self->final_length = length;
  g_clear_handle_id (&self->step_source, g_source_remove);
  if (n_first < MIN (length, MOST_WIDGETS))
    self->step_source = cs_add_paced_steps (grow_cb, self);
  resize (self, self->step_source != 0 ? n_first : length);
}

static void
shed_cb (gpointer user_data)
{
  CsSlotList *self = user_data;

  self->step_source = 0;
  cs_slot_list_approach (self, self->final_length, self->final_length);
}

/* Rows can go in steps only while the widgets begin at the first row. Further down, GTK would
 * make as many new ones. */
void
cs_slot_list_approach (CsSlotList *self, guint length, guint n_needed)
{
  guint n_widgets = 0;

  g_hash_table_foreach_remove (self->items, is_unused_cb, NULL);
  while (n_widgets < self->length
         && g_hash_table_contains (self->items, GUINT_TO_POINTER (n_widgets)))
    n_widgets++;
  if (n_widgets <= length + ROWS_SHED_PER_STEP)
    {
      cs_slot_list_grow (self, length, n_needed);
      return;
    }

  cs_slot_list_set_length (self, n_widgets - ROWS_SHED_PER_STEP);
  self->final_length = length;
  self->step_source = g_timeout_add_once (0, shed_cb, self);
}

gboolean
cs_slot_list_is_changing (const CsSlotList *self)
{
  return self->step_source != 0;
}
