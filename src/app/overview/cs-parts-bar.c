#include "app/overview/cs-parts-bar.h"

#include "app/state/cs-object.h"
#include "app/widgets/cs-drawing.h"
#include "report/colors/cs-activity-style.h"

#define GAP 2

struct _CsPartsBar
{
  GtkWidget parent_instance;

  double parts[CS_N_ACTIVITIES];
  double total;
};

G_DEFINE_FINAL_TYPE (CsPartsBar, cs_parts_bar, GTK_TYPE_WIDGET)

static void
cs_parts_bar_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  const CsPartsBar *self = CS_PARTS_BAR (widget);
  const float height = (float) gtk_widget_get_height (widget);
  double sum = 0;
  float left = 0;

  for (CsActivity activity = 0; activity < CS_N_ACTIVITIES; activity++)
    {
      const GdkRGBA color =
        cs_color_to_rgba (cs_activity_get_color (activity, cs_get_current_palette ()), 1);
      float right;

      sum += self->parts[activity];
      right = (float) round (sum / self->total * gtk_widget_get_width (widget));
      if (right > left)
        {
          /* A gap shows the edge to those who see two colours alike. */
          const float gap = left > 0 ? MIN (GAP, right - left - 1) : 0;

          gtk_snapshot_append_color (
            snapshot, &color, &GRAPHENE_RECT_INIT (left + gap, 0, right - left - gap, height));
        }
      left = right;
    }
}

static void
cs_parts_bar_class_init (CsPartsBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  widget_class->snapshot = cs_parts_bar_snapshot;
  gtk_widget_class_set_css_name (widget_class, "partsbar");

  /* The legend says it in words. */
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_PRESENTATION);
}

static void
cs_parts_bar_init (CsPartsBar *self)
{
  gtk_widget_set_overflow (GTK_WIDGET (self), GTK_OVERFLOW_HIDDEN);
  cs_follow (adw_style_manager_get_default (), "notify::dark", gtk_widget_queue_draw, self);
}

GtkWidget *
cs_parts_bar_new (const double parts[CS_N_ACTIVITIES])
{
  CsPartsBar *self = g_object_new (CS_TYPE_PARTS_BAR, NULL);

  for (CsActivity activity = 0; activity < CS_N_ACTIVITIES; activity++)
    {
      self->parts[activity] = parts[activity];
      self->total += parts[activity];
    }
  return GTK_WIDGET (self);
}
