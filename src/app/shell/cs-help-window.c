#include "app/shell/cs-help-window.h"

#include <json-glib/json-glib.h>

#include "app/widgets/cs-pane.h"

#define CONTENTS "contents"
#define TEXT_WIDTH 860

struct _CsHelpWindow
{
  AdwWindow parent_instance;

  GtkStack *stack; /* the pages that Back returns to, and then the one on show */
  JsonNode *pages;
};

G_DEFINE_FINAL_TYPE (CsHelpWindow, cs_help_window, ADW_TYPE_WINDOW)

static void
show_last_page (CsHelpWindow *self)
{
  GtkWidget *last = gtk_widget_get_last_child (GTK_WIDGET (self->stack));

  gtk_stack_set_visible_child (self->stack, last);
  gtk_widget_grab_focus (last);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "help.back",
                                 gtk_widget_get_prev_sibling (last) != NULL);
}

static GtkWidget *
build_page (CsHelpWindow *self, const char *interface)
{
  g_autoptr (GtkBuilderScope) scope = gtk_builder_cscope_new ();
  g_autoptr (GtkBuilder) builder =
    g_object_new (GTK_TYPE_BUILDER, "scope", scope, "current-object", self, NULL);
  g_autoptr (GError) error = NULL;

  gtk_builder_cscope_add_callback_symbol (GTK_BUILDER_CSCOPE (scope), "link_cb",
                                          G_CALLBACK (cs_help_window_follow));
  if (!gtk_builder_add_from_string (builder, interface, -1, &error))
    g_error ("%s", error->message);
  return g_object_ref (GTK_WIDGET (gtk_builder_get_object (builder, "page")));
}

static GtkWidget *
find_heading (GtkWidget *page, const char *anchor)
{
  GtkWidget *block = gtk_widget_get_first_child (page);

  while (block != NULL && !g_str_equal (gtk_widget_get_name (block), anchor))
    block = gtk_widget_get_next_sibling (block);
  return block;
}

/* A heading has no place until its page is laid out. */
static gboolean
scroll_tick_cb (GtkWidget *heading, GdkFrameClock *clock, gpointer scroller)
{
  graphene_rect_t bounds;

  if (gtk_widget_get_height (heading) == 0
      || !gtk_widget_compute_bounds (heading, gtk_widget_get_parent (heading), &bounds))
    return G_SOURCE_CONTINUE;

  gtk_adjustment_set_value (gtk_scrolled_window_get_vadjustment (scroller), bounds.origin.y);
  return G_SOURCE_REMOVE;
}

gboolean
cs_help_window_follow (CsHelpWindow *self, const char *link)
{
  g_auto (GStrv) parts = g_strsplit (link, "#", 2);
  const char *name =
    *link == '#' ? gtk_widget_get_name (gtk_stack_get_visible_child (self->stack)) : parts[0];
  const char *interface =
    json_object_get_string_member_with_default (json_node_get_object (self->pages), name, NULL);
  g_autoptr (GtkWidget) page = interface != NULL ? build_page (self, interface) : NULL;
  GtkWidget *heading = page != NULL && parts[1] != NULL ? find_heading (page, parts[1]) : NULL;
  GtkWidget *clamp, *scroller;

  if (page == NULL || (parts[1] != NULL && heading == NULL))
    return FALSE;

  clamp = g_object_new (ADW_TYPE_CLAMP, "child", page, "maximum-size", TEXT_WIDTH,
                        "tightening-threshold", TEXT_WIDTH, NULL);
  scroller = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", clamp, "name", name,
                           "hscrollbar-policy", GTK_POLICY_NEVER, NULL);
  gtk_viewport_set_scroll_to_focus (GTK_VIEWPORT (gtk_widget_get_parent (clamp)), TRUE);
  if (heading != NULL)
    gtk_widget_add_tick_callback (heading, scroll_tick_cb, scroller, NULL);

  gtk_stack_add_child (self->stack, scroller);
  show_last_page (self);
  return TRUE;
}

static void
back_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  CsHelpWindow *self = CS_HELP_WINDOW (widget);

  gtk_stack_remove (self->stack, gtk_stack_get_visible_child (self->stack));
  show_last_page (self);
}

static void
contents_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  CsHelpWindow *self = CS_HELP_WINDOW (widget);

  if (!g_str_equal (gtk_widget_get_name (gtk_stack_get_visible_child (self->stack)), CONTENTS))
    cs_help_window_follow (self, CONTENTS);
}

/* A scrolled window would move the focus for these keys. */
static gboolean
scroll_cb (GtkWidget *widget, GVariant *step, gpointer user_data)
{
  gboolean is_handled;

  g_signal_emit_by_name (gtk_stack_get_visible_child (CS_HELP_WINDOW (widget)->stack),
                         "scroll-child", g_variant_get_int32 (step), FALSE, &is_handled);
  return TRUE;
}

static void
cs_help_window_finalize (GObject *object)
{
  json_node_unref (CS_HELP_WINDOW (object)->pages);

  G_OBJECT_CLASS (cs_help_window_parent_class)->finalize (object);
}

static void
cs_help_window_class_init (CsHelpWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = cs_help_window_finalize;

  gtk_widget_class_install_action (widget_class, "help.back", NULL, back_cb);
  gtk_widget_class_install_action (widget_class, "help.contents", NULL, contents_cb);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Left, GDK_ALT_MASK, "help.back", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_F1, 0, "help.contents", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_Up, 0, scroll_cb, "i",
                                GTK_SCROLL_STEP_BACKWARD);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_Down, 0, scroll_cb, "i",
                                GTK_SCROLL_STEP_FORWARD);

  cs_class_set_template (klass, "shell/cs-help-window.ui");
  gtk_widget_class_bind_template_child (widget_class, CsHelpWindow, stack);
}

static void
cs_help_window_init (CsHelpWindow *self)
{
  g_autoptr (GBytes) manual =
    g_resources_lookup_data ("/io/github/callscope/Callscope/manual.json", 0, NULL);

  self->pages = json_from_string (g_bytes_get_data (manual, NULL), NULL);
  gtk_widget_init_template (GTK_WIDGET (self));
  cs_help_window_follow (self, CONTENTS);
}

CsHelpWindow *
cs_help_window_present (GtkWindow *parent)
{
  static CsHelpWindow *open;

  /* It is not transient, so that it can lie beside or behind what it explains. */
  if (open == NULL)
    {
      g_set_weak_pointer (&open, g_object_new (CS_TYPE_HELP_WINDOW, NULL));
      cs_follow (parent, "unrealize", gtk_window_destroy, open);
    }
  gtk_window_present (GTK_WINDOW (open));
  return open;
}
