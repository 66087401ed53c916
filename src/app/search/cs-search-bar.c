#include "app/search/cs-search-bar.h"

#include <glib/gi18n.h>

#include "analysis/search/cs-search.h"
#include "app/state/cs-job.h"

struct _CsSearchBar
{
  CsPane parent_instance;

  GtkSearchBar *bar;
  GtkEditable *entry;
  GtkLabel *count_label;
  GtkToggleButton *filter_button;

  CsPageState *state;
  CsJob *job;
  CsMatches *matches; /* NULL unless they are up to date */
  CsRow start;        /* where the user was before typing */
  CsRow origin;       /* the row that they count from */
  gboolean is_placed; /* whether they know where that row lies among them */
  gboolean has_step;  /* to take when they arrive */
  CsSearchStep step;
};

typedef struct
{
  CsView *view;
  char *text;
  CsSearch search;
} Request;

G_DEFINE_FINAL_TYPE (CsSearchBar, cs_search_bar, CS_TYPE_PANE)

static void
free_request (gpointer data)
{
  Request *request = data;

  g_object_unref (request->view);
  g_free (request->text);
  g_free (request);
}

static gpointer
search_worker (gconstpointer data, CsProgress *progress, GError **error)
{
  const Request *request = data;

  return cs_view_search (request->view, &request->search, progress, error);
}

static void
show_count (CsSearchBar *self)
{
  const guint count = self->matches->rows->len;
  g_autofree char *text = self->matches->is_at_match
                            ? g_strdup_printf (_ ("%u of %u"), self->matches->n_before + 1, count)
                            : g_strdup_printf (ngettext ("%u match", "%u matches", count), count);

  gtk_label_set_text (self->count_label, count > 0 ? text : _ ("No matches"));
}

static void
filter_rows (CsSearchBar *self)
{
  cs_row_list_set_matches (
    self->state->rows, gtk_toggle_button_get_active (self->filter_button) ? self->matches : NULL);
}

static void restart (CsSearchBar *self);

static void
take_step (CsSearchBar *self, CsSearchStep step)
{
  if (self->matches != NULL && !self->is_placed)
    restart (self);
  self->has_step = self->matches == NULL;
  self->step = step;
  if (self->matches == NULL)
    return;

  /* What the first letters found says nothing about the whole text. */
  self->origin = self->matches->rows->len > 0 ? cs_matches_step (self->matches, step) : self->start;
  show_count (self);

  /* Last, since it may change the zoom and so start the search again. */
  cs_cursor_reveal (self->state->cursor, self->origin);
}

static void
searched_cb (gpointer owner, gpointer result, const GError *error)
{
  CsSearchBar *self = owner;

  self->matches = result;
  self->is_placed = TRUE;
  filter_rows (self);
  if (error != NULL)
    gtk_label_set_text (self->count_label, error->message);
  else if (self->has_step)
    take_step (self, self->step);
  else
    show_count (self);
}

static const CsJobFuncs search_funcs = { search_worker, searched_cb, free_request,
                                         (GDestroyNotify) cs_matches_free };

static void
restart (CsSearchBar *self)
{
  const char *text = gtk_editable_get_text (self->entry);
  Request *request;

  g_clear_pointer (&self->matches, cs_matches_free);
  self->has_step = FALSE;
  if (*text == '\0' || !gtk_search_bar_get_search_mode (self->bar))
    {
      cs_job_cancel (self->job);
      gtk_label_set_text (self->count_label, "");
      filter_rows (self);
      return;
    }

  self->origin = cs_cursor_get_row (self->state->cursor);
  request = g_new (Request, 1);
  request->view = g_object_ref (cs_cursor_get_view (self->state->cursor));
  request->text = g_strdup (text);
  request->search = (CsSearch){ request->text, cs_cursor_get_zoom (self->state->cursor),
                                *cs_cursor_get_order (self->state->cursor), self->origin };
  cs_job_start (self->job, request);
}

static void
start_here (CsSearchBar *self)
{
  self->start = cs_cursor_get_row (self->state->cursor);
  restart (self);
}

/* The matches stay the same. To place any other row among them takes a search, which can wait for
 * the next step. */
static void
selection_changed_cb (CsSearchBar *self)
{
  const CsRow row = cs_cursor_get_row (self->state->cursor);

  if (row == self->origin)
    return;

  self->start = row;
  if (self->matches == NULL)
    {
      restart (self);
      return;
    }
  self->origin = row;
  self->is_placed = cs_matches_move_to (self->matches, row);
  show_count (self);
}

static void
text_changed_cb (CsSearchBar *self)
{
  restart (self);
  take_step (self, CS_SEARCH_HERE);
}

static void
step_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  take_step (CS_SEARCH_BAR (widget),
             g_str_equal (action, "search.next") ? CS_SEARCH_NEXT : CS_SEARCH_PREVIOUS);
}

static void
next_cb (CsSearchBar *self)
{
  take_step (self, CS_SEARCH_NEXT);
}

static void
previous_cb (CsSearchBar *self)
{
  take_step (self, CS_SEARCH_PREVIOUS);
}

static void
stopped_cb (CsSearchBar *self)
{
  gtk_search_bar_set_search_mode (self->bar, FALSE);
  restart (self);
  g_signal_emit_by_name (self, "stopped");
}

static void
cs_search_bar_dispose (GObject *object)
{
  CsSearchBar *self = CS_SEARCH_BAR (object);

  g_clear_object (&self->job);
  g_clear_pointer (&self->matches, cs_matches_free);

  G_OBJECT_CLASS (cs_search_bar_parent_class)->dispose (object);
}

static void
cs_search_bar_bind (CsPane *pane, GObject *state)
{
  CsSearchBar *self = CS_SEARCH_BAR (pane);

  self->state = CS_PAGE_STATE (state);
  cs_follow (self->state->cursor, "notify::view", start_here, self);
  cs_follow (self->state->cursor, "notify::order", restart, self);
  cs_follow (self->state->cursor, "notify::zoom", start_here, self);
  cs_follow (self->state->cursor, "notify::row", selection_changed_cb, self);
}

static void
cs_search_bar_class_init (CsSearchBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  CS_PANE_CLASS (klass)->bind = cs_search_bar_bind;
  G_OBJECT_CLASS (klass)->dispose = cs_search_bar_dispose;

  cs_class_add_signal (klass, "stopped", G_TYPE_NONE);
  gtk_widget_class_install_action (widget_class, "search.next", NULL, step_cb);
  gtk_widget_class_install_action (widget_class, "search.previous", NULL, step_cb);
  cs_class_set_template (klass, "search/cs-search-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, CsSearchBar, bar);
  gtk_widget_class_bind_template_child (widget_class, CsSearchBar, entry);
  gtk_widget_class_bind_template_child (widget_class, CsSearchBar, count_label);
  gtk_widget_class_bind_template_child (widget_class, CsSearchBar, filter_button);
  gtk_widget_class_bind_template_callback (widget_class, text_changed_cb);
  gtk_widget_class_bind_template_callback (widget_class, next_cb);
  gtk_widget_class_bind_template_callback (widget_class, filter_rows);
  gtk_widget_class_bind_template_callback (widget_class, previous_cb);
  gtk_widget_class_bind_template_callback (widget_class, stopped_cb);
}

static void
cs_search_bar_init (CsSearchBar *self)
{
  self->job = cs_job_new (&search_funcs, self);
  gtk_widget_init_template (GTK_WIDGET (self));
  cs_search_bar_begin_on_typing (self, GTK_WIDGET (self->filter_button));

  /* While it waits to slide in, the keys that follow the first would be lost. */
  gtk_revealer_set_transition_duration (
    GTK_REVEALER (gtk_widget_get_ancestor (GTK_WIDGET (self->entry), GTK_TYPE_REVEALER)), 0);
}

void
cs_search_bar_begin (CsSearchBar *self)
{
  gtk_search_bar_set_search_mode (self->bar, TRUE);
  gtk_widget_grab_focus (GTK_WIDGET (self->entry));
  gtk_editable_select_region (self->entry, 0, -1);
  start_here (self);
}

static gboolean
key_pressed_cb (CsSearchBar *self, guint key, guint code, GdkModifierType modifiers)
{
  const gunichar c = gdk_keyval_to_unicode (key);
  char text[8] = "";

  if (key == GDK_KEY_Escape && gtk_search_bar_get_search_mode (self->bar))
    {
      stopped_cb (self);
      return GDK_EVENT_STOP;
    }
  if (!g_unichar_isgraph (c) || (modifiers & (GDK_CONTROL_MASK | GDK_ALT_MASK | GDK_SUPER_MASK)))
    return GDK_EVENT_PROPAGATE;

  g_unichar_to_utf8 (c, text);
  gtk_editable_set_text (self->entry, "");
  cs_search_bar_begin (self);
  gtk_editable_set_text (self->entry, text);
  gtk_editable_set_position (self->entry, -1);
  return GDK_EVENT_STOP;
}

/* GtkSearchBar can do this too, but then it forgets the text whenever it closes. */
void
cs_search_bar_begin_on_typing (CsSearchBar *self, GtkWidget *widget)
{
  GtkEventController *keys = gtk_event_controller_key_new ();

  cs_follow (keys, "key-pressed", key_pressed_cb, self);
  gtk_widget_add_controller (widget, keys);
}
