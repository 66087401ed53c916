#include "formats/xml/cs-xml-columns.h"

#include <glib/gi18n.h>

#include "model/cs-error.h"
#include "model/cs-formula-parser.h"

enum
{
  SHOW_NEVER_UNASKED,
  SHOW_ALWAYS,
  SHOW_IF_INCLUSIVE,
  SHOW_IF_EXCLUSIVE,
  SHOW_NEVER
};

typedef struct
{
  CsExperiment *experiment;
  const CsXmlHeader *header;
  const CsXmlSummary *summary;
  guint next_number;

  /* Of the column whose formula is being read. */
  CsCost cost;
  gboolean is_data_centric;
} Columns;

static CsFormula *
refer_to (const Columns *self, const CsXmlMetric *metric, CsCost cost)
{
  return cs_formula_new_input (cs_xml_summary_find_input (self->summary, metric, cost));
}

static const CsXmlMetric *
find_by_order (const CsXmlHeader *header, gint64 order)
{
  for (guint i = 0; i < header->metrics->len; i++)
    {
      const CsXmlMetric *metric = g_ptr_array_index (header->metrics, i);

      if (metric->order == order)
        return metric;
    }
  return NULL;
}

static CsFormula *
resolve (char sigil, const char *name, gpointer user_data, GError **error)
{
  const Columns *self = user_data;
  g_autoptr (GPtrArray) operands = cs_formula_array_new ();
  const CsXmlMetric *metric = NULL;
  const CsXmlMetric *partner;
  gint64 number;

  if (sigil != '{' && g_ascii_string_to_signed (name, 10, 0, G_MAXUINT32, &number, NULL))
    metric = sigil == '#' ? find_by_order (self->header, number)
                          : cs_xml_header_find_metric (self->header, number);
  if (metric == NULL)
    {
      cs_fail (error, CS_ERROR_DAMAGED, _ ("it refers to a metric that the file does not list"));
      return NULL;
    }

  if (self->is_data_centric && metric->data_centric != NULL)
    metric = metric->data_centric;
  partner = cs_xml_summary_find_partner (self->summary, metric);
  if (sigil != '#' || self->cost == metric->cost || partner == NULL)
    return refer_to (self, metric, self->cost);

  /* In an exclusive column, #n is the inclusive value of the rows that have a cost of their own. */
  g_ptr_array_add (operands, refer_to (self, partner, partner->cost));
  g_ptr_array_add (operands, refer_to (self, metric, metric->cost));
  return cs_formula_new_call ("if", operands, error);
}

static CsVisibility
get_visibility (const CsXmlMetric *metric, CsCost cost)
{
  if (metric->show == SHOW_NEVER)
    return CS_VISIBILITY_INTERNAL;
  if (metric->show == SHOW_NEVER_UNASKED
      || metric->show == (cost == CS_COST_INCLUSIVE ? SHOW_IF_EXCLUSIVE : SHOW_IF_INCLUSIVE))
    return CS_VISIBILITY_HIDDEN;
  return CS_VISIBILITY_SHOWN;
}

/* Takes "WALLCLOCK (us):Mean (I)" apart. */
static char *
dup_quantity (const CsXmlMetric *metric, CsStatistic *statistic)
{
  char *quantity = g_strdup (metric->name);
  char *colon;

  if (!metric->is_raw && g_str_has_suffix (quantity, cs_cost_get_suffix (metric->cost)))
    quantity[strlen (quantity) - strlen (cs_cost_get_suffix (metric->cost))] = '\0';

  *statistic = CS_STATISTIC_SUM;
  colon = strrchr (quantity, ':');
  if (colon == NULL || metric->is_raw)
    return quantity;

  if (g_str_equal (colon, ":num-src") || g_str_equal (colon, ":accum2"))
    *statistic = CS_STATISTIC_OTHER;
  else if (cs_statistic_from_name (colon + 1) != CS_STATISTIC_OTHER)
    {
      *statistic = cs_statistic_from_name (colon + 1);
      *colon = '\0';
    }
  return quantity;
}

static CsFormula *
read_formula (Columns *self, const CsXmlMetric *metric, CsCost cost)
{
  g_autoptr (GError) cause = NULL;
  g_autoptr (GError) warning = NULL;
  CsFormula *formula;

  if (metric->is_raw || metric->formula == NULL)
    return refer_to (self, metric, cost);

  self->cost = cost;
  self->is_data_centric = metric->is_data_centric;
  formula = cs_formula_parse (metric->formula, resolve, self, NULL, &cause);
  if (formula == NULL)
    {
      cs_fail_in_file (&warning, CS_ERROR_DAMAGED, cs_experiment_get_info (self->experiment)->path,
                       _ ("the column “%s” is left out: %s"), metric->name, cause->message);
      cs_experiment_add_warning (self->experiment, "%s", warning->message);
    }
  return formula;
}

static void
add_column (Columns *self, const CsXmlMetric *metric, CsCost cost)
{
  g_autoptr (CsFormula) formula = read_formula (self, metric, cost);
  g_autofree char *name =
    g_strconcat (metric->name, metric->is_raw ? cs_cost_get_suffix (cost) : "", NULL);
  g_autofree char *quantity = NULL;
  CsMetricInfo info = {
    .name = name, .description = metric->description, .cost = cost, .formula = formula
  };
  CsInput input;

  if (formula == NULL)
    return;

  input = cs_formula_get_plain_input (formula);
  info.quantity = quantity = dup_quantity (metric, &info.statistic);
  info.number = metric->is_raw && cost == CS_COST_EXCLUSIVE ? self->next_number++ : metric->id;
  info.visibility =
    info.statistic == CS_STATISTIC_OTHER ? CS_VISIBILITY_INTERNAL : get_visibility (metric, cost);
  info.is_additive = info.statistic == CS_STATISTIC_SUM && input != CS_NO_INPUT
                     && cs_experiment_get_input (self->experiment, input)->is_additive;
  if (metric->is_percent)
    info.unit = CS_UNIT_PERCENT;
  else if (info.statistic != CS_STATISTIC_CFVAR && info.statistic != CS_STATISTIC_OTHER)
    info.unit = cs_unit_from_name (quantity);
  cs_experiment_add_metric (self->experiment, &info);
}

/* A mean stores the plain sum, so a database made without sums can still show them. */
static void
add_missing_sum (Columns *self, const CsMetric *column)
{
  CsMetricInfo info = *cs_metric_get_info (column);
  const CsXmlMetric *metric = cs_xml_header_find_metric (self->header, info.number);
  g_autofree char *name = g_strconcat (info.quantity, ":Sum", cs_cost_get_suffix (info.cost), NULL);
  g_autoptr (CsFormula) formula = NULL;

  if (info.statistic != CS_STATISTIC_MEAN || metric == NULL || metric->combine == NULL
      || !g_str_has_prefix (metric->combine, "sum")
      || cs_experiment_find_sum (self->experiment, column, info.cost) != NULL)
    return;

  info.name = name;
  info.number = self->next_number++;
  info.description = NULL;
  info.statistic = CS_STATISTIC_SUM;
  info.is_additive = TRUE;
  formula = refer_to (self, metric, info.cost);
  info.formula = formula;
  cs_experiment_add_metric (self->experiment, &info);
}

void
cs_xml_add_columns (CsExperiment *experiment,
                    const CsXmlHeader *header,
                    const CsXmlSummary *summary)
{
  const GPtrArray *columns = cs_experiment_get_metrics (experiment);
  Columns self = { experiment, header, summary };

  for (guint i = 0; i < header->metrics->len; i++)
    self.next_number = MAX (self.next_number,
                            ((const CsXmlMetric *) g_ptr_array_index (header->metrics, i))->id + 1);

  for (guint i = 0; i < header->metrics->len; i++)
    {
      const CsXmlMetric *metric = g_ptr_array_index (header->metrics, i);

      add_column (&self, metric, metric->is_raw ? CS_COST_INCLUSIVE : metric->cost);
      if (metric->is_raw)
        add_column (&self, metric, CS_COST_EXCLUSIVE);
    }

  for (guint i = 0; i < columns->len; i++)
    add_missing_sum (&self, g_ptr_array_index (columns, i));
}
