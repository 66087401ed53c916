#include "app/source/cs-text-finder.h"

#include "app/cs-focus.h"

struct _CsTextFinder
{
  AdwBin parent_instance;

  GtkSearchBar *bar;
  GtkWidget *entry;

  GtkTextView *view;
};

typedef enum
{
  STEP_HERE,
  STEP_NEXT,
  STEP_PREVIOUS,
} Step;

G_DEFINE_FINAL_TYPE (CsTextFinder, cs_text_finder, ADW_TYPE_BIN)

static gboolean
search_from (const GtkTextIter *origin, const char *text, Step step, GtkTextIter match[2])
{
  return (step == STEP_PREVIOUS ? gtk_text_iter_backward_search : gtk_text_iter_forward_search) (
    origin, text, GTK_TEXT_SEARCH_CASE_INSENSITIVE, &match[0], &match[1], NULL);
}

/* It goes on around either end. */
static void
find (CsTextFinder *self, Step step)
{
  GtkTextBuffer *buffer = gtk_text_view_get_buffer (self->view);
  const char *text = gtk_editable_get_text (GTK_EDITABLE (self->entry));
  GtkTextIter selection[2], bounds[2], match[2];

  gtk_widget_remove_css_class (self->entry, "error");
  if (*text == '\0')
    return;

  gtk_text_buffer_get_selection_bounds (buffer, &selection[0], &selection[1]);
  gtk_text_buffer_get_bounds (buffer, &bounds[0], &bounds[1]);
  if (search_from (&selection[step == STEP_NEXT], text, step, match)
      || search_from (&bounds[step == STEP_PREVIOUS], text, step, match))
    {
      gtk_text_buffer_select_range (buffer, &match[0], &match[1]);
      gtk_text_view_scroll_to_mark (self->view, gtk_text_buffer_get_insert (buffer), 0.2, FALSE, 0,
                                    0);
    }
  else
    gtk_widget_add_css_class (self->entry, "error");
}

static void
changed_cb (CsTextFinder *self)
{
  find (self, STEP_HERE);
}

static void
next_cb (CsTextFinder *self)
{
  find (self, STEP_NEXT);
}

static void
previous_cb (CsTextFinder *self)
{
  find (self, STEP_PREVIOUS);
}

static void
stopped_cb (CsTextFinder *self)
{
  gtk_widget_grab_focus (GTK_WIDGET (self->view));
}

static gboolean
cs_text_finder_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (CS_TEXT_FINDER (widget)->entry);
}

static void
cs_text_finder_class_init (CsTextFinderClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  widget_class->focus = cs_bin_focus;
  widget_class->grab_focus = cs_text_finder_grab_focus;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/io/github/callscope/Callscope/cs-text-finder.ui");
  gtk_widget_class_bind_template_child (widget_class, CsTextFinder, bar);
  gtk_widget_class_bind_template_child (widget_class, CsTextFinder, entry);
  gtk_widget_class_bind_template_callback (widget_class, changed_cb);
  gtk_widget_class_bind_template_callback (widget_class, next_cb);
  gtk_widget_class_bind_template_callback (widget_class, previous_cb);
  gtk_widget_class_bind_template_callback (widget_class, stopped_cb);
}

static void
cs_text_finder_init (CsTextFinder *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_search_bar_connect_entry (self->bar, GTK_EDITABLE (self->entry));
}

void
cs_text_finder_attach (CsTextFinder *self, GtkTextView *view, GtkToggleButton *button)
{
  self->view = view;
  gtk_search_bar_set_key_capture_widget (self->bar, GTK_WIDGET (view));
  g_object_bind_property (button, "active", self->bar, "search-mode-enabled",
                          G_BINDING_BIDIRECTIONAL);
}
