#include "formats/xml/cs-xml-summary.h"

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
add_up_inclusive (const CsTree *tree, double *values)
{
  for (CsRow row = tree->n_rows - 1; row > CS_ROOT_ROW; row--)
    values[tree->parent[row]] += values[row];
}

/* Cost rises as far as the nearest call. A loop passes on that of the loops inside it, and does
 * not keep it. */
static void
add_up_exclusive (const CsTree *tree, double *values)
{
  g_autofree double *nested = g_new0 (double, tree->n_rows);

  for (CsRow row = tree->n_rows - 1; row > CS_ROOT_ROW; row--)
    {
      const CsRow parent = tree->parent[row];
      const CsKind kind = tree->kind[row];

      if (kind == CS_KIND_LOOP && tree->kind[parent] == CS_KIND_LOOP)
        nested[parent] += values[row] + nested[row];
      else if (!cs_kind_is_frame (kind) && kind != CS_KIND_ENTRY && kind != CS_KIND_CALL)
        values[parent] += values[row] + nested[row];
      else if (tree->kind[parent] == CS_KIND_FILE)
        values[parent] += values[row];
    }
}

static gboolean
cs_xml_summary_read (CsSummarySource *source,
                     const CsColumnRequest *requests,
                     guint n_requests,
                     CsProgress *progress,
                     GError **error)
{
  const CsXmlSummary *self = CS_XML_SUMMARY (source);
  const CsTree *tree = self->document->data->tree;

  for (const CsColumnRequest *request = requests; request < requests + n_requests; request++)
    {
      const Input *input = &g_array_index (self->inputs, Input, request->input);
      const CsXmlMetric *metric = input->metric;

      /* Adding would first read each fresh page, and so fault twice. */
      memset (request->values, 0, tree->n_rows * sizeof (double));
      for (guint i = 0; i < metric->values->len; i++)
        request->values[g_array_index (metric->values, CsXmlValue, i).row] +=
          g_array_index (metric->values, CsXmlValue, i).value;

      if (metric->is_raw && input->cost == CS_COST_INCLUSIVE)
        add_up_inclusive (tree, request->values);
      else if (metric->is_raw)
        add_up_exclusive (tree, request->values);
      request->values[CS_ROOT_ROW] = get_total (self, metric);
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
