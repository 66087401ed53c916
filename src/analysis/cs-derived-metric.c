#include "analysis/cs-derived-metric.h"

#include <glib/gi18n.h>

#include "model/cs-error.h"
#include "model/cs-formula-parser.h"
#include "model/cs-metric-names.h"

/* The columns that every table of rows has. */
static const char *const reserved_names[] = { "id",        "parent",    "depth", "kind",
                                              "name",      "file",      "line",  "module",
                                              "call_file", "call_line", NULL };

static const CsMetric *
find_number (const GPtrArray *metrics, const char *text, GError **error)
{
  guint64 number;

  for (guint i = 0;
       i < metrics->len && g_ascii_string_to_unsigned (text, 10, 0, G_MAXUINT, &number, NULL); i++)
    if (cs_metric_get_info (g_ptr_array_index (metrics, i))->number == number)
      return g_ptr_array_index (metrics, i);

  cs_fail (error, CS_ERROR_USAGE,
           _ ("no column has the number %s; write a column’s name in braces instead"), text);
  return NULL;
}

static CsFormula *
resolve (char sigil, const char *name, gpointer user_data, GError **error)
{
  const GPtrArray *metrics = user_data;
  const CsMetric *metric = NULL;

  if (sigil == '#')
    cs_fail (error, CS_ERROR_USAGE, _ ("write a column as {name} or $number"));
  else
    metric =
      sigil == '{' ? cs_metrics_find (metrics, name, error) : find_number (metrics, name, error);
  return metric != NULL ? cs_formula_ref (cs_metric_get_info (metric)->formula) : NULL;
}

static gboolean
check_name (const GPtrArray *metrics, const char *name, GError **error)
{
  gboolean is_taken = g_strv_contains (reserved_names, name);

  for (guint i = 0; i < metrics->len; i++)
    is_taken |= g_str_equal (cs_metric_get_info (g_ptr_array_index (metrics, i))->name, name);

  if (*name == '\0')
    return cs_fail (error, CS_ERROR_USAGE, _ ("the column needs a name"));
  if (strpbrk (name, "{}") != NULL)
    return cs_fail (error, CS_ERROR_USAGE, _ ("a column’s name cannot hold braces"));
  if (is_taken)
    return cs_fail (error, CS_ERROR_USAGE, _ ("there is a column “%s” already"), name);
  return TRUE;
}

GPtrArray *
cs_list_operands (const CsExperiment *experiment, const GPtrArray *derived)
{
  GPtrArray *operands = g_ptr_array_new ();

  g_ptr_array_extend (operands, (GPtrArray *) cs_experiment_get_metrics (experiment), NULL, NULL);
  if (derived != NULL)
    g_ptr_array_extend (operands, (GPtrArray *) derived, NULL, NULL);
  return operands;
}

CsMetric *
cs_derive_metric (const CsExperiment *experiment,
                  const GPtrArray *earlier,
                  const CsDerivation *derivation,
                  guint *error_offset,
                  GError **error)
{
  static const CsUnit units[] = {
    [CS_DISPLAY_PERCENT] = CS_UNIT_PERCENT,
    [CS_DISPLAY_SECONDS] = CS_UNIT_SECONDS,
    [CS_DISPLAY_BYTES] = CS_UNIT_BYTES,
  };
  g_autoptr (GPtrArray) metrics = cs_list_operands (experiment, earlier);
  g_autofree char *name = g_strstrip (g_utf8_make_valid (derivation->name, -1));
  g_autofree char *text = g_utf8_make_valid (derivation->formula, -1);
  g_autoptr (CsFormula) formula = NULL;
  CsMetricInfo info = {
    .name = name,
    .quantity = name,
    .description = text,
    .statistic = CS_STATISTIC_OTHER,
    .unit = units[derivation->display],
    .is_derived = TRUE,
    .shows_share = derivation->display == CS_DISPLAY_SHARE,
  };

  if (error_offset != NULL)
    *error_offset = G_MAXUINT;
  if (!check_name (metrics, name, error)
      || (formula = cs_formula_parse (text, resolve, metrics, error_offset, error)) == NULL)
    return NULL;

  for (guint i = 0; i < metrics->len; i++)
    info.number =
      MAX (info.number, cs_metric_get_info (g_ptr_array_index (metrics, i))->number + 1);
  info.formula = formula;
  info.total = cs_experiment_evaluate_total (experiment, formula);
  return cs_metric_new (&info);
}

CsMetric *
cs_metric_new_renumbered (const CsMetric *metric, guint number)
{
  CsMetricInfo info = *cs_metric_get_info (metric);

  info.number = number;
  return cs_metric_new (&info);
}
