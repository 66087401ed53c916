#include "app/widgets/cs-chart-view.h"

#include <adwaita.h>
#include <glib/gi18n.h>

#include "app/state/cs-object.h"
#include "app/widgets/cs-drawing.h"
#include "report/charts/cs-point-chart.h"

#define LEAST_WIDTH 200
#define LEAST_HEIGHT 100
#define TIP_GAP 6
#define ZOOM_PER_STEP 1.5
#define PAN_PER_STEP 0.25
#define PIXELS_PER_STEP 40.0

typedef enum
{
  PRESS_NONE,
  PRESS_CLICK,
  PRESS_BAND,
} Press;

struct _CsChartView
{
  GtkWidget parent_instance;

  CsChart *chart;
  gboolean is_laid_out;
  int laid_out_width;
  int laid_out_height;
  GskRenderNode *picture; /* without the highlight */

  /* GTK's own tooltip comes late, and follows only the pointer. */
  CsChartHit *hit;
  GtkWidget *tip;
  GtkLabel *tip_label;
  graphene_point_t pointer;
  Press press;

  GtkWidget *show_all_button;
};

G_DEFINE_FINAL_TYPE (CsChartView, cs_chart_view, GTK_TYPE_WIDGET)

/* Returns FALSE if there is no chart. */
static gboolean
ensure_layout (CsChartView *self)
{
  const CsChartStyle style = cs_widget_get_chart_style (GTK_WIDGET (self));

  if (self->chart != NULL && !self->is_laid_out)
    {
      self->laid_out_width = gtk_widget_get_width (GTK_WIDGET (self));
      self->laid_out_height = gtk_widget_get_height (GTK_WIDGET (self));
      cs_chart_lay_out (self->chart, &style, self->laid_out_width, self->laid_out_height);
      self->is_laid_out = TRUE;
    }
  return self->chart != NULL;
}

static void
describe (CsChartView *self)
{
  g_autofree char *label = self->chart != NULL ? cs_chart_dup_label (self->chart) : g_strdup ("");
  g_autofree char *figures =
    self->chart != NULL ? cs_chart_dup_description (self->chart) : g_strdup ("");

  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL, label,
                                  GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, figures, -1);
}

/* Takes @hit, which may be NULL. */
static void
set_hit (CsChartView *self, CsChartHit *hit)
{
  if (hit == NULL && self->hit == NULL)
    return;

  g_clear_pointer (&self->hit, cs_chart_hit_free);
  self->hit = hit;
  if (hit != NULL)
    gtk_label_set_text (self->tip_label, hit->text);
  else
    describe (self);
  gtk_widget_set_child_visible (self->tip, hit != NULL);
  gtk_widget_set_cursor_from_name (GTK_WIDGET (self),
                                   hit != NULL && hit->positions->len > 0 ? "pointer" : NULL);
  gtk_widget_queue_allocate (GTK_WIDGET (self));
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
invalidate (CsChartView *self)
{
  self->is_laid_out = FALSE;
  self->press = PRESS_NONE;
  g_clear_pointer (&self->picture, gsk_render_node_unref);
  set_hit (self, NULL);
  gtk_widget_set_child_visible (self->show_all_button,
                                CS_IS_POINT_CHART (self->chart)
                                  && cs_point_chart_is_zoomed (CS_POINT_CHART (self->chart)));
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
draw_chart (GtkWidget *widget, cairo_t *cr)
{
  const CsChartStyle style = cs_widget_get_chart_style (widget);

  cs_chart_draw (CS_CHART_VIEW (widget)->chart, cr, &style);
}

static void
cs_chart_view_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  CsChartView *self = CS_CHART_VIEW (widget);
  const graphene_rect_t bounds = GRAPHENE_RECT_INIT (0, 0, (float) gtk_widget_get_width (widget),
                                                     (float) gtk_widget_get_height (widget));

  if (graphene_rect_get_area (&bounds) == 0 || !ensure_layout (self))
    return;

  cs_widget_snapshot_picture (widget, snapshot, &self->picture, draw_chart);
  gtk_widget_snapshot_child (widget, self->show_all_button, snapshot);

  if (self->hit != NULL)
    {
      const CsChartStyle style = cs_widget_get_chart_style (GTK_WIDGET (self));
      cairo_t *cr = gtk_snapshot_append_cairo (snapshot, &bounds);

      cs_chart_hit_draw (self->hit, cr, &style);
      cairo_destroy (cr);
      gtk_widget_snapshot_child (widget, self->tip, snapshot);
    }
}

/* Beside the hit if there is room, otherwise above or below it. */
static void
allocate_tip (CsChartView *self, int width, int height)
{
  const cairo_rectangle_t *area = &self->hit->area;
  const int left = (int) area->x - TIP_GAP;
  const int right = (int) (area->x + area->width) + TIP_GAP;
  const int top = (int) area->y - TIP_GAP;
  const int bottom = (int) (area->y + area->height) + TIP_GAP;
  GtkRequisition size;
  GtkAllocation tip;

  gtk_widget_get_preferred_size (self->tip, NULL, &size);
  tip = (GtkAllocation){ right, top + TIP_GAP, size.width, size.height };
  if (right + size.width > width && left > width - right)
    tip.x = left - size.width;
  if (tip.x < 0 || tip.x + size.width > width)
    {
      if (bottom + size.height <= height)
        tip.y = bottom;
      else if (top >= size.height)
        tip.y = top - size.height;
    }

  tip.x = MAX (MIN (tip.x, width - size.width), 0);
  tip.y = MIN (MAX (tip.y, 0), height - size.height);
  gtk_widget_size_allocate (self->tip, &tip, -1);
}

static void
cs_chart_view_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  CsChartView *self = CS_CHART_VIEW (widget);
  GtkRequisition size;

  gtk_widget_get_preferred_size (self->show_all_button, NULL, &size);
  gtk_widget_size_allocate (
    self->show_all_button,
    &(GtkAllocation){ width - size.width, height - size.height, size.width, size.height }, -1);
  if (width != self->laid_out_width || height != self->laid_out_height)
    invalidate (self);
  if (self->hit != NULL)
    allocate_tip (self, width, height);
}

static void
cs_chart_view_measure (GtkWidget *widget,
                       GtkOrientation orientation,
                       int for_size,
                       int *minimum,
                       int *natural,
                       int *minimum_baseline,
                       int *natural_baseline)
{
  *minimum = orientation == GTK_ORIENTATION_HORIZONTAL ? LEAST_WIDTH : LEAST_HEIGHT;
  *natural = 2 * *minimum;
}

static void
cs_chart_view_system_setting_changed (GtkWidget *widget, GtkSystemSetting setting)
{
  GTK_WIDGET_CLASS (cs_chart_view_parent_class)->system_setting_changed (widget, setting);
  invalidate (CS_CHART_VIEW (widget));
}

static void
motion_cb (CsChartView *self, double x, double y)
{
  const graphene_point_t pointer = GRAPHENE_POINT_INIT ((float) x, (float) y);

  /* GTK repeats the last motion after a layout, which must not undo a step by key. */
  if (graphene_point_equal (&pointer, &self->pointer) || self->press != PRESS_NONE
      || !ensure_layout (self))
    return;

  self->pointer = pointer;
  set_hit (self, cs_chart_hit_test (self->chart, x, y));
}

static void
leave_cb (CsChartView *self)
{
  if (self->press == PRESS_NONE)
    set_hit (self, NULL);
}

static void
activate_hit (CsChartView *self)
{
  if (self->hit != NULL && self->hit->positions->len > 0)
    g_signal_emit_by_name (self, "activated", self->hit);
}

static void
drag_begin_cb (CsChartView *self, double x, double y)
{
  if (!ensure_layout (self)
      || gtk_widget_pick (GTK_WIDGET (self), x, y, GTK_PICK_DEFAULT) != GTK_WIDGET (self))
    return;

  self->press = PRESS_CLICK;
  set_hit (self, cs_chart_hit_test (self->chart, x, y));
}

static void
drag_update_cb (CsChartView *self, double dx, double dy, GtkGestureDrag *drag)
{
  double x, y, end_x, end_y;

  if (self->press == PRESS_CLICK
      && gtk_drag_check_threshold (GTK_WIDGET (self), 0, 0, (int) dx, (int) dy))
    {
      self->press = PRESS_BAND;
      gtk_widget_grab_focus (GTK_WIDGET (self));
    }
  if (self->press != PRESS_BAND)
    return;

  gtk_gesture_drag_get_start_point (drag, &x, &y);
  end_x = CLAMP (x + dx, 0, self->laid_out_width);
  end_y = CLAMP (y + dy, 0, self->laid_out_height);
  set_hit (self, cs_chart_hit_area (self->chart,
                                    (cairo_rectangle_t){ fmin (x, end_x), fmin (y, end_y),
                                                         fabs (end_x - x), fabs (end_y - y) }));
}

static void
drag_end_cb (CsChartView *self)
{
  const Press press = self->press;

  self->press = PRESS_NONE;
  if (press != PRESS_NONE)
    activate_hit (self);
  if (press == PRESS_BAND)
    set_hit (self, NULL);
}

static void
dismiss (CsChartView *self)
{
  self->press = PRESS_NONE;
  set_hit (self, NULL);
}

static void
activate_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  activate_hit (CS_CHART_VIEW (widget));
}

static void
step_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  CsChartView *self = CS_CHART_VIEW (widget);
  const gint64 step = g_variant_get_int32 (parameter);
  const gint64 n_items = ensure_layout (self) ? cs_chart_count_items (self->chart) : 0;
  gint64 item = step > 0 ? -1 : n_items;

  if (n_items == 0)
    return;

  if (self->hit != NULL)
    item = self->hit->item;
  set_hit (self, cs_chart_hit_item (self->chart, (guint) CLAMP (item + step, 0, n_items - 1)));
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  self->hit->text, -1);
}

/* NULL if the chart is of another kind. */
static CsPointChart *
get_zoomable_chart (CsChartView *self)
{
  return ensure_layout (self) && CS_IS_POINT_CHART (self->chart) ? CS_POINT_CHART (self->chart)
                                                                 : NULL;
}

static gboolean
scroll_cb (CsChartView *self, double dx, double dy, GtkEventControllerScroll *scroll)
{
  const GdkModifierType modifiers =
    gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (scroll));
  const gboolean is_wheel = gtk_event_controller_scroll_get_unit (scroll) == GDK_SCROLL_UNIT_WHEEL;
  const gboolean is_sideways = fabs (dx) > fabs (dy);
  const double steps = (is_sideways ? dx : dy) / (is_wheel ? 1 : PIXELS_PER_STEP);
  CsPointChart *chart = get_zoomable_chart (self);

  if (chart == NULL)
    return GDK_EVENT_PROPAGATE;

  if (is_sideways || (modifiers & GDK_SHIFT_MASK) != 0)
    cs_point_chart_pan (chart, steps * PAN_PER_STEP);
  else
    cs_point_chart_zoom (chart, pow (ZOOM_PER_STEP, -steps), self->pointer.x);
  invalidate (self);
  return GDK_EVENT_STOP;
}

/* The highlight stays on its dot, so that the next key zooms about the same one. */
static void
follow_key_move (CsChartView *self, const CsPointChart *chart)
{
  const gboolean has_dot = self->hit != NULL && self->hit->positions->len > 0;
  const guint item =
    has_dot ? cs_point_chart_find_item (chart, g_array_index (self->hit->positions, guint, 0)) : 0;

  invalidate (self);
  if (has_dot && ensure_layout (self) && cs_chart_count_items (self->chart) > 0)
    set_hit (self, cs_chart_hit_item (self->chart, item));
}

/* About the highlighted dot, or else the middle. No steps show all. */
static void
zoom_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  CsChartView *self = CS_CHART_VIEW (widget);
  CsPointChart *chart = get_zoomable_chart (self);
  const int steps = g_variant_get_int32 (parameter);

  if (chart == NULL)
    return;

  if (steps == 0)
    cs_point_chart_show_all (chart);
  else
    cs_point_chart_zoom (chart, pow (ZOOM_PER_STEP, steps),
                         self->hit != NULL ? self->hit->area.x + self->hit->area.width / 2
                                           : self->laid_out_width / 2.0);
  follow_key_move (self, chart);
}

static void
pan_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  CsChartView *self = CS_CHART_VIEW (widget);
  CsPointChart *chart = get_zoomable_chart (self);

  if (chart == NULL)
    return;

  cs_point_chart_pan (chart, g_variant_get_int32 (parameter) * PAN_PER_STEP);
  follow_key_move (self, chart);
}

static gboolean
dismiss_cb (GtkWidget *widget, GVariant *arguments, gpointer user_data)
{
  CsChartView *self = CS_CHART_VIEW (widget);
  const gboolean had_hit = self->hit != NULL;

  dismiss (self);
  return had_hit;
}

static gboolean
cs_chart_view_focus (GtkWidget *widget, GtkDirectionType direction)
{
  if (gtk_widget_is_focus (widget) || !gtk_widget_grab_focus (widget))
    return FALSE;

  /* The highlight is what shows that the keyboard is here. */
  gtk_widget_activate_action (widget, "chart.step", "i", -G_MAXINT32);
  return TRUE;
}

static void
cs_chart_view_dispose (GObject *object)
{
  CsChartView *self = CS_CHART_VIEW (object);

  g_clear_pointer (&self->hit, cs_chart_hit_free);
  g_clear_pointer (&self->tip, gtk_widget_unparent);
  g_clear_pointer (&self->show_all_button, gtk_widget_unparent);
  g_clear_object (&self->chart);
  g_clear_pointer (&self->picture, gsk_render_node_unref);

  G_OBJECT_CLASS (cs_chart_view_parent_class)->dispose (object);
}

static void
cs_chart_view_class_init (CsChartViewClass *klass)
{
  static const struct
  {
    guint key;
    GdkModifierType modifiers;
    const char *action;
    int steps;
  } keys[] = {
    { GDK_KEY_Left, 0, "chart.step", -1 },
    { GDK_KEY_Right, 0, "chart.step", 1 },
    { GDK_KEY_Page_Up, 0, "chart.step", -16 },
    { GDK_KEY_Page_Down, 0, "chart.step", 16 },
    { GDK_KEY_Home, 0, "chart.step", -G_MAXINT32 },
    { GDK_KEY_End, 0, "chart.step", G_MAXINT32 },
    { GDK_KEY_plus, 0, "chart.zoom", 1 },
    { GDK_KEY_equal, 0, "chart.zoom", 1 },
    { GDK_KEY_KP_Add, 0, "chart.zoom", 1 },
    { GDK_KEY_minus, 0, "chart.zoom", -1 },
    { GDK_KEY_KP_Subtract, 0, "chart.zoom", -1 },
    { GDK_KEY_0, 0, "chart.zoom", 0 },
    { GDK_KEY_Left, GDK_CONTROL_MASK, "chart.pan", -1 },
    { GDK_KEY_Right, GDK_CONTROL_MASK, "chart.pan", 1 },
  };
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = cs_chart_view_dispose;
  widget_class->focus = cs_chart_view_focus;
  widget_class->measure = cs_chart_view_measure;
  widget_class->size_allocate = cs_chart_view_size_allocate;
  widget_class->snapshot = cs_chart_view_snapshot;
  widget_class->system_setting_changed = cs_chart_view_system_setting_changed;

  gtk_widget_class_set_css_name (widget_class, "chartview");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);
  gtk_widget_class_install_action (widget_class, "chart.step", "i", step_action);
  gtk_widget_class_install_action (widget_class, "chart.zoom", "i", zoom_action);
  gtk_widget_class_install_action (widget_class, "chart.pan", "i", pan_action);
  for (gsize i = 0; i < G_N_ELEMENTS (keys); i++)
    gtk_widget_class_add_binding_action (widget_class, keys[i].key, keys[i].modifiers,
                                         keys[i].action, "i", keys[i].steps);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_Escape, 0, dismiss_cb, NULL);

  gtk_widget_class_install_action (widget_class, "chart.activate", NULL, activate_action);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Return, 0, "chart.activate", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_KP_Enter, 0, "chart.activate", NULL);
  cs_class_add_signal (klass, "activated", G_TYPE_POINTER);
}

static void
cs_chart_view_init (CsChartView *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  GtkEventController *motion = gtk_event_controller_motion_new ();
  GtkEventController *focus = gtk_event_controller_focus_new ();
  GtkEventController *scroll =
    gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES);
  GtkGesture *drag = gtk_gesture_drag_new ();

  self->show_all_button =
    g_object_new (GTK_TYPE_BUTTON, "label", _ ("Show All"), "focusable", FALSE, NULL);
  gtk_actionable_set_detailed_action_name (GTK_ACTIONABLE (self->show_all_button), "chart.zoom(0)");
  gtk_widget_set_parent (self->show_all_button, widget);
  gtk_widget_set_child_visible (self->show_all_button, FALSE);

  self->tip_label = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, NULL);
  self->tip = g_object_new (ADW_TYPE_BIN, "css-name", "tooltip", "can-target", FALSE, "child",
                            self->tip_label, NULL);
  gtk_widget_add_css_class (self->tip, "background");
  gtk_widget_set_parent (self->tip, widget);
  gtk_widget_set_child_visible (self->tip, FALSE);

  g_signal_connect_swapped (motion, "motion", G_CALLBACK (motion_cb), self);
  g_signal_connect_swapped (motion, "leave", G_CALLBACK (leave_cb), self);
  g_signal_connect_swapped (focus, "leave", G_CALLBACK (leave_cb), self);
  g_signal_connect_swapped (scroll, "scroll", G_CALLBACK (scroll_cb), self);
  g_signal_connect_swapped (drag, "drag-begin", G_CALLBACK (drag_begin_cb), self);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (drag_update_cb), self);
  g_signal_connect_swapped (drag, "drag-end", G_CALLBACK (drag_end_cb), self);
  g_signal_connect_swapped (drag, "cancel", G_CALLBACK (dismiss), self);
  gtk_widget_add_controller (widget, GTK_EVENT_CONTROLLER (drag));
  gtk_widget_add_controller (widget, motion);
  gtk_widget_add_controller (widget, focus);
  gtk_widget_add_controller (widget, scroll);
  gtk_widget_set_focusable (widget, TRUE);

  g_signal_connect (self, "notify::scale-factor", G_CALLBACK (invalidate), NULL);
  cs_follow (adw_style_manager_get_default (), "notify::dark", invalidate, self);
}

void
cs_chart_view_set_chart (CsChartView *self, CsChart *chart)
{
  g_return_if_fail (CS_IS_CHART_VIEW (self));

  if (!g_set_object (&self->chart, chart))
    return;

  invalidate (self);
  describe (self);
}

CsChart *
cs_chart_view_get_chart (CsChartView *self)
{
  g_return_val_if_fail (CS_IS_CHART_VIEW (self), NULL);

  return self->chart;
}

const CsChartHit *
cs_chart_view_get_hit (CsChartView *self)
{
  g_return_val_if_fail (CS_IS_CHART_VIEW (self), NULL);

  return self->hit;
}
