#include "widgets.h"

#include <string.h>

#include "app/tree/cs-table-cell.h"

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>

/* GLib allocates its first table of quarks while it is loaded, and abandons it on purpose when a
 * whole application outgrows it. Its stack is too short for a suppression, so leaks are counted
 * only from when the libraries have been loaded. */
__attribute__ ((section (".preinit_array"),
                used)) static void (*before_libraries) (void) = __lsan_disable;

__attribute__ ((constructor)) static void
after_libraries (void)
{
  __lsan_enable ();
}
#endif

/* Ample for a loaded machine, and less than the limit for a whole test program. */
#define DEADLINE_SECONDS 120

static gboolean
deadline_cb (gpointer message)
{
  g_error ("%s", (const char *) message);
  return G_SOURCE_REMOVE;
}

guint
add_deadline (const char *message)
{
  return g_timeout_add_seconds_full (G_PRIORITY_HIGH, DEADLINE_SECONDS, deadline_cb,
                                     g_strdup (message), g_free);
}

static void
painted_cb (gboolean *is_painted)
{
  *is_painted = TRUE;
}

void
wait_for_frame (GtkWidget *widget)
{
  GdkFrameClock *clock = gtk_widget_get_frame_clock (widget);
  gboolean is_painted = FALSE;
  const gulong handler =
    g_signal_connect_swapped (clock, "after-paint", G_CALLBACK (painted_cb), &is_painted);

  gtk_widget_queue_draw (widget);
  WAIT_UNTIL (is_painted);
  g_signal_handler_disconnect (clock, handler);
}

static GtkWidget *
get_next_widget (GtkWidget *top, GtkWidget *widget)
{
  if (gtk_widget_get_first_child (widget) != NULL)
    return gtk_widget_get_first_child (widget);

  while (widget != top && gtk_widget_get_next_sibling (widget) == NULL)
    widget = gtk_widget_get_parent (widget);
  return widget != top ? gtk_widget_get_next_sibling (widget) : NULL;
}

GPtrArray *
list_widgets (GtkWidget *top, GType type)
{
  GPtrArray *found = g_ptr_array_new ();

  for (GtkWidget *widget = top; widget != NULL; widget = get_next_widget (top, widget))
    if (g_type_is_a (G_OBJECT_TYPE (widget), type) && gtk_widget_get_mapped (widget))
      g_ptr_array_add (found, widget);
  return found;
}

gpointer
find_widget (GtkWidget *top, GType type)
{
  g_autoptr (GPtrArray) found = list_widgets (top, type);

  return found->len > 0 ? g_ptr_array_index (found, 0) : NULL;
}

char *
dup_texts (GtkWidget *top)
{
  g_autoptr (GPtrArray) widgets = list_widgets (top, GTK_TYPE_WIDGET);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) texts = NULL;

  for (guint i = 0; i < widgets->len; i++)
    {
      g_autofree char *text = NULL;
      gpointer widget = g_ptr_array_index (widgets, i);

      /* A cell draws its text, and so is read as a screen reader would. */
      if (CS_IS_TABLE_CELL (widget))
        text = g_strdelimit (g_strdup (cs_table_cell_get_label (widget)), "\t", '|');
      else if (GTK_IS_LABEL (widget) || GTK_IS_INSCRIPTION (widget))
        g_object_get (widget, GTK_IS_LABEL (widget) ? "label" : "text", &text, NULL);
      else
        continue;
      g_strv_builder_add (builder, text != NULL ? text : "");
    }

  texts = g_strv_builder_end (builder);
  return g_strjoinv ("|", texts);
}

gboolean
shows_text (GtkWidget *top, const char *part)
{
  g_autofree char *texts = dup_texts (top);

  return strstr (texts, part) != NULL;
}

gpointer
find_by_id (GtkWidget *top, const char *id)
{
  GQueue queue = G_QUEUE_INIT;
  GtkWidget *widget = top;

  while (widget != NULL
         && g_strcmp0 (gtk_buildable_get_buildable_id (GTK_BUILDABLE (widget)), id) != 0)
    {
      for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
           child = gtk_widget_get_next_sibling (child))
        g_queue_push_tail (&queue, child);
      widget = g_queue_pop_head (&queue);
    }
  g_queue_clear (&queue);
  return widget;
}

gboolean
press_key (GtkWidget *widget, guint key)
{
  g_autoptr (GListModel) controllers = gtk_widget_observe_controllers (widget);
  gboolean is_handled = FALSE;

  for (guint i = 0; i < g_list_model_get_n_items (controllers); i++)
    {
      g_autoptr (GObject) controller = g_list_model_get_item (controllers, i);

      if (GTK_IS_EVENT_CONTROLLER_KEY (controller))
        g_signal_emit_by_name (controller, "key-pressed", key, 0, 0, &is_handled);
    }
  return is_handled;
}
