#include "formats/xml/cs-xml-summary.h"

#include "formats/xml/cs-xml-loops.h"
#include "model/cs-rollup.h"

typedef struct
{
  const CsXmlMetric *metric;
  CsCost cost;
} Input;

struct _CsXmlSummary
{
  GObject parent_instance;

  CsXmlDocument *document;
  GArray *inputs;
  GHashTable *inputs_by_metric;
  GHashTable *metrics_by_name;
};

static void cs_xml_summary_source_init (CsSummarySourceInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (CsXmlSummary,
                               cs_xml_summary,
                               G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (CS_TYPE_SUMMARY_SOURCE,
                                                      cs_xml_summary_source_init))

const CsXmlMetric *
cs_xml_summary_find_partner (const CsXmlSummary *self, const CsXmlMetric *metric)
{
  const CsCost other = metric->cost == CS_COST_INCLUSIVE ? CS_COST_EXCLUSIVE : CS_COST_INCLUSIVE;
  const CsXmlMetric *partner = cs_xml_header_find_metric (self->document->header, metric->partner);

  if (partner == NULL || partner->cost != other)
    {
      g_autoptr (GString) name = g_string_new (metric->name);

      g_string_replace (name, cs_cost_get_suffix (metric->cost), cs_cost_get_suffix (other), 0);
      partner = g_hash_table_lookup (self->metrics_by_name, name->str);
    }
  return partner != NULL && partner->cost == other && !partner->is_raw ? partner : NULL;
}

static double
get_total (const CsXmlSummary *self, const CsXmlMetric *metric)
{
  const CsXmlMetric *partner = metric->is_raw ? NULL : cs_xml_summary_find_partner (self, metric);
  double total = 0;

  /* The root's own cost is shown as the whole. */
  if (metric->cost == CS_COST_EXCLUSIVE && partner != NULL)
    metric = partner;

  for (guint i = 0; i < metric->values->len; i++)
    if (metric->is_raw || g_array_index (metric->values, CsXmlValue, i).row == CS_ROOT_ROW)
      total += g_array_index (metric->values, CsXmlValue, i).value;
  return total;
}

static void
read_raw (const CsTree *tree, const Input *input, double *values)
{
  const GArray *stored = input->metric->values;
  g_autoptr (CsRollup) rollup = cs_rollup_new (tree->parent, tree->kind, tree->n_rows);

  for (guint i = 0; i < stored->len; i++)
    cs_rollup_add (rollup, g_array_index (stored, CsXmlValue, i).row,
                   g_array_index (stored, CsXmlValue, i).value);
  cs_rollup_finish_column (rollup, input->cost, values);
}

/* Only a sum can be added up again from the lines. */
static void
recount_loops (const CsXmlTree *data, const CsXmlMetric *metric, double *values)
{
  const gboolean is_sum = cs_xml_metric_is_sum (metric);

  for (CsRow loop = 0; loop < data->tree->n_rows; loop++)
    if (data->is_miscounted[loop])
      {
        values[loop] = is_sum ? 0 : NAN;
        for (CsRow line = loop;
             (line = cs_xml_find_next_own_line (data->tree, loop, line)) != CS_NO_ROW;)
          values[loop] += values[line];
      }
}

static void
read_stored (const CsXmlTree *data, const CsXmlMetric *metric, double *values)
{
  /* Adding would first read each fresh page, and so fault twice. */
  memset (values, 0, data->tree->n_rows * sizeof (double));
  for (guint i = 0; i < metric->values->len; i++)
    values[g_array_index (metric->values, CsXmlValue, i).row] +=
      g_array_index (metric->values, CsXmlValue, i).value;

  if (metric->cost == CS_COST_EXCLUSIVE && data->is_miscounted != NULL
      && !cs_xml_metric_counts_threads (metric))
    recount_loops (data, metric, values);
}

static gboolean
cs_xml_summary_read (CsSummarySource *source,
                     const CsColumnRequest *requests,
                     guint n_requests,
                     CsProgress *progress,
                     GError **error)
{
  const CsXmlSummary *self = CS_XML_SUMMARY (source);

  for (const CsColumnRequest *request = requests; request < requests + n_requests; request++)
    {
      const Input *input = &g_array_index (self->inputs, Input, request->input);

      if (input->metric->is_raw)
        read_raw (self->document->data->tree, input, request->values);
      else
        read_stored (self->document->data, input->metric, request->values);
      request->values[CS_ROOT_ROW] = get_total (self, input->metric);
    }
  return TRUE;
}

static void
cs_xml_summary_source_init (CsSummarySourceInterface *iface)
{
  iface->read = cs_xml_summary_read;
}

static void
cs_xml_summary_finalize (GObject *object)
{
  CsXmlSummary *self = CS_XML_SUMMARY (object);

  g_clear_pointer (&self->inputs, g_array_unref);
  g_clear_pointer (&self->inputs_by_metric, g_hash_table_unref);
  g_clear_pointer (&self->metrics_by_name, g_hash_table_unref);
  g_clear_pointer (&self->document, cs_xml_document_unref);

  G_OBJECT_CLASS (cs_xml_summary_parent_class)->finalize (object);
}

static void
cs_xml_summary_class_init (CsXmlSummaryClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cs_xml_summary_finalize;
}

static void
cs_xml_summary_init (CsXmlSummary *self)
{
  self->inputs = g_array_new (FALSE, FALSE, sizeof (Input));
  self->inputs_by_metric = g_hash_table_new (NULL, NULL);
  self->metrics_by_name = g_hash_table_new (g_str_hash, g_str_equal);
}

CsXmlSummary *
cs_xml_summary_new (CsXmlDocument *document)
{
  CsXmlSummary *self = g_object_new (CS_TYPE_XML_SUMMARY, NULL);

  self->document = cs_xml_document_ref (document);
  for (guint i = 0; i < document->header->metrics->len; i++)
    {
      CsXmlMetric *metric = g_ptr_array_index (document->header->metrics, i);
      const Input inputs[] = {
        { metric, metric->is_raw ? CS_COST_INCLUSIVE : metric->cost },
        { metric, CS_COST_EXCLUSIVE },
      };

      g_hash_table_insert (self->inputs_by_metric, metric, GUINT_TO_POINTER (self->inputs->len));
      g_hash_table_insert (self->metrics_by_name, metric->name, metric);
      g_array_append_vals (self->inputs, inputs, metric->is_raw ? 2 : 1);
    }
  return self;
}

void
cs_xml_summary_add_inputs (const CsXmlSummary *self, CsExperiment *experiment)
{
  for (guint i = 0; i < self->inputs->len; i++)
    {
      const Input *input = &g_array_index (self->inputs, Input, i);
      const CsXmlMetric *metric = input->metric;

      cs_experiment_add_input (experiment,
                               &(CsInputInfo){ input->cost, cs_xml_metric_is_sum (metric) },
                               get_total (self, metric));
    }
}

CsInput
cs_xml_summary_find_input (const CsXmlSummary *self, const CsXmlMetric *metric, CsCost cost)
{
  return GPOINTER_TO_UINT (g_hash_table_lookup (self->inputs_by_metric, metric))
         + (metric->is_raw && cost == CS_COST_EXCLUSIVE);
}

guint
cs_xml_summary_count_threads (const CsXmlSummary *self)
{
  for (guint i = 0; i < self->inputs->len; i++)
    {
      const CsXmlMetric *metric = g_array_index (self->inputs, Input, i).metric;

      if (cs_xml_metric_counts_threads (metric))
        return (guint) fmin (fmax (get_total (self, metric), 0), G_MAXINT);
    }
  return 0;
}
