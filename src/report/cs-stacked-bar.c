#include "report/cs-stacked-bar.h"

#include <glib/gi18n.h>

#include "analysis/cs-derived-metric.h"
#include "model/cs-metric-names.h"

/* HPCToolkit does not say what is a part of what, so this goes by its names. */
typedef struct
{
  const char *whole;
  const char *parts;
} KnownFamily;

static const KnownFamily known_families[] = {
  { "GINS:STL_ANY", "^GINS:STL_(?!ANY$|NONE$)" },
  { "GPUOP", "^G(KER|MEM|MSET|XCOPY|ICOPY|SYNC)$" },
  { "GSYNC", "^GSYNC:(?!COUNT$)" },
};

#define COPY_KINDS "^GXCOPY:(?!COUNT$)"

static void
free_family (gpointer data)
{
  CsMetricFamily *family = data;

  g_object_unref (family->whole);
  g_ptr_array_unref (family->parts);
  g_free (family);
}

static int
compare_totals (gconstpointer a, gconstpointer b)
{
  const double first = cs_metric_get_total (*(CsMetric *const *) a);
  const double second = cs_metric_get_total (*(CsMetric *const *) b);

  return (first < second) - (first > second);
}

static GPtrArray *
list_parts (const CsExperiment *experiment, const char *pattern, CsCost cost)
{
  const GPtrArray *metrics = cs_experiment_get_metrics (experiment);
  g_autoptr (GRegex) regex = g_regex_new (pattern, G_REGEX_DEFAULT, G_REGEX_MATCH_DEFAULT, NULL);
  GPtrArray *parts = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint i = 0; i < metrics->len; i++)
    {
      CsMetric *metric = g_ptr_array_index (metrics, i);
      g_autofree char *name = cs_quantity_dup_bare_name (cs_metric_get_info (metric)->quantity);

      if (g_regex_match (regex, name, G_REGEX_MATCH_DEFAULT, NULL) && cs_metric_has_values (metric)
          && metric == cs_experiment_find_sum (experiment, metric, cost))
        g_ptr_array_add (parts, g_object_ref (metric));
    }
  g_ptr_array_sort (parts, compare_totals);
  return parts;
}

static void
add_family (GPtrArray *families, CsMetric *whole, GPtrArray *parts)
{
  CsMetricFamily *family = g_new (CsMetricFamily, 1);

  *family = (CsMetricFamily){ g_object_ref (whole), g_ptr_array_ref (parts) };
  g_ptr_array_add (families, family);
}

static void
add_stored_family (GPtrArray *families,
                   const CsExperiment *experiment,
                   const KnownFamily *known_family,
                   CsCost cost)
{
  const CsMetric *named =
    cs_metrics_find (cs_experiment_get_metrics (experiment), known_family->whole, NULL);
  CsMetric *whole = named != NULL ? cs_experiment_find_sum (experiment, named, cost) : NULL;
  g_autoptr (GPtrArray) parts =
    whole != NULL ? list_parts (experiment, known_family->parts, cost) : NULL;

  if (parts != NULL && parts->len > 0)
    add_family (families, whole, parts);
}

/* The kinds of copy are in bytes, and GXCOPY is their time, so their whole has to be made. */
static void
add_copy_family (GPtrArray *families, const CsExperiment *experiment)
{
  g_autoptr (GPtrArray) parts = list_parts (experiment, COPY_KINDS, CS_COST_INCLUSIVE);
  g_autoptr (GString) sum = g_string_new (NULL);
  g_autoptr (CsMetric) whole = NULL;

  if (parts->len == 0)
    return;

  for (guint i = 0; i < parts->len; i++)
    g_string_append_printf (sum, "%s$%u", i > 0 ? " + " : "",
                            cs_metric_get_info (g_ptr_array_index (parts, i))->number);
  whole = cs_derive_metric (experiment, NULL,
                            &(CsDerivation){ _ ("GPU bytes copied"), sum->str, CS_DISPLAY_BYTES },
                            NULL, NULL);
  if (whole != NULL)
    add_family (families, whole, parts);
}

static void
add_stated_family (GPtrArray *families, const GPtrArray *metrics, CsMetric *whole)
{
  const CsMetricInfo *info = cs_metric_get_info (whole);
  g_autoptr (GPtrArray) parts = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint i = 0; info->is_additive && i < metrics->len; i++)
    {
      const CsMetricInfo *other = cs_metric_get_info (metrics->pdata[i]);

      if (g_strcmp0 (other->part_of, info->quantity) == 0 && other->is_additive
          && other->cost == info->cost && cs_metric_has_values (metrics->pdata[i]))
        g_ptr_array_add (parts, g_object_ref (metrics->pdata[i]));
    }
  g_ptr_array_sort (parts, compare_totals);
  if (parts->len > 0)
    add_family (families, whole, parts);
}

GPtrArray *
cs_list_metric_families (const CsExperiment *experiment)
{
  const GPtrArray *metrics = cs_experiment_get_metrics (experiment);
  GPtrArray *families = g_ptr_array_new_with_free_func (free_family);

  for (gsize i = 0; i < G_N_ELEMENTS (known_families); i++)
    {
      add_stored_family (families, experiment, &known_families[i], CS_COST_INCLUSIVE);
      add_stored_family (families, experiment, &known_families[i], CS_COST_EXCLUSIVE);
    }
  add_copy_family (families, experiment);
  for (guint i = 0; i < metrics->len; i++)
    add_stated_family (families, metrics, metrics->pdata[i]);
  return families;
}

const CsMetricFamily *
cs_find_metric_family (const GPtrArray *families, const CsMetric *metric)
{
  for (guint i = 0; i < families->len; i++)
    {
      const CsMetricFamily *family = g_ptr_array_index (families, i);

      if (family->whole == metric)
        return family;
    }
  return NULL;
}

static gboolean
holds_family (const CsView *view, const CsMetricFamily *family)
{
  GPtrArray *held = (GPtrArray *) cs_view_get_metrics (view);
  gboolean holds = g_ptr_array_find (held, family->whole, NULL);

  for (guint i = 0; holds && i < family->parts->len; i++)
    holds = g_ptr_array_find (held, g_ptr_array_index (family->parts, i), NULL);
  return holds;
}

GArray *
cs_view_list_bar_segments (const CsView *view, CsRow row, const CsMetricFamily *family)
{
  GArray *segments = g_array_new (FALSE, FALSE, sizeof (CsBarSegment));
  double whole;
  double total;
  double sum = 0;

  if (!holds_family (view, family))
    return segments;

  whole = cs_view_get_value (view, row, family->whole);
  total = cs_view_get_value (view, CS_ROOT_ROW, family->whole);
  for (guint i = 0; whole > 0 && total > 0 && i < family->parts->len; i++)
    {
      const double value = cs_view_get_value (view, row, g_ptr_array_index (family->parts, i));
      const CsBarSegment segment = { i, value / whole, value / total };

      if (!(value > 0))
        continue;
      g_array_append_val (segments, segment);
      sum += value;
    }

  /* Parts that overlap must not make the bar longer than the whole. */
  for (guint i = 0; sum > whole && i < segments->len; i++)
    g_array_index (segments, CsBarSegment, i).width *= whole / sum;
  return segments;
}
