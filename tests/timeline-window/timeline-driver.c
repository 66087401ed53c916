#include "timeline-driver.h"

#include <math.h>

#include "app/timeline/cs-timeline-canvas.h"
#include "app/timeline/cs-timeline-panes.h"
#include "app/timeline/cs-timeline-view.h"
#include "app/widgets/cs-drawing.h"

GtkWidget *
show_timeline (const Fixture *fixture)
{
  GtkWidget *view;

  gtk_widget_activate_action (fixture->window, "profile.page", "s", "timeline");
  WAIT_UNTIL ((view = find_widget (fixture->window, CS_TYPE_TIMELINE_VIEW)) != NULL);
  wait_for_image (view);
  return view;
}

CsTimelineState *
get_timeline_state (GtkWidget *view)
{
  g_autoptr (CsTimelineState) state = NULL;

  g_object_get (CS_TIMELINE_PANES (gtk_widget_get_ancestor (view, CS_TYPE_TIMELINE_PANES)), "state",
                &state, NULL);
  return state;
}

void
wait_for_image (GtkWidget *view)
{
  const CsTimelineState *state = get_timeline_state (view);

  WAIT_UNTIL (cs_cut_loader_is_by_activity (state->cuts)
                ? cs_cut_loader_get_cut (state->cuts)->is_by_activity
                : cs_cut_loader_get_cut (state->cuts)->depth
                    == cs_cut_loader_get_depth (state->cuts));
  wait_for_frame (view);
  WAIT_UNTIL (cs_job_get_progress (cs_timeline_view_get_job (CS_TIMELINE_VIEW (view))) == NULL);
  wait_for_frame (view);
}

void
wait_for_text (const Fixture *fixture, GType type, const char *text)
{
  g_test_message ("Waiting for “%s”", text);
  WAIT_UNTIL (find_widget (fixture->window, type) != NULL
              && shows_text (find_widget (fixture->window, type), text));
}

CsTimelineLayout *
dup_layout (GtkWidget *view)
{
  return cs_canvas_lay_out (view, get_timeline_state (view));
}

double
get_x (GtkWidget *view, double seconds)
{
  g_autoptr (CsTimelineLayout) layout = dup_layout (view);

  return cs_time_scale_get_x (&layout->scale, (gint64) (seconds * CS_NANOSECONDS_PER_SECOND));
}

static double
get_y (GtkWidget *view, double position)
{
  g_autoptr (CsTimelineLayout) layout = dup_layout (view);

  return cs_timeline_layout_get_y (layout, position + 0.5);
}

CsColor
read_pixel (GtkWidget *canvas, double x, double y)
{
  GtkSnapshot *snapshot = gtk_snapshot_new ();
  g_autoptr (GskRenderNode) node = NULL;
  guint32 argb = 0;
  cairo_surface_t *surface =
    cairo_image_surface_create_for_data ((guchar *) &argb, CAIRO_FORMAT_ARGB32, 1, 1, sizeof argb);
  cairo_t *cr = cairo_create (surface);

  GTK_WIDGET_GET_CLASS (canvas)->snapshot (canvas, snapshot);
  node = gtk_snapshot_free_to_node (snapshot);
  cairo_translate (cr, -floor (x), -floor (y));
  gsk_render_node_draw (node, cr);
  cairo_destroy (cr);
  cairo_surface_destroy (surface);
  return argb << 8 | argb >> 24;
}

/* Above the name, which is in the middle of the track. */
CsColor
read_color (GtkWidget *view, double seconds, guint position)
{
  return read_pixel (view, get_x (view, seconds), get_y (view, position - 0.4));
}

CsColor
get_procedure_color (GtkWidget *view, const char *name)
{
  return cs_procedure_colors_get (cs_page_colors_get (get_timeline_state (view)->page->colors),
                                  name, cs_get_current_palette ());
}

static gpointer
find_controller (GtkWidget *widget, GType type)
{
  g_autoptr (GListModel) controllers = gtk_widget_observe_controllers (widget);

  for (guint i = 0; i < g_list_model_get_n_items (controllers); i++)
    {
      g_autoptr (GObject) controller = g_list_model_get_item (controllers, i);

      if (G_OBJECT_TYPE (controller) == type)
        return controller;
    }
  g_assert_not_reached ();
}

void
move_pointer (GtkWidget *canvas, double x, double y)
{
  g_signal_emit_by_name (find_controller (canvas, GTK_TYPE_EVENT_CONTROLLER_MOTION), "motion", x,
                         y);
}

void
point_at (GtkWidget *view, double seconds, guint position)
{
  move_pointer (view, get_x (view, seconds), get_y (view, position));
}

void
click_at (GtkWidget *view, double seconds, guint position)
{
  drag_over (view, seconds, position, seconds, position);
}

void
drag_over (GtkWidget *view, double from, guint first, double to, guint last)
{
  GtkGesture *drag = find_controller (view, GTK_TYPE_GESTURE_DRAG);
  const double dx = get_x (view, to) - get_x (view, from);
  const double dy = get_y (view, last) - get_y (view, first);

  g_signal_emit_by_name (drag, "drag-begin", get_x (view, from), get_y (view, first));
  g_signal_emit_by_name (drag, "drag-update", dx, dy);
  g_signal_emit_by_name (drag, "drag-end", dx, dy);
}

void
turn_wheel (GtkWidget *view, double clicks)
{
  gboolean is_handled;

  g_signal_emit_by_name (find_controller (view, GTK_TYPE_EVENT_CONTROLLER_SCROLL), "scroll", 0.0,
                         clicks, &is_handled);
}

void
choose_procedure (GtkWidget *pane, guint position)
{
  gtk_selection_model_select_item (gtk_list_view_get_model (find_widget (pane, GTK_TYPE_LIST_VIEW)),
                                   position, TRUE);
}
