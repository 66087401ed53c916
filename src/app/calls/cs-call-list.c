#include "app/calls/cs-call-list.h"

#include "app/widgets/cs-pane.h"
#include "app/widgets/cs-slot-list.h"

#define N_VISIBLE_ROWS 16

struct _CsCallList
{
  GtkBox parent_instance;

  GtkLabel *title_label;
  GtkLabel *count_label;
  GtkScrolledWindow *scroller;
  GtkWidget *list;
  CsSlotList *slots;

  GPtrArray *items; /* the GtkListItem that are bound */
  CsCallFormat format;
  guint first;
  guint length;
};

G_DEFINE_FINAL_TYPE (CsCallList, cs_call_list, GTK_TYPE_BOX)

static CsCall *
get_call (const CsCallList *self, guint position)
{
  return &g_array_index (self->format.calls->calls, CsCall, self->first + position);
}

static void
fill_item (const CsCallList *self, GtkListItem *item)
{
  const guint position = gtk_list_item_get_position (item);

  if (position < self->length)
    cs_call_row_show (CS_CALL_ROW (gtk_list_item_get_child (item)), get_call (self, position),
                      &self->format);
}

static void
setup_row_cb (CsCallList *self, GtkListItem *item)
{
  gtk_list_item_set_child (item, g_object_new (CS_TYPE_CALL_ROW, NULL));
}

static void
bind_row_cb (CsCallList *self, GtkListItem *item)
{
  g_ptr_array_add (self->items, item);
  fill_item (self, item);
}

static void
unbind_row_cb (CsCallList *self, GtkListItem *item)
{
  g_ptr_array_remove_fast (self->items, item);
}

static void
activated_cb (CsCallList *self, guint position)
{
  g_signal_emit_by_name (self, "activated", get_call (self, position));
}

static gboolean
cs_call_list_grab_focus (GtkWidget *widget)
{
  const CsCallList *self = CS_CALL_LIST (widget);

  for (guint i = 0; i < self->items->len; i++)
    if (gtk_list_item_get_position (self->items->pdata[i]) == 0)
      return gtk_widget_grab_focus (
        gtk_widget_get_parent (gtk_list_item_get_child (self->items->pdata[i])));
  return FALSE;
}

/* The list is one stop for the Tab key, and not one for each row. */
static gboolean
cs_call_list_focus (GtkWidget *widget, GtkDirectionType direction)
{
  return gtk_widget_get_focus_child (widget) == NULL && gtk_widget_grab_focus (widget);
}

static void
cs_call_list_finalize (GObject *object)
{
  g_ptr_array_unref (CS_CALL_LIST (object)->items);

  G_OBJECT_CLASS (cs_call_list_parent_class)->finalize (object);
}

static void
cs_call_list_class_init (CsCallListClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = cs_call_list_finalize;
  widget_class->focus = cs_call_list_focus;
  widget_class->grab_focus = cs_call_list_grab_focus;

  cs_class_add_signal (klass, "activated", G_TYPE_POINTER);
  gtk_widget_class_set_css_name (widget_class, "calllist");
  cs_class_set_template (klass, "calls/cs-call-list.ui");
  gtk_widget_class_bind_template_child (widget_class, CsCallList, title_label);
  gtk_widget_class_bind_template_child (widget_class, CsCallList, count_label);
  gtk_widget_class_bind_template_child (widget_class, CsCallList, scroller);
  gtk_widget_class_bind_template_child (widget_class, CsCallList, list);
  gtk_widget_class_bind_template_child (widget_class, CsCallList, slots);
  gtk_widget_class_bind_template_callback (widget_class, setup_row_cb);
  gtk_widget_class_bind_template_callback (widget_class, bind_row_cb);
  gtk_widget_class_bind_template_callback (widget_class, unbind_row_cb);
  gtk_widget_class_bind_template_callback (widget_class, activated_cb);
}

static void
cs_call_list_init (CsCallList *self)
{
  self->items = g_ptr_array_new ();
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
cs_call_list_set_title (CsCallList *self, const char *title)
{
  gtk_label_set_text (self->title_label, title);
}

void
cs_call_list_show (CsCallList *self, const CsCallFormat *format, guint first, guint end)
{
  g_autofree char *count = NULL;
  guint n_others = 0;

  self->format = *format;
  self->first = first;
  self->length = end - first;
  for (guint i = 0; i < self->length; i++)
    n_others += get_call (self, i)->relation != CS_RELATION_SELF;
  count = g_strdup_printf ("%'u", n_others);

  gtk_label_set_text (self->count_label, count);
  gtk_adjustment_set_value (gtk_scrolled_window_get_vadjustment (self->scroller), 0);
  for (guint i = 0; i < self->items->len; i++)
    fill_item (self, self->items->pdata[i]);
  cs_slot_list_grow (self->slots, self->length, N_VISIBLE_ROWS);
}
