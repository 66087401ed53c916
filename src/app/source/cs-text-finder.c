#include "app/source/cs-text-finder.h"

#include <glib/gi18n.h>
#include <gtksourceview/gtksource.h>

#include "app/widgets/cs-pane.h"

struct _CsTextFinder
{
  AdwBin parent_instance;

  GtkSearchBar *bar;
  GtkWidget *entry;
  GtkLabel *count_label;
  GtkWidget *step_buttons;

  GtkTextView *view;
  GtkSourceSearchContext *search;
  GtkTextTag *current_tag;
};

typedef enum
{
  STEP_HERE,
  STEP_NEXT,
  STEP_PREVIOUS,
} Step;

G_DEFINE_FINAL_TYPE (CsTextFinder, cs_text_finder, ADW_TYPE_BIN)

/* NULL while either is unknown. @position counts from 1, and is 0 with no match selected. */
static char *
dup_count (int n_matches, int position)
{
  if (n_matches < 0 || position < 0)
    return NULL;
  if (n_matches == 0)
    return g_strdup (_ ("No matches"));
  if (position == 0)
    return g_strdup_printf (ngettext ("%'d match", "%'d matches", n_matches), n_matches);
  /* Translators: which match is selected, as in "3 of 12". */
  return g_strdup_printf (_ ("%'d of %'d"), position, n_matches);
}

/* The current match is the one that is selected, if any: the user and the pane move that too. */
static void
show_matches (CsTextFinder *self)
{
  GtkTextBuffer *buffer = GTK_TEXT_BUFFER (gtk_source_search_context_get_buffer (self->search));
  const gboolean is_searching = gtk_source_search_settings_get_search_text (
                                  gtk_source_search_context_get_settings (self->search))
                                != NULL;
  const int n_matches =
    is_searching ? gtk_source_search_context_get_occurrences_count (self->search) : -1;
  g_autofree char *count = NULL;
  GtkTextIter start, end;
  int position = 0;

  gtk_text_buffer_get_bounds (buffer, &start, &end);
  gtk_text_buffer_remove_tag (buffer, self->current_tag, &start, &end);
  if (n_matches > 0 && gtk_text_buffer_get_selection_bounds (buffer, &start, &end))
    position = gtk_source_search_context_get_occurrence_position (self->search, &start, &end);
  if (position > 0)
    gtk_text_buffer_apply_tag (buffer, self->current_tag, &start, &end);

  count = dup_count (n_matches, position);
  gtk_label_set_text (self->count_label, count != NULL ? count : "");
  gtk_widget_set_sensitive (self->step_buttons, is_searching && n_matches != 0);
  cs_widget_set_class (self->entry, "error", n_matches == 0);
}

static void
mark_set_cb (CsTextFinder *self, const GtkTextIter *place, GtkTextMark *mark, GtkTextBuffer *buffer)
{
  if (gtk_search_bar_get_search_mode (self->bar) && mark == gtk_text_buffer_get_insert (buffer))
    show_matches (self);
}

/* It goes on around either end. */
static void
find (CsTextFinder *self, Step step)
{
  GtkTextBuffer *buffer = gtk_text_view_get_buffer (self->view);
  GtkTextIter selection[2], match[2];

  gtk_text_buffer_get_selection_bounds (buffer, &selection[0], &selection[1]);
  if ((step == STEP_PREVIOUS ? gtk_source_search_context_backward
                             : gtk_source_search_context_forward) (
        self->search, &selection[step == STEP_NEXT], &match[0], &match[1], NULL))
    {
      gtk_text_buffer_select_range (buffer, &match[0], &match[1]);

      /* Otherwise an earlier match far to the right would keep the lines' starts out of view. */
      gtk_adjustment_set_value (gtk_scrollable_get_hadjustment (GTK_SCROLLABLE (self->view)), 0);
      gtk_text_view_scroll_to_mark (self->view, gtk_text_buffer_get_insert (buffer), 0.2, FALSE, 0,
                                    0);
    }
  show_matches (self);
}

static void
changed_cb (CsTextFinder *self)
{
  gtk_source_search_settings_set_search_text (gtk_source_search_context_get_settings (self->search),
                                              gtk_editable_get_text (GTK_EDITABLE (self->entry)));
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

static gboolean
previous_key_cb (GtkWidget *widget, GVariant *arguments, gpointer user_data)
{
  previous_cb (CS_TEXT_FINDER (widget));
  return TRUE;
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
cs_text_finder_dispose (GObject *object)
{
  CsTextFinder *self = CS_TEXT_FINDER (object);

  /* Its handlers go first, since they use the search. */
  G_OBJECT_CLASS (cs_text_finder_parent_class)->dispose (object);

  /* GtkSourceView 5.6 never releases the style by itself. */
  if (self->search != NULL)
    gtk_source_search_context_set_match_style (self->search, NULL);
  g_clear_object (&self->search);
}

static void
cs_text_finder_class_init (CsTextFinderClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = cs_text_finder_dispose;
  widget_class->focus = cs_bin_focus;
  widget_class->grab_focus = cs_text_finder_grab_focus;
  gtk_widget_class_add_binding (widget_class, GDK_KEY_Return, GDK_SHIFT_MASK, previous_key_cb,
                                NULL);

  cs_class_set_template (klass, "source/cs-text-finder.ui");
  gtk_widget_class_bind_template_child (widget_class, CsTextFinder, bar);
  gtk_widget_class_bind_template_child (widget_class, CsTextFinder, entry);
  gtk_widget_class_bind_template_child (widget_class, CsTextFinder, count_label);
  gtk_widget_class_bind_template_child (widget_class, CsTextFinder, step_buttons);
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
  GtkTextBuffer *buffer = gtk_text_view_get_buffer (view);

  /* The light scheme's own style for matches is too pale to be seen. */
  g_autoptr (GtkSourceStyle) style =
    g_object_new (GTK_SOURCE_TYPE_STYLE, "background", "#f8e45c", "background-set", TRUE,
                  "foreground", "#000000", "foreground-set", TRUE, NULL);

  self->view = view;
  self->search = gtk_source_search_context_new (GTK_SOURCE_BUFFER (buffer), NULL);
  gtk_source_search_context_set_match_style (self->search, style);
  gtk_source_search_settings_set_wrap_around (gtk_source_search_context_get_settings (self->search),
                                              TRUE);

  /* The colors of matches win over any other tag's. */
  self->current_tag = gtk_text_buffer_create_tag (buffer, NULL, "weight", PANGO_WEIGHT_BOLD,
                                                  "underline", PANGO_UNDERLINE_SINGLE, NULL);

  cs_follow (self->search, "notify::occurrences-count", show_matches, self);
  cs_follow (buffer, "mark-set", mark_set_cb, self);
  gtk_search_bar_set_key_capture_widget (self->bar, GTK_WIDGET (view));
  g_object_bind_property (button, "active", self->bar, "search-mode-enabled",
                          G_BINDING_BIDIRECTIONAL);
}
