#include "app/record/cs-output-view.h"

#include "app/widgets/cs-pane.h"
#include "report/cs-text.h"

/* Longer lines are broken, so that the number of lines bounds the size. */
#define MAX_LINE_BYTES 500
#define MAX_CHARACTER_BYTES 4
#define SHOW_INTERVAL_MS 100
#define END_MARGIN 20

struct _CsOutputView
{
  AdwBin parent_instance;

  GtkWidget *cut_label;
  GtkAdjustment *position;
  GtkTextBuffer *buffer;

  GQueue unshown; /* whole lines, as they came */
  GString *line;  /* the unfinished one, which is the buffer's last */
  gboolean has_returned;
  GRegex *escapes;
  gboolean follows;
  guint show_id;
};

G_DEFINE_FINAL_TYPE (CsOutputView, cs_output_view, ADW_TYPE_BIN)

static void
append_printable (const CsOutputView *self, GString *text, const char *line)
{
  g_autofree char *plain = g_regex_replace_literal (self->escapes, line, -1, 0, "", 0, NULL);
  g_auto (GStrv) cells = g_strsplit (plain != NULL ? plain : line, "\t", -1);

  for (guint i = 0; cells[i] != NULL; i++)
    {
      g_autofree char *cell = cs_text_dup_printable (cells[i]);

      g_string_append_printf (text, "%s%s", i > 0 ? "\t" : "", cell);
    }
}

static void
drop_first_lines (CsOutputView *self)
{
  const int excess = gtk_text_buffer_get_line_count (self->buffer) - 1 - CS_OUTPUT_MAX_LINES;
  GtkTextIter start, end;

  if (excess <= 0)
    return;

  gtk_text_buffer_get_start_iter (self->buffer, &start);
  gtk_text_buffer_get_iter_at_line (self->buffer, &end, excess);
  gtk_text_buffer_delete (self->buffer, &start, &end);
  gtk_widget_set_visible (self->cut_label, TRUE);
}

static double
get_end (GtkAdjustment *position)
{
  return gtk_adjustment_get_upper (position) - gtk_adjustment_get_page_size (position);
}

/* The text view's own scrolling is animated, and falls behind fast output. */
static void
height_changed_cb (CsOutputView *self)
{
  if (self->follows)
    gtk_adjustment_set_value (self->position, get_end (self->position));
}

static void
show_lines (CsOutputView *self)
{
  g_autoptr (GString) text = g_string_new (NULL);
  GtkTextIter start, end;

  g_clear_handle_id (&self->show_id, g_source_remove);
  while (self->unshown.length > 0)
    {
      g_autofree char *line = g_queue_pop_head (&self->unshown);

      append_printable (self, text, line);
      g_string_append_c (text, '\n');
    }
  append_printable (self, text, self->line->str);

  /* Someone who has scrolled up is reading. */
  self->follows =
    gtk_adjustment_get_value (self->position) + END_MARGIN >= get_end (self->position);
  gtk_text_buffer_get_end_iter (self->buffer, &end);
  start = end;
  gtk_text_iter_set_line_offset (&start, 0);
  gtk_text_buffer_delete (self->buffer, &start, &end);
  gtk_text_buffer_insert_with_tags_by_name (self->buffer, &end, text->str, -1, "verbatim", NULL);
  drop_first_lines (self);
}

static void
end_line (CsOutputView *self)
{
  g_queue_push_tail (&self->unshown, g_strdup (self->line->str));
  g_string_truncate (self->line, 0);

  /* One too many, so that the loss is noticed when they are shown. */
  if (self->unshown.length > CS_OUTPUT_MAX_LINES + 1)
    g_free (g_queue_pop_head (&self->unshown));
}

static void
add_byte (CsOutputView *self, char byte)
{
  const gboolean continues_character = (byte & 0xc0) == 0x80;

  if (byte == '\n')
    end_line (self);
  else if (byte != '\r' && byte != '\0')
    {
      /* A progress bar writes over its line. */
      if (self->has_returned)
        g_string_truncate (self->line, 0);
      if (self->line->len >= MAX_LINE_BYTES + (continues_character ? MAX_CHARACTER_BYTES : 0))
        end_line (self);
      g_string_append_c (self->line, byte);
    }
  self->has_returned = byte == '\r';
}

static void
show_cb (gpointer user_data)
{
  CsOutputView *self = user_data;

  self->show_id = 0;
  show_lines (self);
}

void
cs_output_view_append (CsOutputView *self, GBytes *bytes)
{
  gsize size;
  const char *data = g_bytes_get_data (bytes, &size);

  for (gsize i = 0; i < size; i++)
    add_byte (self, data[i]);
  if (self->show_id == 0)
    self->show_id = g_timeout_add_once (SHOW_INTERVAL_MS, show_cb, self);
}

void
cs_output_view_clear (CsOutputView *self)
{
  g_queue_clear_full (&self->unshown, g_free);
  g_string_truncate (self->line, 0);
  gtk_text_buffer_set_text (self->buffer, "", 0);
  gtk_widget_set_visible (self->cut_label, FALSE);
}

char *
cs_output_view_dup_last_lines (CsOutputView *self, int n_lines)
{
  GtkTextIter start, end;

  show_lines (self);
  gtk_text_buffer_get_end_iter (self->buffer, &end);
  start = end;
  gtk_text_iter_backward_lines (&start, n_lines);
  return g_strstrip (gtk_text_iter_get_text (&start, &end));
}

static void
cs_output_view_dispose (GObject *object)
{
  g_clear_handle_id (&CS_OUTPUT_VIEW (object)->show_id, g_source_remove);

  G_OBJECT_CLASS (cs_output_view_parent_class)->dispose (object);
}

static void
cs_output_view_finalize (GObject *object)
{
  CsOutputView *self = CS_OUTPUT_VIEW (object);

  g_queue_clear_full (&self->unshown, g_free);
  g_string_free (self->line, TRUE);
  g_regex_unref (self->escapes);

  G_OBJECT_CLASS (cs_output_view_parent_class)->finalize (object);
}

static void
cs_output_view_class_init (CsOutputViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = cs_output_view_dispose;
  G_OBJECT_CLASS (klass)->finalize = cs_output_view_finalize;

  cs_class_set_template (klass, "record/cs-output-view.ui");
  gtk_widget_class_bind_template_child (widget_class, CsOutputView, cut_label);
  gtk_widget_class_bind_template_child (widget_class, CsOutputView, position);
  gtk_widget_class_bind_template_child (widget_class, CsOutputView, buffer);
  gtk_widget_class_bind_template_callback (widget_class, height_changed_cb);
}

static void
cs_output_view_init (CsOutputView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));

  self->line = g_string_new (NULL);

  /* Colours and cursor movements. */
  self->escapes = g_regex_new ("\\e\\[[0-?]*[ -/]*[@-~]", G_REGEX_RAW, 0, NULL);
  gtk_text_buffer_create_tag (self->buffer, "verbatim", "insert-hyphens", FALSE, NULL);
}
