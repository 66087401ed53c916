#include "app/tree/cs-column-plan.h"

#include <glib/gi18n.h>

#include "report/cs-cells.h"

#define NARROWEST_NAME_WIDTH 100
#define LEAST_NAME_WIDTH 270 /* unless the user chooses one */
#define ROOMY_NAME_WIDTH 340
#define FULL_VALUE_WIDTH 140
#define NAMED_RUN_WIDTH 115
#define WIDEST_TITLE 130

/* As in the style sheet, with room for the arrow. */
#define TITLE_SCALE 0.85
#define TITLE_MARGINS 42
#define HEADING_MARGINS 10

typedef struct
{
  const GPtrArray *metrics;
  const CsColumnStyles *styles;
  CsView *view;
  gboolean is_all_self; /* then the title of the names says so for all columns */
  gboolean is_packed;
} Titler;

static gboolean
pairs_only_self_costs (const GPtrArray *metrics, CsViewSource *source)
{
  for (guint i = 0; i < metrics->len; i++)
    if (!cs_view_source_describe_column (source, metrics->pdata[i]).is_paired
        || cs_metric_get_info (metrics->pdata[i])->cost != CS_COST_EXCLUSIVE)
      return FALSE;
  return metrics->len > 0;
}

static gboolean
has_same_quantity (const GPtrArray *metrics, guint index, guint other)
{
  return other < metrics->len
         && g_str_equal (cs_metric_get_info (metrics->pdata[index])->quantity,
                         cs_metric_get_info (metrics->pdata[other])->quantity);
}

static char *
dup_lone_title (const Titler *self, const CsValueFormat *format)
{
  const CsMetricInfo *info = cs_metric_get_info (format->metric);

  if (self->is_packed && format->traits.short_title != NULL
      && (self->is_all_self || info->cost == CS_COST_INCLUSIVE))
    return g_strdup (format->traits.short_title);
  if (self->is_all_self && info->alias != NULL)
    return g_strdup (info->alias);
  return cs_column_styles_dup_usual_title (self->styles, self->view, format->metric);
}

static void
set_titles (const Titler *self, guint index, CsColumnPlan *plan)
{
  const CsMetric *metric = plan->format.metric;
  const char *given = cs_column_styles_get_title (self->styles, metric);
  const gboolean follows = has_same_quantity (self->metrics, index, index - 1);

  if (follows || has_same_quantity (self->metrics, index, index + 1))
    plan->heading = cs_column_styles_dup_heading (self->styles, self->view, metric);

  if (*given != '\0' && g_strcmp0 (given, plan->heading) != 0)
    plan->title = g_strdup (given);
  else if (plan->heading != NULL)
    plan->title = cs_view_dup_column_subtitle (self->view, metric,
                                               follows ? self->metrics->pdata[index - 1] : NULL);
  else
    plan->title = dup_lone_title (self, &plan->format);
}

/* The width at which a title takes two lines, and breaks no word. */
static int
measure_title (GtkWidget *table, const char *title)
{
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (table, title);
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();
  int width;

  pango_attr_list_insert (attributes, pango_attr_scale_new (TITLE_SCALE));
  pango_attr_list_insert (attributes, pango_attr_weight_new (PANGO_WEIGHT_BOLD));
  pango_layout_set_attributes (layout, attributes);
  pango_layout_get_size (layout, &width, NULL);

  pango_layout_set_width (layout, width * 2 / 3);
  pango_layout_get_pixel_size (layout, &width, NULL);
  return MIN (width, WIDEST_TITLE);
}

static void
clear_plan (gpointer plan)
{
  g_free (((CsColumnPlan *) plan)->heading);
  g_free (((CsColumnPlan *) plan)->title);
}

static CsColumnPlan
plan_names (const Titler *titler)
{
  const int given = cs_column_styles_get_width (titler->styles, NULL);

  return (CsColumnPlan){
    .title = g_strdup (titler->is_all_self ? _ ("Scope (self costs)") : _ ("Scope")),
    .least_width = NARROWEST_NAME_WIDTH,
    .width = given == CS_AUTOMATIC_WIDTH ? LEAST_NAME_WIDTH : MAX (given, NARROWEST_NAME_WIDTH),
    .expands = given == CS_AUTOMATIC_WIDTH,
  };
}

GArray *
cs_plan_columns (const CsPageState *state, GtkWidget *table, int width)
{
  const GPtrArray *metrics = cs_column_set_get_columns (state->columns);
  CsViewSource *source = cs_cursor_get_source (state->cursor);
  const Titler titler = {
    metrics,
    cs_column_set_get_styles (state->columns),
    cs_cursor_get_view (state->cursor),
    pairs_only_self_costs (metrics, source),
    width < LEAST_NAME_WIDTH + (int) metrics->len * NAMED_RUN_WIDTH,
  };
  const gboolean is_crowded = width < ROOMY_NAME_WIDTH + (int) metrics->len * FULL_VALUE_WIDTH;
  GArray *plans = g_array_new (FALSE, FALSE, sizeof (CsColumnPlan));
  CsColumnPlan plan = plan_names (&titler);

  g_array_set_clear_func (plans, clear_plan);
  g_array_append_val (plans, plan);
  for (guint i = 0; i < metrics->len; i++)
    {
      const CsMetric *metric = g_ptr_array_index (metrics, i);
      const CsColumnTraits traits = cs_view_source_describe_column (source, metric);
      const int given = cs_column_styles_get_width (titler.styles, metric);
      int natural;

      /* Where columns crowd the names, exclusive and paired ones give up their percentages, and
       * then all but the first. */
      plan = (CsColumnPlan){ {
        metric,
        traits,
        .is_compact = is_crowded
                      && (cs_metric_get_info (metric)->cost == CS_COST_EXCLUSIVE || traits.is_paired
                          || (i > 0 && titler.is_packed)),
        .repeats_total = cs_column_repeats_total (metrics, metric),
        .styles = titler.styles,
      } };
      set_titles (&titler, i, &plan);
      cs_value_format_measure (&plan.format, table, &plan.least_width, &natural);
      natural = MAX (natural, measure_title (table, plan.title) + TITLE_MARGINS);

      /* The first column under a heading may be the last that fits. */
      if (plan.heading != NULL && !has_same_quantity (metrics, i, i - 1))
        natural = MAX (natural, measure_title (table, plan.heading) + HEADING_MARGINS);
      plan.width = given != CS_AUTOMATIC_WIDTH ? MAX (given, plan.least_width) : natural;
      g_array_append_val (plans, plan);
    }
  return plans;
}

guint
cs_count_fitting_columns (const GArray *plans, guint first, int direction, int width)
{
  guint count = 0;

  width -= g_array_index (plans, CsColumnPlan, 0).width;
  for (guint i = first; i > 0 && i < plans->len; i += direction, count++)
    {
      width -= g_array_index (plans, CsColumnPlan, i).width;
      if (width < 0 && count > 0)
        break;
    }
  return count;
}
