#include "app/timeline/cs-procedure-list.h"

#include "app/widgets/cs-pane.h"
#include "app/widgets/cs-slot-list.h"

#define N_VISIBLE_ROWS 20

struct _CsProcedureList
{
  AdwBin parent_instance;

  GtkWidget *list;
  GtkSingleSelection *selection;

  CsSlotList *places;
  guint n_entries;
  GPtrArray *bound; /* of GtkListItem */
  CsProcedureFunc func;
  gpointer owner;
  gboolean is_updating;
  guint scroll_tick;
};

G_DEFINE_FINAL_TYPE (CsProcedureList, cs_procedure_list, ADW_TYPE_BIN)

static void
fill (CsProcedureList *self, GtkListItem *item)
{
  self->func (self->owner, gtk_list_item_get_position (item),
              CS_PROCEDURE_ROW (gtk_list_item_get_child (item)));
}

static void
selection_changed_cb (CsProcedureList *self)
{
  const guint position = cs_procedure_list_get_selected (self);

  if (!self->is_updating && position != GTK_INVALID_LIST_POSITION)
    g_signal_emit_by_name (self, "chosen", position);
}

/* A click on the selected row changes no selection, but is a choice all the same. */
static void
row_pressed_cb (GtkGestureClick *click, int n_presses, double x, double y, GtkListItem *item)
{
  GtkWidget *list =
    gtk_widget_get_ancestor (gtk_list_item_get_child (item), CS_TYPE_PROCEDURE_LIST);

  if (gtk_list_item_get_selected (item))
    selection_changed_cb (CS_PROCEDURE_LIST (list));
}

static void
set_up_cb (CsProcedureList *self, GtkListItem *item)
{
  GtkWidget *row = g_object_new (CS_TYPE_PROCEDURE_ROW, NULL);
  GtkGesture *click = gtk_gesture_click_new ();

  g_signal_connect_object (click, "pressed", G_CALLBACK (row_pressed_cb), item, G_CONNECT_DEFAULT);
  gtk_widget_add_controller (row, GTK_EVENT_CONTROLLER (click));
  gtk_list_item_set_child (item, row);
}

static void
bind_cb (CsProcedureList *self, GtkListItem *item)
{
  g_ptr_array_add (self->bound, item);
  fill (self, item);
}

static void
unbind_cb (CsProcedureList *self, GtkListItem *item)
{
  g_ptr_array_remove_fast (self->bound, item);
}

static void
activate_cb (CsProcedureList *self, guint position)
{
  gtk_single_selection_set_selected (self->selection, position);
  g_signal_emit_by_name (self, "activated", position);
}

/* Tab enters at the selected row, and leaves without passing through the others. */
static gboolean
cs_procedure_list_focus (GtkWidget *widget, GtkDirectionType direction)
{
  const CsProcedureList *self = CS_PROCEDURE_LIST (widget);
  const gboolean is_tab = direction == GTK_DIR_TAB_FORWARD || direction == GTK_DIR_TAB_BACKWARD;

  if (is_tab && gtk_widget_get_focus_child (widget) != NULL)
    return FALSE;

  for (guint i = 0; is_tab && i < self->bound->len; i++)
    {
      GtkListItem *item = g_ptr_array_index (self->bound, i);

      if (gtk_list_item_get_selected (item))
        return gtk_widget_grab_focus (gtk_widget_get_parent (gtk_list_item_get_child (item)));
    }
  return GTK_WIDGET_CLASS (cs_procedure_list_parent_class)->focus (widget, direction);
}

static void
cs_procedure_list_finalize (GObject *object)
{
  CsProcedureList *self = CS_PROCEDURE_LIST (object);

  g_object_unref (self->places);
  g_ptr_array_unref (self->bound);

  G_OBJECT_CLASS (cs_procedure_list_parent_class)->finalize (object);
}

static void
cs_procedure_list_class_init (CsProcedureListClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = cs_procedure_list_finalize;
  widget_class->focus = cs_procedure_list_focus;

  cs_class_add_signal (klass, "chosen", G_TYPE_UINT);
  cs_class_add_signal (klass, "activated", G_TYPE_UINT);

  gtk_widget_class_set_css_name (widget_class, "procedurelist");
  cs_class_set_template (klass, "timeline/cs-procedure-list.ui");
  gtk_widget_class_bind_template_child (widget_class, CsProcedureList, list);
  gtk_widget_class_bind_template_child (widget_class, CsProcedureList, selection);
  gtk_widget_class_bind_template_callback (widget_class, activate_cb);
  gtk_widget_class_bind_template_callback (widget_class, bind_cb);
  gtk_widget_class_bind_template_callback (widget_class, selection_changed_cb);
  gtk_widget_class_bind_template_callback (widget_class, set_up_cb);
  gtk_widget_class_bind_template_callback (widget_class, unbind_cb);
}

static void
cs_procedure_list_init (CsProcedureList *self)
{
  self->places = g_object_new (CS_TYPE_SLOT_LIST, NULL);
  self->bound = g_ptr_array_new ();
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_single_selection_set_model (self->selection, G_LIST_MODEL (self->places));
}

void
cs_procedure_list_set_func (CsProcedureList *self, CsProcedureFunc func, gpointer owner)
{
  self->func = func;
  self->owner = owner;
}

void
cs_procedure_list_set_label (CsProcedureList *self, const char *label)
{
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->list), GTK_ACCESSIBLE_PROPERTY_LABEL, label,
                                  -1);
}

void
cs_procedure_list_refill (CsProcedureList *self, guint n_entries)
{
  const guint n_before = g_list_model_get_n_items (G_LIST_MODEL (self->places));
  const guint n_kept = MIN (n_before, n_entries);

  self->is_updating = TRUE;
  self->n_entries = n_entries;
  cs_slot_list_grow (self->places, n_entries, N_VISIBLE_ROWS);
  self->is_updating = FALSE;

  for (guint i = 0; i < self->bound->len; i++)
    if (gtk_list_item_get_position (g_ptr_array_index (self->bound, i)) < n_kept)
      fill (self, g_ptr_array_index (self->bound, i));
}

guint
cs_procedure_list_get_selected (const CsProcedureList *self)
{
  return gtk_single_selection_get_selected (self->selection);
}

/* New rows have no height before their first layout, so the list could not yet scroll to one. */
static gboolean
scroll_tick_cb (GtkWidget *widget, GdkFrameClock *clock, gpointer user_data)
{
  CsProcedureList *self = CS_PROCEDURE_LIST (widget);
  const guint position = cs_procedure_list_get_selected (self);

  if (gtk_widget_get_mapped (widget) && gtk_widget_get_height (self->list) == 0)
    return G_SOURCE_CONTINUE;

  if (position != GTK_INVALID_LIST_POSITION)
    gtk_widget_activate_action (self->list, "list.scroll-to-item", "u", position);
  self->scroll_tick = 0;
  return G_SOURCE_REMOVE;
}

void
cs_procedure_list_select (CsProcedureList *self, guint position)
{
  self->is_updating = TRUE;
  if (position != GTK_INVALID_LIST_POSITION)
    cs_slot_list_grow (self->places, self->n_entries, position + N_VISIBLE_ROWS);
  gtk_single_selection_set_selected (self->selection, position);
  self->is_updating = FALSE;
  if (self->scroll_tick == 0)
    self->scroll_tick =
      gtk_widget_add_tick_callback (GTK_WIDGET (self), scroll_tick_cb, NULL, NULL);
}
