#include "app/source/cs-source-view.h"

#include <adwaita.h>
#include <string.h>

#include "app/state/cs-object.h"
#include "app/state/cs-steps.h"
#include "app/widgets/cs-menus.h"

#define MARK_CATEGORY "row"

#define MARKS_WIDTH 14

struct _CsSourceView
{
  GtkSourceView parent_instance;

  CsCostGutter *costs[2];
  GtkWidget *menu;
  GdkRectangle pointed; /* where the pointer has asked for it, or empty */

  char *new_path;              /* whose language is yet to be found; or NULL */
  GtkSourceLanguage *language; /* the manager's; NULL for plain text */
  guint language_source;

  GArray *spans;
  guint scroll_tick;
  double last_text_height;
  double last_page_height;
  gboolean was_line_visible;
  gboolean was_drawn;
};

G_DEFINE_FINAL_TYPE (CsSourceView, cs_source_view, GTK_SOURCE_TYPE_VIEW)

static GtkTextBuffer *
get_buffer (CsSourceView *self)
{
  return gtk_text_view_get_buffer (GTK_TEXT_VIEW (self));
}

void
cs_source_view_load_styles (void)
{
  gtk_source_style_scheme_manager_get_scheme_ids (gtk_source_style_scheme_manager_get_default ());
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
remove_mark (CsSourceView *self)
{
  GtkTextMark *mark = gtk_text_buffer_get_mark (get_buffer (self), MARK_CATEGORY);

  if (mark != NULL)
    gtk_text_buffer_delete_mark (get_buffer (self), mark);
}

static void
follow_cursor (CsSourceView *self)
{
  GtkTextIter iter;

  remove_mark (self);
  gtk_text_buffer_get_iter_at_line (get_buffer (self), &iter,
                                    (int) cs_source_view_get_line (self) - 1);
  gtk_source_buffer_create_source_mark (GTK_SOURCE_BUFFER (get_buffer (self)), MARK_CATEGORY,
                                        MARK_CATEGORY, &iter);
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
  cs_follow (get_buffer (self), "notify::cursor-position", follow_cursor, self);

  for (guint i = 0; i < G_N_ELEMENTS (self->costs); i++)
    {
      self->costs[i] = cs_cost_gutter_new (i);
      gtk_source_gutter_insert (
        gtk_source_view_get_gutter (GTK_SOURCE_VIEW (self), GTK_TEXT_WINDOW_LEFT),
        GTK_SOURCE_GUTTER_RENDERER (self->costs[i]),
        GTK_SOURCE_VIEW_GUTTER_POSITION_LINES - 2 + (int) i);
    }
}

static void
locate_line (CsSourceView *self, int *y, int *height)
{
  GtkTextBuffer *buffer = get_buffer (self);
  GtkTextIter iter;

  gtk_text_buffer_get_iter_at_mark (buffer, &iter, gtk_text_buffer_get_insert (buffer));
  gtk_text_view_get_line_yrange (GTK_TEXT_VIEW (self), &iter, y, height);
}

/* How many lines to show above the cursor's, if there is room for @n_lines. A span's last known
 * line is seldom its end, so most of the spare room goes below it. */
static int
count_lines_above (CsSourceView *self, int n_lines)
{
  const guint32 line = cs_source_view_get_line (self);
  CsLineSpan shown = { line, line };

  for (guint i = 0; self->spans != NULL && i < self->spans->len; i++)
    {
      const CsLineSpan span = g_array_index (self->spans, CsLineSpan, i);

      if (span.first <= line && line <= span.last && span.last - span.first < (guint) n_lines)
        shown = span;
    }
  return (int) (line - shown.first) + (n_lines - (int) (shown.last - shown.first + 1)) / 3;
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

  gtk_adjustment_set_value (vertical,
                            y - height * count_lines_above (self, (int) page_height / height));
  gtk_adjustment_set_value (gtk_scrollable_get_hadjustment (GTK_SCROLLABLE (self)), 0);
  if (text_height != self->last_text_height)
    {
      self->last_text_height = text_height;
      return G_SOURCE_CONTINUE;
    }

  self->scroll_tick = 0;
  self->last_page_height = page_height;
  self->was_line_visible = TRUE;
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
keep_line_visible (CsSourceView *self)
{
  GtkAdjustment *vertical = gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (self));
  const double top = gtk_adjustment_get_value (vertical);
  const double page_height = gtk_adjustment_get_page_size (vertical);
  const double text_height = gtk_adjustment_get_upper (vertical);
  const gboolean is_resized =
    text_height != self->last_text_height || page_height != self->last_page_height;
  gboolean is_visible;
  int y, height;

  if (self->scroll_tick != 0)
    return;

  locate_line (self, &y, &height);
  is_visible = y >= top && y + height <= top + page_height;
  self->last_text_height = text_height;
  self->last_page_height = page_height;
  if (is_resized && self->was_line_visible && !is_visible)
    start_scrolling (self);
  self->was_line_visible = is_visible;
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
  const graphene_rect_t marks =
    GRAPHENE_RECT_INIT ((float) gtk_widget_get_width (widget) - MARKS_WIDTH, 0, MARKS_WIDTH,
                        (float) gtk_widget_get_height (widget));

  hold_changes_until_drawn (gtk_scrollable_get_hadjustment (GTK_SCROLLABLE (widget)));
  hold_changes_until_drawn (gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (widget)));

  GTK_WIDGET_CLASS (cs_source_view_parent_class)->snapshot (widget, snapshot);
  CS_SOURCE_VIEW (widget)->was_drawn = TRUE;
  cs_cost_gutter_draw_marks (CS_SOURCE_VIEW (widget)->costs[0], snapshot, &marks,
                             cs_source_view_count_lines (CS_SOURCE_VIEW (widget)));
  keep_line_visible (CS_SOURCE_VIEW (widget));
}

static void
cs_source_view_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  GTK_WIDGET_CLASS (cs_source_view_parent_class)->size_allocate (widget, width, height, baseline);

  if (CS_SOURCE_VIEW (widget)->menu != NULL)
    gtk_popover_present (GTK_POPOVER (CS_SOURCE_VIEW (widget)->menu));
}

static void
popup_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  g_signal_emit_by_name (widget, "menu-requested");
}

static gboolean
enter_cb (GtkWidget *widget, GVariant *arguments, gpointer user_data)
{
  return gtk_widget_activate_action (widget, "source.show-rows", NULL);
}

/* A selection stays, to be copied. */
static void
secondary_click_cb (CsSourceView *self, int n_presses, double x, double y, GtkGesture *click)
{
  GtkTextIter iter;
  int buffer_y;

  gtk_gesture_set_state (click, GTK_EVENT_SEQUENCE_CLAIMED);
  gtk_text_view_window_to_buffer_coords (GTK_TEXT_VIEW (self), GTK_TEXT_WINDOW_WIDGET, 0, (int) y,
                                         NULL, &buffer_y);
  gtk_text_view_get_line_at_y (GTK_TEXT_VIEW (self), &iter, buffer_y, NULL);
  if (!gtk_text_buffer_get_has_selection (get_buffer (self)))
    gtk_text_buffer_place_cursor (get_buffer (self), &iter);

  self->pointed = (GdkRectangle){ (int) x, (int) y, 1, 1 };
  g_signal_emit_by_name (self, "menu-requested");
}

static void
cs_source_view_dispose (GObject *object)
{
  g_clear_handle_id (&CS_SOURCE_VIEW (object)->language_source, g_source_remove);
  g_clear_pointer (&CS_SOURCE_VIEW (object)->new_path, g_free);
  g_clear_pointer (&CS_SOURCE_VIEW (object)->menu, gtk_widget_unparent);
  g_clear_pointer (&CS_SOURCE_VIEW (object)->spans, g_array_unref);

  G_OBJECT_CLASS (cs_source_view_parent_class)->dispose (object);
}

static void
cs_source_view_class_init (CsSourceViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->constructed = cs_source_view_constructed;
  G_OBJECT_CLASS (klass)->dispose = cs_source_view_dispose;
  widget_class->snapshot = cs_source_view_snapshot;
  widget_class->size_allocate = cs_source_view_size_allocate;

  cs_class_add_signal (klass, "menu-requested", G_TYPE_NONE);
  gtk_widget_class_install_action (widget_class, "menu.popup", NULL, popup_cb);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_Return, 0, enter_cb, NULL);

  gtk_source_init ();
}

static void
cs_source_view_init (CsSourceView *self)
{
  GtkEventController *click = g_object_new (GTK_TYPE_GESTURE_CLICK, "button", GDK_BUTTON_SECONDARY,
                                            "propagation-phase", GTK_PHASE_CAPTURE, NULL);

  cs_follow (click, "pressed", secondary_click_cb, self);
  gtk_widget_add_controller (GTK_WIDGET (self), click);
}

CsCostGutter *
cs_source_view_get_costs (const CsSourceView *self, guint position)
{
  return self->costs[position];
}

/* Listing the languages and reading one's rules are each slow the first time, so they get a turn
 * each. */
static gboolean
choose_language_cb (gpointer user_data)
{
  CsSourceView *self = user_data;
  g_autofree char *path = g_steal_pointer (&self->new_path);

  if (path != NULL)
    {
      self->language = gtk_source_language_manager_guess_language (
        gtk_source_language_manager_get_default (), path, NULL);
      return G_SOURCE_CONTINUE;
    }

  self->language_source = 0;
  gtk_source_buffer_set_language (GTK_SOURCE_BUFFER (get_buffer (self)), self->language);
  return G_SOURCE_REMOVE;
}

void
cs_source_view_set_text (CsSourceView *self, const char *path, const char *text)
{
  gsize length = strlen (text);

  /* The buffer would take the last line's end for the start of another. */
  if (length > 0 && text[length - 1] == '\n')
    length--;
  if (length > 0 && text[length - 1] == '\r')
    length--;

  gtk_text_buffer_set_text (get_buffer (self), text, (int) length);

  g_free (self->new_path);
  self->new_path = g_strdup (path);
  if (self->language_source == 0)
    self->language_source = cs_add_steps (choose_language_cb, self);
}

guint32
cs_source_view_count_lines (CsSourceView *self)
{
  return gtk_text_buffer_get_line_count (get_buffer (self));
}

guint32
cs_source_view_get_line (CsSourceView *self)
{
  GtkTextIter iter;

  gtk_text_buffer_get_iter_at_mark (get_buffer (self), &iter,
                                    gtk_text_buffer_get_insert (get_buffer (self)));
  return gtk_text_iter_get_line (&iter) + 1;
}

void
cs_source_view_mark_line (CsSourceView *self, guint32 line)
{
  GtkTextIter iter;

  gtk_text_buffer_get_iter_at_line (get_buffer (self), &iter, (int) line - 1);
  gtk_text_buffer_place_cursor (get_buffer (self), &iter);
  follow_cursor (self);
}

/* The first drawing would do this, and GTK would then carry out a pending scroll in the middle of
 * it, after the scrollbar has been laid out. */
static void
highlight_visible_lines (CsSourceView *self)
{
  GdkRectangle area;
  GtkTextIter start, end;

  gtk_text_view_get_visible_rect (GTK_TEXT_VIEW (self), &area);
  gtk_text_view_get_line_at_y (GTK_TEXT_VIEW (self), &start, area.y, NULL);
  gtk_text_view_get_line_at_y (GTK_TEXT_VIEW (self), &end, area.y + area.height, NULL);
  gtk_text_iter_forward_line (&end);
  gtk_source_buffer_ensure_highlight (GTK_SOURCE_BUFFER (get_buffer (self)), &start, &end);
}

gboolean
cs_source_view_show_line (CsSourceView *self, guint32 line, GArray *spans)
{
  GtkTextBuffer *buffer = get_buffer (self);
  const guint32 n_lines = cs_source_view_count_lines (self);
  const gboolean exists = line >= 1 && line <= n_lines;

  g_clear_pointer (&self->spans, g_array_unref);
  self->spans = spans != NULL ? g_array_ref (spans) : NULL;
  cs_source_view_mark_line (self, CLAMP (line, 1, n_lines));
  if (!exists)
    remove_mark (self);
  if (!self->was_drawn && gtk_widget_get_height (GTK_WIDGET (self)) > 0)
    highlight_visible_lines (self);

  /* This has the lines around it measured first. */
  gtk_text_view_scroll_to_mark (GTK_TEXT_VIEW (self), gtk_text_buffer_get_insert (buffer), 0, FALSE,
                                0, 0);
  start_scrolling (self);
  return exists;
}

void
cs_source_view_show_menu (CsSourceView *self, GMenuModel *menu)
{
  GdkRectangle place = self->pointed.width > 0 ? self->pointed : (GdkRectangle){ 0 };

  if (place.width == 0)
    {
      locate_line (self, &place.y, &place.height);
      gtk_text_view_buffer_to_window_coords (GTK_TEXT_VIEW (self), GTK_TEXT_WINDOW_WIDGET, 0,
                                             place.y, NULL, &place.y);
      place.y = CLAMP (place.y, 0, gtk_widget_get_height (GTK_WIDGET (self)) - place.height);
    }
  self->pointed.width = 0;

  cs_menu_pop_up (&self->menu, GTK_WIDGET (self), menu, place);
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
