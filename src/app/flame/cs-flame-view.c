#include "app/flame/cs-flame-view.h"

#include <adwaita.h>

#include "app/state/cs-object.h"
#include "app/widgets/cs-drawing.h"
#include "report/flame/cs-flame-chart.h"
#include "report/flame/cs-flame-words.h"

#define MARGIN 12
#define OUTLINE_WIDTH 2
#define SCROLL_STEP 20

struct _CsFlameView
{
  GtkWidget parent_instance;

  CsFlame *flame;
  CsChart *chart;
  const CsFlameGeometry *geometry; /* NULL until the chart is laid out */
  guint selected;
  guint hovered;
  gboolean must_reveal;
  graphene_point_t pointer;

  GskRenderNode *picture; /* of the visible part */
  int ahead_width;        /* the size that it was drawn for ahead of the next allocation, or 0 */
  int ahead_height;

  GtkAdjustment *hadjustment;
  GtkAdjustment *vadjustment;
};

enum
{
  PROP_HADJUSTMENT = 1,
  PROP_VADJUSTMENT,
  PROP_HSCROLL_POLICY,
  PROP_VSCROLL_POLICY,
};

G_DEFINE_FINAL_TYPE_WITH_CODE (CsFlameView,
                               cs_flame_view,
                               GTK_TYPE_WIDGET,
                               G_IMPLEMENT_INTERFACE (GTK_TYPE_SCROLLABLE, NULL))

static double
get_scroll (const CsFlameView *self)
{
  return round (gtk_adjustment_get_value (self->vadjustment));
}

static guint
find_box (const CsFlameView *self, double x, double y)
{
  return self->geometry != NULL
           ? cs_flame_geometry_find_box (self->geometry, x - MARGIN, y + get_scroll (self))
           : CS_NO_BOX;
}

static void
set_hovered (CsFlameView *self, guint box)
{
  if (self->hovered == box)
    return;

  self->hovered = box;
  gtk_widget_queue_draw (GTK_WIDGET (self));
  g_signal_emit_by_name (self, "pointed-changed");
}

static void
redraw (CsFlameView *self)
{
  g_clear_pointer (&self->picture, gsk_render_node_unref);
  set_hovered (self, CS_NO_BOX);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
draw_picture (GtkWidget *widget, cairo_t *cr)
{
  CsFlameView *self = CS_FLAME_VIEW (widget);
  const CsChartStyle style = cs_widget_get_chart_style (widget);

  cairo_translate (cr, MARGIN, -get_scroll (self));
  cs_chart_draw (self->chart, cr, &style);
}

static void
snapshot_mark (CsFlameView *self, GtkSnapshot *snapshot, guint position, gboolean is_outline)
{
  const CsPalette *palette = cs_get_current_palette ();
  const CsFlameBox *box = cs_flame_get_box (self->flame, position);
  const cairo_rectangle_t area = cs_flame_geometry_get_rectangle (self->geometry, box);
  graphene_rect_t bounds =
    GRAPHENE_RECT_INIT ((float) area.x, (float) area.y, (float) area.width, (float) area.height);
  cairo_t *cr;

  graphene_rect_inset (&bounds, -OUTLINE_WIDTH, -OUTLINE_WIDTH);
  cr = gtk_snapshot_append_cairo (snapshot, &bounds);
  cs_flame_geometry_trace (self->geometry, box, cr);
  cs_color_apply (is_outline ? palette->text : palette->highlight, cr);
  cairo_set_line_width (cr, OUTLINE_WIDTH);
  cairo_set_line_join (cr, CAIRO_LINE_JOIN_ROUND);
  if (is_outline)
    cairo_stroke (cr);
  else
    cairo_fill (cr);
  cairo_destroy (cr);
}

static void
cs_flame_view_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  CsFlameView *self = CS_FLAME_VIEW (widget);

  if (self->geometry == NULL)
    return;

  cs_widget_snapshot_picture (widget, snapshot, &self->picture, draw_picture);
  gtk_snapshot_translate (snapshot, &GRAPHENE_POINT_INIT (MARGIN, (float) -get_scroll (self)));
  if (self->hovered != CS_NO_BOX)
    snapshot_mark (self, snapshot, self->hovered, FALSE);
  if (self->selected != CS_NO_BOX)
    snapshot_mark (self, snapshot, self->selected, TRUE);
}

static void
reveal_selected (CsFlameView *self)
{
  cairo_rectangle_t area;

  self->must_reveal = self->geometry == NULL;
  if (self->must_reveal || self->selected == CS_NO_BOX)
    return;

  area = cs_flame_geometry_get_rectangle (self->geometry,
                                          cs_flame_get_box (self->flame, self->selected));
  gtk_adjustment_clamp_page (self->vadjustment, self->selected > 0 ? area.y - MARGIN : 0,
                             area.y + area.height + MARGIN);
}

static void
cs_flame_view_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  CsFlameView *self = CS_FLAME_VIEW (widget);
  const CsChartStyle style = cs_widget_get_chart_style (GTK_WIDGET (self));
  double extent = height;

  if (self->chart != NULL)
    {
      CsFlameChart *chart = CS_FLAME_CHART (self->chart);

      extent =
        MARGIN
        + cs_flame_chart_lay_out_unshrunk (chart, &style, width - 2 * MARGIN, height - MARGIN);
      self->geometry = cs_flame_chart_get_geometry (chart);
    }

  if (self->ahead_width != width || self->ahead_height != height)
    g_clear_pointer (&self->picture, gsk_render_node_unref);
  self->ahead_width = 0;
  gtk_adjustment_configure (self->vadjustment, get_scroll (self), 0, extent, SCROLL_STEP,
                            MAX (height - SCROLL_STEP, 1), height);
  if (self->must_reveal)
    reveal_selected (self);
}

static void
cs_flame_view_system_setting_changed (GtkWidget *widget, GtkSystemSetting setting)
{
  GTK_WIDGET_CLASS (cs_flame_view_parent_class)->system_setting_changed (widget, setting);
  gtk_widget_queue_resize (widget);
}

static gboolean
cs_flame_view_query_tooltip (GtkWidget *widget,
                             int x,
                             int y,
                             gboolean is_by_key,
                             GtkTooltip *tooltip)
{
  const CsFlameView *self = CS_FLAME_VIEW (widget);
  const guint box = is_by_key ? CS_NO_BOX : find_box (self, x, y);
  g_autoptr (CsChartHit) hit = box != CS_NO_BOX ? cs_chart_hit_item (self->chart, box) : NULL;

  if (hit == NULL)
    return FALSE;

  /* Without an area, GTK would put the tooltip below the whole widget. */
  gtk_tooltip_set_tip_area (tooltip,
                            &(GdkRectangle){ x - MARGIN, y - MARGIN, 2 * MARGIN, 2 * MARGIN });
  gtk_tooltip_set_text (tooltip, hit->text);
  return TRUE;
}

static void
motion_cb (CsFlameView *self, double x, double y)
{
  const graphene_point_t pointer = GRAPHENE_POINT_INIT ((float) x, (float) y);

  /* GTK repeats the last motion after a layout, which must not hide a step by key. */
  if (graphene_point_equal (&pointer, &self->pointer))
    return;

  self->pointer = pointer;
  set_hovered (self, find_box (self, x, y));
}

static void
leave_cb (CsFlameView *self)
{
  set_hovered (self, CS_NO_BOX);
}

static void
emit_row (CsFlameView *self, const char *signal, guint box)
{
  if (box != CS_NO_BOX)
    g_signal_emit_by_name (self, signal, cs_flame_get_box (self->flame, box)->row);
}

static void
pressed_cb (CsFlameView *self, int n_presses, double x, double y)
{
  gtk_widget_grab_focus (GTK_WIDGET (self));
  emit_row (self, n_presses == 2 ? "row-activated" : "row-chosen", find_box (self, x, y));
}

/* The menu is about the selected row, which may lie below the outlined box until that is chosen. */
static void
request_menu (CsFlameView *self, guint box, double x, double y)
{
  emit_row (self, "row-chosen", box);
  g_signal_emit_by_name (self, "menu-requested", &GRAPHENE_POINT_INIT ((float) x, (float) y));
}

static void
secondary_pressed_cb (CsFlameView *self, int n_presses, double x, double y)
{
  const guint box = find_box (self, x, y);

  gtk_widget_grab_focus (GTK_WIDGET (self));
  if (box != CS_NO_BOX)
    request_menu (self, box, x, y);
}

static void
menu_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  CsFlameView *self = CS_FLAME_VIEW (widget);
  cairo_rectangle_t area;

  if (self->geometry == NULL || self->selected == CS_NO_BOX)
    return;

  reveal_selected (self);
  area = cs_flame_geometry_get_rectangle (self->geometry,
                                          cs_flame_get_box (self->flame, self->selected));
  request_menu (self, self->selected, MARGIN + area.x + area.width / 2,
                area.y + area.height - get_scroll (self));
}

static void
step_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  CsFlameView *self = CS_FLAME_VIEW (widget);

  if (self->flame == NULL)
    return;

  set_hovered (self, CS_NO_BOX);
  emit_row (self, "row-chosen",
            self->selected != CS_NO_BOX
              ? cs_flame_step (self->flame, self->selected, g_variant_get_uint32 (parameter))
              : 0);
}

static void
activate_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  CsFlameView *self = CS_FLAME_VIEW (widget);

  emit_row (self, "row-activated", self->selected);
}

static void
set_vadjustment (CsFlameView *self, GtkAdjustment *adjustment)
{
  if (self->vadjustment != NULL)
    g_signal_handlers_disconnect_by_data (self->vadjustment, self);
  g_clear_object (&self->vadjustment);
  self->vadjustment =
    g_object_ref_sink (adjustment != NULL ? adjustment : gtk_adjustment_new (0, 0, 0, 0, 0, 0));
  cs_follow (self->vadjustment, "value-changed", redraw, self);
}

static void
cs_flame_view_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  CsFlameView *self = CS_FLAME_VIEW (object);

  if (id == PROP_HADJUSTMENT)
    g_set_object (&self->hadjustment, g_value_get_object (value));
  else if (id == PROP_VADJUSTMENT)
    set_vadjustment (self, g_value_get_object (value));
}

static void
cs_flame_view_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  const CsFlameView *self = CS_FLAME_VIEW (object);

  if (id == PROP_HADJUSTMENT || id == PROP_VADJUSTMENT)
    g_value_set_object (value, id == PROP_HADJUSTMENT ? self->hadjustment : self->vadjustment);
  else
    g_value_set_enum (value, GTK_SCROLL_MINIMUM);
}

static void
cs_flame_view_finalize (GObject *object)
{
  CsFlameView *self = CS_FLAME_VIEW (object);

  g_clear_pointer (&self->flame, cs_flame_unref);
  g_clear_object (&self->chart);
  g_clear_pointer (&self->picture, gsk_render_node_unref);
  g_clear_object (&self->hadjustment);
  g_clear_object (&self->vadjustment);

  G_OBJECT_CLASS (cs_flame_view_parent_class)->finalize (object);
}

static void
install_keys (GtkWidgetClass *widget_class)
{
  static const guint step_keys[] = {
    [CS_FLAME_STEP_PARENT] = GDK_KEY_Up,
    [CS_FLAME_STEP_CHILD] = GDK_KEY_Down,
    [CS_FLAME_STEP_PREVIOUS] = GDK_KEY_Left,
    [CS_FLAME_STEP_NEXT] = GDK_KEY_Right,
  };

  gtk_widget_class_install_action (widget_class, "box.step", "u", step_action);
  gtk_widget_class_install_action (widget_class, "box.activate", NULL, activate_action);
  gtk_widget_class_install_action (widget_class, "box.menu", NULL, menu_action);
  for (guint step = 0; step < G_N_ELEMENTS (step_keys); step++)
    gtk_widget_class_add_binding_action (widget_class, step_keys[step], 0, "box.step", "u", step);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Return, 0, "box.activate", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_KP_Enter, 0, "box.activate", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Menu, 0, "box.menu", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_F10, GDK_SHIFT_MASK, "box.menu", NULL);
}

static void
cs_flame_view_class_init (CsFlameViewClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->finalize = cs_flame_view_finalize;
  object_class->get_property = cs_flame_view_get_property;
  object_class->set_property = cs_flame_view_set_property;
  widget_class->query_tooltip = cs_flame_view_query_tooltip;
  widget_class->size_allocate = cs_flame_view_size_allocate;
  widget_class->snapshot = cs_flame_view_snapshot;
  widget_class->system_setting_changed = cs_flame_view_system_setting_changed;

  g_object_class_override_property (object_class, PROP_HADJUSTMENT, "hadjustment");
  g_object_class_override_property (object_class, PROP_VADJUSTMENT, "vadjustment");
  g_object_class_override_property (object_class, PROP_HSCROLL_POLICY, "hscroll-policy");
  g_object_class_override_property (object_class, PROP_VSCROLL_POLICY, "vscroll-policy");

  cs_class_add_signal (klass, "row-chosen", G_TYPE_UINT);
  cs_class_add_signal (klass, "row-activated", G_TYPE_UINT);
  cs_class_add_signal (klass, "menu-requested", G_TYPE_POINTER);
  cs_class_add_signal (klass, "pointed-changed", G_TYPE_NONE);

  gtk_widget_class_set_css_name (widget_class, "flameview");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);
  install_keys (widget_class);
}

static void
cs_flame_view_init (CsFlameView *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  GtkEventController *motion = gtk_event_controller_motion_new ();
  GtkGesture *click = gtk_gesture_click_new ();
  GtkGesture *secondary_click = gtk_gesture_click_new ();

  self->selected = CS_NO_BOX;
  self->hovered = CS_NO_BOX;

  g_signal_connect_swapped (motion, "motion", G_CALLBACK (motion_cb), self);
  g_signal_connect_swapped (motion, "leave", G_CALLBACK (leave_cb), self);
  g_signal_connect_swapped (click, "pressed", G_CALLBACK (pressed_cb), self);
  g_signal_connect_swapped (secondary_click, "pressed", G_CALLBACK (secondary_pressed_cb), self);
  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (secondary_click), GDK_BUTTON_SECONDARY);
  gtk_widget_add_controller (widget, GTK_EVENT_CONTROLLER (secondary_click));
  gtk_widget_add_controller (widget, motion);
  gtk_widget_add_controller (widget, GTK_EVENT_CONTROLLER (click));
  gtk_widget_set_focusable (widget, TRUE);
  gtk_widget_set_has_tooltip (widget, TRUE);
  gtk_widget_set_overflow (widget, GTK_OVERFLOW_HIDDEN);

  g_signal_connect (self, "notify::scale-factor", G_CALLBACK (redraw), NULL);
  cs_follow (adw_style_manager_get_default (), "notify::dark", redraw, self);
}

static void
describe (CsFlameView *self)
{
  g_autofree char *title = cs_flame_dup_title (self->flame);
  g_autofree char *text =
    self->selected != CS_NO_BOX && self->selected > 0
      ? cs_flame_dup_box_text (self->flame, cs_flame_get_box (self->flame, self->selected), ". ")
      : cs_flame_dup_summary (self->flame);

  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL, title,
                                  GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, text, -1);
}

void
cs_flame_view_set_flame (CsFlameView *self, CsFlame *flame, CsFlameShape shape)
{
  g_autoptr (CsFlame) previous G_GNUC_UNUSED = g_steal_pointer (&self->flame);

  g_clear_object (&self->chart);
  self->geometry = NULL;
  self->selected = CS_NO_BOX;
  if (flame != NULL)
    {
      self->flame = cs_flame_ref (flame);
      self->chart = cs_flame_chart_new (flame, shape);
      describe (self);
    }
  redraw (self);
  gtk_widget_queue_resize (GTK_WIDGET (self));
}

void
cs_flame_view_select_row (CsFlameView *self, CsRow row)
{
  g_return_if_fail (self->flame != NULL);

  self->selected = cs_flame_find_row (self->flame, row);
  reveal_selected (self);
  describe (self);
  gtk_widget_queue_draw (GTK_WIDGET (self));
  g_signal_emit_by_name (self, "pointed-changed");
}

const CsFlameBox *
cs_flame_view_get_pointed (const CsFlameView *self)
{
  const guint box = self->hovered != CS_NO_BOX ? self->hovered : self->selected;

  return box != CS_NO_BOX ? cs_flame_get_box (self->flame, box) : NULL;
}

void
cs_flame_view_draw_ahead (CsFlameView *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  const int width = gtk_widget_get_width (widget);
  const int height = gtk_widget_get_height (widget);

  if (self->chart == NULL || width == 0 || height == 0)
    return;

  self->ahead_width = 0;
  cs_flame_view_size_allocate (widget, width, height, -1);
  self->picture = cs_widget_draw_picture (widget, draw_picture);
  self->ahead_width = width;
  self->ahead_height = height;
}
