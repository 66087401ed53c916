#include "app/overview/cs-work-chart.h"

#include <glib/gi18n.h>

#include "app/state/cs-object.h"
#include "app/widgets/cs-drawing.h"
#include "report/charts/cs-thread-words.h"

struct _CsWorkChart
{
  GtkWidget parent_instance;

  GArray *bars;
  CsSpread spread;
};

G_DEFINE_FINAL_TYPE (CsWorkChart, cs_work_chart, GTK_TYPE_WIDGET)

static void
fill (GtkSnapshot *snapshot, CsColor color, double left, double right, double top, double bottom)
{
  const GdkRGBA rgba = cs_color_to_rgba (color, 1);

  if (bottom > top)
    gtk_snapshot_append_color (snapshot, &rgba,
                               &GRAPHENE_RECT_INIT ((float) left, (float) top,
                                                    (float) (right - left),
                                                    (float) (bottom - top)));
}

static void
cs_work_chart_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  const CsWorkChart *self = CS_WORK_CHART (widget);
  const CsPalette *palette = cs_get_current_palette ();
  const double width = gtk_widget_get_width (widget);
  const double base = gtk_widget_get_height (widget) - 1;
  const double pitch = width / self->bars->len;
  const double gap = ceil (pitch / 6);
  const double mean = round (base * (1 - self->spread.mean / self->spread.max));

  for (guint i = 0; i < self->bars->len; i++)
    {
      const double work = g_array_index (self->bars, double, i);
      const double top = floor (base * (1 - work / self->spread.max));
      const double left = round (i * pitch + gap / 2);
      const double right = round ((i + 1) * pitch - gap / 2);

      fill (snapshot, palette->series[0], left, right, fmax (top, mean), base);
      fill (snapshot, palette->series[1], left, right, top, mean);
    }
  fill (snapshot, palette->axis, 0, width, base, base + 1);
  fill (snapshot, palette->dim_text, 0, width, mean, mean + 1);
}

static void
cs_work_chart_finalize (GObject *object)
{
  g_array_unref (CS_WORK_CHART (object)->bars);

  G_OBJECT_CLASS (cs_work_chart_parent_class)->finalize (object);
}

static void
cs_work_chart_class_init (CsWorkChartClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = cs_work_chart_finalize;
  widget_class->snapshot = cs_work_chart_snapshot;
  gtk_widget_class_set_css_name (widget_class, "workchart");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);
}

static void
cs_work_chart_init (CsWorkChart *self)
{
  gtk_widget_set_valign (GTK_WIDGET (self), GTK_ALIGN_END);
  cs_follow (adw_style_manager_get_default (), "notify::dark", gtk_widget_queue_draw, self);
}

GtkWidget *
cs_work_chart_new (const CsFinding *finding)
{
  CsWorkChart *self = g_object_new (CS_TYPE_WORK_CHART, NULL);
  g_autofree char *count = cs_grouping_dup_count (finding->grouping, finding->spread.count);
  g_autofree char *label =
    finding->bars->len == finding->spread.count
      /* Translators: %s is a count such as "16 ranks". */
      ? g_strdup_printf (_ ("The work of %s in order, with a line at the mean"), count)
      : g_strdup_printf (_ ("The work of %s in order, with a line at the mean. Each bar is the "
                            "busiest of several."),
                         count);

  self->bars = g_array_ref (finding->bars);
  self->spread = finding->spread;
  gtk_widget_set_tooltip_text (GTK_WIDGET (self), label);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL, label, -1);
  return GTK_WIDGET (self);
}
