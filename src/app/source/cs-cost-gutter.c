#include "app/source/cs-cost-gutter.h"

#include <adwaita.h>
#include <glib/gi18n.h>

#include "app/state/cs-object.h"
#include "report/cs-numbers.h"

#define PADDING 4
#define MARK_HEIGHT 3
#define LEAST_MARK_WIDTH 3

struct _CsCostGutter
{
  GtkSourceGutterRendererText parent_instance;

  guint position;
  const CsLineCosts *costs;
  char *title;
};

G_DEFINE_FINAL_TYPE (CsCostGutter, cs_cost_gutter, GTK_SOURCE_TYPE_GUTTER_RENDERER_TEXT)

static double
get_cost (const CsCostGutter *self, guint32 line)
{
  return self->costs != NULL ? cs_line_costs_get (self->costs, line).cost : 0;
}

/* By the costliest line, so that a cheap row's lines can be told apart too. */
static float
get_heat (const CsCostGutter *self, double cost)
{
  return self->costs != NULL ? (float) (cost / self->costs->greatest) : 0;
}

static GdkRGBA
get_color (const CsCostGutter *self, float heat, float opacity)
{
  return self->position == 0 ? (GdkRGBA){ 0.96F, 0.65F - 0.3F * heat, 0.05F, opacity }
                             : (GdkRGBA){ 0.62F, 0.4F, 0.9F, opacity };
}

/* It fills the cell, since the end of a bar would cut through the digits. */
static void
draw_tint (CsCostGutter *self, GtkSnapshot *snapshot, int y, int height, float heat)
{
  const float width = (float) gtk_widget_get_width (GTK_WIDGET (self));
  const GdkRGBA color = get_color (self, heat, 0.06F + 0.6F * heat);

  gtk_snapshot_append_color (snapshot, &color,
                             &GRAPHENE_RECT_INIT (0, (float) y, width, (float) height));
}

static void
measure_line (GtkSourceGutterLines *lines, guint index, int *y, int *height)
{
#if GTK_SOURCE_CHECK_VERSION(5, 18, 0)
  double top, extent;

  gtk_source_gutter_lines_get_line_extent (
    lines, index, GTK_SOURCE_GUTTER_RENDERER_ALIGNMENT_MODE_CELL, &top, &extent);
  *y = (int) top;
  *height = (int) extent;
#else
  gtk_source_gutter_lines_get_line_yrange (
    lines, index, GTK_SOURCE_GUTTER_RENDERER_ALIGNMENT_MODE_CELL, y, height);
#endif
}

static void
cs_cost_gutter_snapshot_line (GtkSourceGutterRenderer *renderer,
                              GtkSnapshot *snapshot,
                              GtkSourceGutterLines *lines,
                              guint index)
{
  CsCostGutter *self = CS_COST_GUTTER (renderer);
  const double cost = get_cost (self, index + 1);
  g_autofree char *share = NULL;
  g_autofree char *markup = NULL;
  int y, height;

  if (cost == 0)
    return;

  measure_line (lines, index, &y, &height);
  draw_tint (self, snapshot, y, height, get_heat (self, cost));

  /* The colours of line numbers are too faint to read on a tint. */
  share = cs_format_share (cost / self->costs->total);
  markup = g_markup_printf_escaped (
    "<span color='%s'>%s</span>",
    adw_style_manager_get_dark (adw_style_manager_get_default ()) ? "white" : "black", share);
  gtk_source_gutter_renderer_text_set_markup (GTK_SOURCE_GUTTER_RENDERER_TEXT (self), markup, -1);
  GTK_SOURCE_GUTTER_RENDERER_CLASS (cs_cost_gutter_parent_class)
    ->snapshot_line (renderer, snapshot, lines, index);
}

/* The width is that of the longest share, so that the code stays put from row to row. */
static void
cs_cost_gutter_measure (GtkWidget *widget,
                        GtkOrientation orientation,
                        int for_size,
                        int *minimum,
                        int *natural,
                        int *minimum_baseline,
                        int *natural_baseline)
{
  g_autofree char *longest = cs_format_share (1);
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (widget, longest);
  int width;

  pango_layout_get_pixel_size (layout, &width, NULL);
  *minimum = *natural = orientation == GTK_ORIENTATION_HORIZONTAL ? width + 2 * PADDING : 0;
}

/* The line at a height in the widget, or 0 below the last. */
static guint32
find_line (CsCostGutter *self, int y)
{
  GtkTextView *view =
    GTK_TEXT_VIEW (gtk_source_gutter_renderer_get_view (GTK_SOURCE_GUTTER_RENDERER (self)));
  GtkTextIter iter;
  int buffer_y, top, height;

  gtk_text_view_window_to_buffer_coords (view, GTK_TEXT_WINDOW_LEFT, 0, y, NULL, &buffer_y);
  gtk_text_view_get_line_at_y (view, &iter, buffer_y, NULL);
  gtk_text_view_get_line_yrange (view, &iter, &top, &height);
  return buffer_y < top + height ? gtk_text_iter_get_line (&iter) + 1 : 0;
}

static gboolean
cs_cost_gutter_query_tooltip (GtkWidget *widget,
                              int x,
                              int y,
                              gboolean is_by_keyboard,
                              GtkTooltip *tooltip)
{
  CsCostGutter *self = CS_COST_GUTTER (widget);
  g_autofree char *text = cs_cost_gutter_describe_line (self, find_line (self, y));

  gtk_tooltip_set_text (tooltip, text);
  return text != NULL;
}

static void
motion_cb (CsCostGutter *self, double x, double y)
{
  gtk_widget_set_cursor_from_name (
    GTK_WIDGET (self), get_cost (self, find_line (self, (int) y)) > 0 ? "pointer" : "default");
}

static void
pressed_cb (CsCostGutter *self, int n_presses, double x, double y, GtkGesture *click)
{
  if (get_cost (self, find_line (self, (int) y)) > 0)
    gtk_gesture_set_state (click, GTK_EVENT_SEQUENCE_CLAIMED);
}

static void
released_cb (CsCostGutter *self, int n_presses, double x, double y)
{
  const guint32 line = find_line (self, (int) y);

  if (get_cost (self, line) > 0)
    g_signal_emit_by_name (self, "clicked", line);
}

static void
cs_cost_gutter_finalize (GObject *object)
{
  g_free (CS_COST_GUTTER (object)->title);

  G_OBJECT_CLASS (cs_cost_gutter_parent_class)->finalize (object);
}

static void
cs_cost_gutter_class_init (CsCostGutterClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cs_cost_gutter_finalize;
  GTK_WIDGET_CLASS (klass)->measure = cs_cost_gutter_measure;
  GTK_WIDGET_CLASS (klass)->query_tooltip = cs_cost_gutter_query_tooltip;
  GTK_SOURCE_GUTTER_RENDERER_CLASS (klass)->snapshot_line = cs_cost_gutter_snapshot_line;

  cs_class_add_signal (klass, "clicked", G_TYPE_UINT);
}

static void
cs_cost_gutter_init (CsCostGutter *self)
{
  GtkGesture *click = gtk_gesture_click_new ();
  GtkEventController *motion = gtk_event_controller_motion_new ();

  g_object_set (self, "xalign", 1.0, "yalign", 0.5, "xpad", PADDING, "has-tooltip", TRUE, "visible",
                FALSE, NULL);
  gtk_widget_add_css_class (GTK_WIDGET (self), "view");

  cs_follow (click, "pressed", pressed_cb, self);
  cs_follow (click, "released", released_cb, self);
  cs_follow (motion, "motion", motion_cb, self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (click));
  gtk_widget_add_controller (GTK_WIDGET (self), motion);
}

CsCostGutter *
cs_cost_gutter_new (guint position)
{
  CsCostGutter *self = g_object_new (CS_TYPE_COST_GUTTER, NULL);

  self->position = position;
  return self;
}

/* The lines that share a mark give it the cost of their costliest. */
void
cs_cost_gutter_draw_marks (const CsCostGutter *self,
                           GtkSnapshot *snapshot,
                           const graphene_rect_t *area,
                           guint n_lines)
{
  const guint n_marks = MAX ((int) area->size.height / MARK_HEIGHT, 1);
  g_autofree double *costs = g_new0 (double, n_marks);

  for (guint i = 0; self->costs != NULL && i < self->costs->lines->len; i++)
    {
      const CsLineCost *line = &g_array_index (self->costs->lines, CsLineCost, i);
      const guint mark = (guint) (fmin ((line->line - 0.5) / n_lines, 1) * n_marks);

      if (mark < n_marks)
        costs[mark] = fmax (costs[mark], line->cost);
    }

  for (guint mark = 0; mark < n_marks; mark++)
    if (costs[mark] > 0)
      {
        const float heat = get_heat (self, costs[mark]);
        const float width =
          roundf (LEAST_MARK_WIDTH + heat * (area->size.width - LEAST_MARK_WIDTH));
        const GdkRGBA color = get_color (self, heat, 1);

        gtk_snapshot_append_color (
          snapshot, &color,
          &GRAPHENE_RECT_INIT (area->origin.x + area->size.width - width,
                               area->origin.y + (float) (mark * MARK_HEIGHT), width, MARK_HEIGHT));
      }
}

void
cs_cost_gutter_set_costs (CsCostGutter *self, const CsLineCosts *costs, const char *title)
{
  g_return_if_fail (CS_IS_COST_GUTTER (self));

  self->costs = costs;
  gtk_widget_set_visible (GTK_WIDGET (self), costs != NULL);
  g_free (self->title);
  self->title = g_strdup (title);
  gtk_widget_queue_draw (GTK_WIDGET (self));

  /* It is the gutter that draws the lines of its renderers. */
  gtk_widget_queue_draw (gtk_widget_get_parent (GTK_WIDGET (self)));
}

char *
cs_cost_gutter_describe_line (const CsCostGutter *self, guint32 line)
{
  const CsLineCosts *costs = self->costs;
  const double cost = get_cost (self, line);
  g_autofree char *value = NULL;
  g_autofree char *of_total = NULL;
  g_autofree char *of_row = NULL;
  GString *text;
  CsUnit unit;

  if (cost == 0)
    return NULL;

  unit = cs_metric_get_info (costs->metric)->unit;
  value = cs_format_value (cost, unit);
  of_total = cs_format_share (cost / costs->total);
  of_row = cs_format_share (cost / costs->row_cost);

  text = g_string_new (NULL);
  /* Translators: a metric's name, a line number and a value. */
  g_string_printf (text, _ ("%s of line %u and its calls: %s"), self->title, line, value);
  g_string_append_c (text, '\n');
  if (costs->row_cost == costs->total)
    g_string_append_printf (text, _ ("%s of the total"), of_total);
  else
    g_string_append_printf (text, _ ("%s of the total, %s of this row"), of_total, of_row);

  if (cs_line_costs_get (costs, line).self > 0)
    {
      g_autofree char *own = cs_format_value (cs_line_costs_get (costs, line).self, unit);

      g_string_append_printf (g_string_append_c (text, '\n'), _ ("Without its calls: %s"), own);
    }
  return g_string_free (text, FALSE);
}
