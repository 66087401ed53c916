#include "config.h"

#include "app/machine/cs-event-browser.h"

#include <glib/gi18n.h>

#include "app/machine/cs-event-row.h"
#include "app/widgets/cs-pane.h"

struct _CsEventBrowser
{
  AdwBin parent_instance;

  AdwToastOverlay *toasts;
  GtkEditable *entry;
  GtkCheckButton *only_available;
  GtkLabel *count;
  GtkStack *stack;
  GtkStringList *names;

  GPtrArray *events;
  GPtrArray *shown; /* the event of each of the names */
};

G_DEFINE_FINAL_TYPE (CsEventBrowser, cs_event_browser, ADW_TYPE_BIN)

static void
update (CsEventBrowser *self)
{
  const gboolean only_available = gtk_check_button_get_active (self->only_available);
  g_autoptr (GPtrArray) names = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  g_autofree char *count = NULL;

  if (self->events == NULL)
    return;

  gtk_string_list_splice (self->names, 0, self->shown->len, NULL);
  g_ptr_array_set_size (self->shown, 0);
  for (guint i = 0; i < self->events->len; i++)
    {
      CsEvent *event = g_ptr_array_index (self->events, i);

      if ((event->is_available || !only_available)
          && cs_event_matches (event, gtk_editable_get_text (self->entry)))
        {
          g_ptr_array_add (self->shown, event);
          g_ptr_array_add (names, event->name);
        }
    }
  gtk_string_list_splice (self->names, 0, 0, (const char *const *) names->pdata);

  count = g_strdup_printf (_ ("%u of %u"), self->shown->len, self->events->len);
  gtk_label_set_text (self->count, count);
  gtk_stack_set_visible_child_name (self->stack, self->shown->len > 0 ? "list" : "empty");
}

static void
set_up_row_cb (CsEventBrowser *self, GtkListItem *item)
{
  gtk_list_item_set_child (item, g_object_new (CS_TYPE_EVENT_ROW, NULL));
}

static void
bind_row_cb (CsEventBrowser *self, GtkListItem *item)
{
  cs_event_row_set_event (CS_EVENT_ROW (gtk_list_item_get_child (item)),
                          g_ptr_array_index (self->shown, gtk_list_item_get_position (item)));
}

static void
activate_cb (CsEventBrowser *self, guint position)
{
  gdk_clipboard_set_text (gtk_widget_get_clipboard (GTK_WIDGET (self)),
                          gtk_string_list_get_string (self->names, position));
  adw_toast_overlay_add_toast (
    self->toasts, g_object_new (ADW_TYPE_TOAST, "title", _ ("Name copied"), "timeout", 2, NULL));
}

static void
stop_search_cb (CsEventBrowser *self)
{
  gtk_editable_set_text (self->entry, "");
}

static void
cs_event_browser_finalize (GObject *object)
{
  CsEventBrowser *self = CS_EVENT_BROWSER (object);

  g_ptr_array_unref (self->shown);
  g_clear_pointer (&self->events, g_ptr_array_unref);

  G_OBJECT_CLASS (cs_event_browser_parent_class)->finalize (object);
}

static void
cs_event_browser_class_init (CsEventBrowserClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = cs_event_browser_finalize;

  cs_class_set_template (klass, "machine/cs-event-browser.ui");
  gtk_widget_class_bind_template_child (widget_class, CsEventBrowser, toasts);
  gtk_widget_class_bind_template_child (widget_class, CsEventBrowser, entry);
  gtk_widget_class_bind_template_child (widget_class, CsEventBrowser, only_available);
  gtk_widget_class_bind_template_child (widget_class, CsEventBrowser, count);
  gtk_widget_class_bind_template_child (widget_class, CsEventBrowser, stack);
  gtk_widget_class_bind_template_child (widget_class, CsEventBrowser, names);
  gtk_widget_class_bind_template_callback (widget_class, update);
  gtk_widget_class_bind_template_callback (widget_class, set_up_row_cb);
  gtk_widget_class_bind_template_callback (widget_class, bind_row_cb);
  gtk_widget_class_bind_template_callback (widget_class, activate_cb);
  gtk_widget_class_bind_template_callback (widget_class, stop_search_cb);
}

static void
cs_event_browser_init (CsEventBrowser *self)
{
  self->shown = g_ptr_array_new ();
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
cs_event_browser_set_events (CsEventBrowser *self, GPtrArray *events)
{
  g_return_if_fail (self->events == NULL);

  self->events = g_ptr_array_ref (events);
  update (self);
}

void
cs_event_browser_focus_search (CsEventBrowser *self)
{
  gtk_widget_grab_focus (GTK_WIDGET (self->entry));
}
