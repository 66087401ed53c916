#include "app/source/cs-source-view.h"

#include <adwaita.h>
#include <string.h>

#include "app/state/cs-object.h"

#define MARK_CATEGORY "row"

/* A function's or loop's body follows its line, so more is shown below it than above. */
#define LINE_ALIGNMENT 0.3

struct _CsSourceView
{
  GtkSourceView parent_instance;

  guint scroll_tick;
  double last_text_height;
  double last_page_height;
  gboolean was_line_in_sight;
};

G_DEFINE_FINAL_TYPE (CsSourceView, cs_source_view, GTK_SOURCE_TYPE_VIEW)

static GtkTextBuffer *
get_buffer (CsSourceView *self)
{
  return gtk_text_view_get_buffer (GTK_TEXT_VIEW (self));
}

static void
follow_style (CsSourceView *self)
{
  const gboolean is_dark = adw_style_manager_get_dark (adw_style_manager_get_default ());
  GtkSourceStyleScheme *scheme = gtk_source_style_scheme_manager_get_scheme (
    gtk_source_style_scheme_manager_get_default (), is_dark ? "Adwaita-dark" : "Adwaita");

  gtk_source_buffer_set_style_scheme (GTK_SOURCE_BUFFER (get_buffer (self)), scheme);
}

static void
cs_source_view_constructed (GObject *object)
{
  static const GdkRGBA highlight = { 0.21F, 0.52F, 0.89F, 0.25F };
  CsSourceView *self = CS_SOURCE_VIEW (object);
  g_autoptr (GtkSourceMarkAttributes) attributes = gtk_source_mark_attributes_new ();

  G_OBJECT_CLASS (cs_source_view_parent_class)->constructed (object);

  gtk_source_mark_attributes_set_background (attributes, &highlight);
  gtk_source_view_set_mark_attributes (GTK_SOURCE_VIEW (self), MARK_CATEGORY, attributes, 0);
  gtk_text_buffer_set_enable_undo (get_buffer (self), FALSE);
  gtk_source_buffer_set_highlight_matching_brackets (GTK_SOURCE_BUFFER (get_buffer (self)), FALSE);

  cs_follow (adw_style_manager_get_default (), "notify::dark", follow_style, self);
  follow_style (self);
}

static void
locate_line (CsSourceView *self, int *y, int *height)
{
  GtkTextBuffer *buffer = get_buffer (self);
  GtkTextIter iter;

  gtk_text_buffer_get_iter_at_mark (buffer, &iter, gtk_text_buffer_get_insert (buffer));
  gtk_text_view_get_line_yrange (GTK_TEXT_VIEW (self), &iter, y, height);
}

/* A text view measures its lines bit by bit, and its own animated scrolling heads for where a line
 * was at the start. So this puts the cursor's line in place on each frame until nothing moves. */
static gboolean
scroll_tick_cb (GtkWidget *widget, GdkFrameClock *clock, gpointer user_data)
{
  CsSourceView *self = CS_SOURCE_VIEW (widget);
  GtkAdjustment *vertical = gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (self));
  const double page_height = gtk_adjustment_get_page_size (vertical);
  const double text_height = gtk_adjustment_get_upper (vertical);
  int y, height;

  locate_line (self, &y, &height);
  if (height == 0)
    return G_SOURCE_CONTINUE;

  gtk_adjustment_set_value (vertical, y - (int) ((page_height - height) * LINE_ALIGNMENT));
  gtk_adjustment_set_value (gtk_scrollable_get_hadjustment (GTK_SCROLLABLE (self)), 0);
  if (text_height != self->last_text_height)
    {
      self->last_text_height = text_height;
      return G_SOURCE_CONTINUE;
    }

  self->scroll_tick = 0;
  self->last_page_height = page_height;
  self->was_line_in_sight = TRUE;
  return G_SOURCE_REMOVE;
}

static void
start_scrolling (CsSourceView *self)
{
  self->last_text_height = -1;
  if (self->scroll_tick == 0)
    self->scroll_tick =
      gtk_widget_add_tick_callback (GTK_WIDGET (self), scroll_tick_cb, NULL, NULL);
}

/* Measuring may go on after a pause, and GTK then loses its place if that lies beyond the text's
 * old end. So a line that leaves with a change of size, and not by scrolling, is fetched back. */
static void
keep_line_in_sight (CsSourceView *self)
{
  GtkAdjustment *vertical = gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (self));
  const double top = gtk_adjustment_get_value (vertical);
  const double page_height = gtk_adjustment_get_page_size (vertical);
  const double text_height = gtk_adjustment_get_upper (vertical);
  const gboolean is_resized =
    text_height != self->last_text_height || page_height != self->last_page_height;
  gboolean is_in_sight;
  int y, height;

  if (self->scroll_tick != 0)
    return;

  locate_line (self, &y, &height);
  is_in_sight = y >= top && y + height <= top + page_height;
  self->last_text_height = text_height;
  self->last_page_height = page_height;
  if (is_resized && self->was_line_in_sight && !is_in_sight)
    start_scrolling (self);
  self->was_line_in_sight = is_in_sight;
}

static void
release_changes_cb (gpointer adjustment)
{
  g_object_thaw_notify (adjustment);
  g_object_unref (adjustment);
}

static void
hold_changes_until_drawn (GtkAdjustment *adjustment)
{
  g_object_freeze_notify (G_OBJECT (adjustment));
  g_timeout_add_once (0, release_changes_cb, g_object_ref (adjustment));
}

/* A text view may measure lines while it draws. Its scrollbars are laid out by then, and must not
 * hear of the new size before they too are drawn. */
static void
cs_source_view_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  hold_changes_until_drawn (gtk_scrollable_get_hadjustment (GTK_SCROLLABLE (widget)));
  hold_changes_until_drawn (gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (widget)));

  GTK_WIDGET_CLASS (cs_source_view_parent_class)->snapshot (widget, snapshot);
  keep_line_in_sight (CS_SOURCE_VIEW (widget));
}

static void
cs_source_view_class_init (CsSourceViewClass *klass)
{
  G_OBJECT_CLASS (klass)->constructed = cs_source_view_constructed;
  GTK_WIDGET_CLASS (klass)->snapshot = cs_source_view_snapshot;

  gtk_source_init ();
}

static void
cs_source_view_init (CsSourceView *self)
{
}

void
cs_source_view_set_text (CsSourceView *self, const char *path, const char *text)
{
  GtkTextBuffer *buffer = get_buffer (self);
  GtkSourceLanguage *language = gtk_source_language_manager_guess_language (
    gtk_source_language_manager_get_default (), path, NULL);
  gsize length = strlen (text);

  /* The buffer would take the last line's end for the start of another. */
  if (length > 0 && text[length - 1] == '\n')
    length--;
  if (length > 0 && text[length - 1] == '\r')
    length--;

  gtk_text_buffer_set_text (buffer, text, (int) length);
  gtk_source_buffer_set_language (GTK_SOURCE_BUFFER (buffer), language);
}

static void
scroll_to (CsSourceView *self, const GtkTextIter *iter)
{
  GtkTextBuffer *buffer = get_buffer (self);

  gtk_text_buffer_place_cursor (buffer, iter);

  /* This has the lines around it measured first. */
  gtk_text_view_scroll_to_mark (GTK_TEXT_VIEW (self), gtk_text_buffer_get_insert (buffer), 0, TRUE,
                                1, LINE_ALIGNMENT);

  start_scrolling (self);
}

gboolean
cs_source_view_show_line (CsSourceView *self, guint32 line)
{
  GtkTextBuffer *buffer = get_buffer (self);
  const guint32 n_lines = (guint32) gtk_text_buffer_get_line_count (buffer);
  const gboolean exists = line >= 1 && line <= n_lines;
  GtkTextIter start, end, iter;

  gtk_text_buffer_get_bounds (buffer, &start, &end);
  gtk_source_buffer_remove_source_marks (GTK_SOURCE_BUFFER (buffer), &start, &end, MARK_CATEGORY);

  gtk_text_buffer_get_iter_at_line (buffer, &iter, (int) CLAMP (line, 1, n_lines) - 1);
  if (exists)
    gtk_source_buffer_create_source_mark (GTK_SOURCE_BUFFER (buffer), NULL, MARK_CATEGORY, &iter);
  scroll_to (self, &iter);
  return exists;
}

void
cs_source_view_dismantle (CsSourceView *self)
{
  GtkSourceGutter *gutter =
    gtk_source_view_get_gutter (GTK_SOURCE_VIEW (self), GTK_TEXT_WINDOW_LEFT);
  g_autoptr (GtkSnapshot) snapshot = gtk_snapshot_new ();

  for (GtkWidget *child; (child = gtk_widget_get_first_child (GTK_WIDGET (gutter))) != NULL;)
    gtk_source_gutter_remove (gutter, GTK_SOURCE_GUTTER_RENDERER (child));

  /* Only drawing again frees the lines that it drew last. */
  GTK_WIDGET_GET_CLASS (gutter)->snapshot (GTK_WIDGET (gutter), snapshot);
  g_object_run_dispose (G_OBJECT (self));
}
