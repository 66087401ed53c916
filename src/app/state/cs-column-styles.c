#include "app/state/cs-column-styles.h"

#include "app/state/cs-object.h"
#include "report/cs-cells.h"
#include "report/cs-text.h"
#include "report/cs-titles.h"

/* Settings can hold any number. */
#define GREATEST_WIDTH 4096

typedef struct
{
  int width;
  char *title;
} Style;

struct _CsColumnStyles
{
  GObject parent_instance;

  GHashTable *styles; /* by the metric's name */
};

G_DEFINE_FINAL_TYPE (CsColumnStyles, cs_column_styles, G_TYPE_OBJECT)

static void
free_style (gpointer style)
{
  g_free (((Style *) style)->title);
  g_free (style);
}

static const char *
get_key (const CsMetric *metric)
{
  return metric != NULL ? cs_metric_get_info (metric)->name : "";
}

static void
put (CsColumnStyles *self, const char *key, int width, const char *title)
{
  Style *style = g_new (Style, 1);

  *style = (Style){ CLAMP (width, CS_AUTOMATIC_WIDTH, GREATEST_WIDTH),
                    g_strstrip (cs_text_dup_printable (title)) };
  g_hash_table_insert (self->styles, g_strdup (key), style);
}

static void
cs_column_styles_finalize (GObject *object)
{
  g_clear_pointer (&CS_COLUMN_STYLES (object)->styles, g_hash_table_unref);

  G_OBJECT_CLASS (cs_column_styles_parent_class)->finalize (object);
}

static void
cs_column_styles_class_init (CsColumnStylesClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cs_column_styles_finalize;

  g_signal_new ("changed", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST | G_SIGNAL_DETAILED, 0,
                NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
cs_column_styles_init (CsColumnStyles *self)
{
  self->styles = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_style);
}

CsColumnStyles *
cs_column_styles_new (void)
{
  return g_object_new (CS_TYPE_COLUMN_STYLES, NULL);
}

int
cs_column_styles_get_width (const CsColumnStyles *self, const CsMetric *metric)
{
  const Style *style = g_hash_table_lookup (self->styles, get_key (metric));

  return style != NULL ? style->width : CS_AUTOMATIC_WIDTH;
}

void
cs_column_styles_set_width (CsColumnStyles *self, const CsMetric *metric, int width)
{
  put (self, get_key (metric), width, cs_column_styles_get_title (self, metric));
  g_signal_emit_by_name (self, "changed");
}

static void
clear_width_cb (gpointer key, gpointer style, gpointer user_data)
{
  ((Style *) style)->width = CS_AUTOMATIC_WIDTH;
}

void
cs_column_styles_clear_widths (CsColumnStyles *self)
{
  g_hash_table_foreach (self->styles, clear_width_cb, NULL);
  g_signal_emit_by_name (self, "changed");
}

const char *
cs_column_styles_get_title (const CsColumnStyles *self, const CsMetric *metric)
{
  const Style *style = g_hash_table_lookup (self->styles, get_key (metric));

  return style != NULL ? style->title : "";
}

/* A copy of @metric that is titled after the name given to the column that it describes, or to its
 * quantity's inclusive sum. */
static CsMetric *
dup_renamed (const CsColumnStyles *self, const CsView *view, const CsMetric *metric)
{
  CsMetricInfo info = *cs_metric_get_info (metric);
  const CsMetric *sum =
    cs_experiment_find_sum (cs_view_get_experiment (view),
                            info.spread_of != NULL ? info.spread_of : metric, CS_COST_INCLUSIVE);

  if (info.spread_of != NULL && *cs_column_styles_get_title (self, info.spread_of) != '\0')
    {
      info.alias = cs_column_styles_get_title (self, info.spread_of);
      info.statistic = CS_STATISTIC_SUM;
      info.cost = info.is_stand_in ? CS_COST_EXCLUSIVE : CS_COST_INCLUSIVE;
    }
  else if (sum != NULL && *cs_column_styles_get_title (self, sum) != '\0')
    info.alias = cs_column_styles_get_title (self, sum);
  return cs_metric_new (&info);
}

char *
cs_column_styles_dup_title (const CsColumnStyles *self, const CsView *view, const CsMetric *metric)
{
  const char *given = cs_column_styles_get_title (self, metric);
  g_autoptr (CsMetric) renamed = dup_renamed (self, view, metric);

  return *given != '\0' ? g_strdup (given) : cs_metric_dup_title (renamed);
}

char *
cs_column_styles_dup_usual_title (const CsColumnStyles *self,
                                  const CsView *view,
                                  const CsMetric *metric)
{
  g_autoptr (CsMetric) renamed = dup_renamed (self, view, metric);

  return cs_view_dup_column_title (view, renamed, NULL);
}

char *
cs_column_styles_dup_heading (const CsColumnStyles *self,
                              const CsView *view,
                              const CsMetric *metric)
{
  const CsMetric *spread_of = cs_metric_get_info (metric)->spread_of;
  g_autoptr (CsMetric) renamed = dup_renamed (self, view, spread_of != NULL ? spread_of : metric);

  return cs_metric_dup_quantity_title (renamed);
}

void
cs_column_styles_set_title (CsColumnStyles *self, const CsMetric *metric, const char *title)
{
  put (self, get_key (metric), cs_column_styles_get_width (self, metric), title);
  g_signal_emit_by_name (self, "changed::title");
}

void
cs_column_styles_clear (CsColumnStyles *self)
{
  g_hash_table_remove_all (self->styles);
  g_signal_emit_by_name (self, "changed::title");
}

static void
describe_cb (gpointer key, gpointer value, gpointer builder)
{
  const Style *style = value;

  if (style->width != CS_AUTOMATIC_WIDTH || *style->title != '\0')
    g_variant_builder_add (builder, "{s(is)}", key, style->width, style->title);
}

GVariant *
cs_column_styles_describe (const CsColumnStyles *self)
{
  GVariantBuilder builder = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a{s(is)}"));

  g_hash_table_foreach (self->styles, describe_cb, &builder);
  return g_variant_builder_end (&builder);
}

void
cs_column_styles_restore (CsColumnStyles *self, GVariant *description)
{
  GVariantIter iter;
  const char *key;
  const char *title;
  int width;

  g_hash_table_remove_all (self->styles);
  g_variant_iter_init (&iter, description);
  while (g_variant_iter_next (&iter, "{&s(i&s)}", &key, &width, &title))
    put (self, key, width, title);
  g_signal_emit_by_name (self, "changed::title");
}
