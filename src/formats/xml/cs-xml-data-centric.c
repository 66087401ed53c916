#include "formats/xml/cs-xml-data-centric.h"

#include <glib/gi18n.h>
#include <math.h>

/* Files have few digits. */
#define TOLERANCE 0.01

/* A metric's values at the root and its children. */
typedef struct
{
  double root;
  double sum;
  double max;
} Top;

static gboolean
is_data_root (const CsXmlHeader *header, const CsTree *tree, CsRow row)
{
  const CsProcedure *procedure = cs_symbols_get_procedure (tree->symbols, tree->procedure[row]);

  return tree->kind[row] == CS_KIND_ENTRY
         && g_hash_table_contains (header->data_roots, GUINT_TO_POINTER (procedure->name));
}

static CsXmlSplit *
mark_rows (const CsXmlHeader *header, const CsTree *tree)
{
  CsXmlSplit *split = NULL;

  for (CsRow row = CS_ROOT_ROW + 1; row < tree->n_rows; row = tree->end[row])
    if (is_data_root (header, tree, row))
      {
        if (split == NULL)
          split = g_atomic_rc_box_alloc0 (sizeof (CsXmlSplit) + tree->n_rows);
        memset (split->is_data_centric + row, TRUE, tree->end[row] - row);
      }
  return split;
}

static char *
dup_prefixed (const char *name)
{
  return name != NULL ? g_strconcat (CS_XML_DATA_CENTRIC_PREFIX, name, NULL) : NULL;
}

/* Formulas keep the ids of the originals. */
static CsXmlMetric *
copy_metric (const CsXmlMetric *metric, guint32 id)
{
  CsXmlMetric *copy = g_memdup2 (metric, sizeof *metric);

  copy->id = id;
  copy->order = -1;
  copy->name = dup_prefixed (metric->name);
  copy->description = g_strdup (_ ("The same samples, below the variables that they accessed"));
  copy->combine = g_strdup (metric->combine);
  copy->formula = g_strdup (metric->formula);
  copy->is_data_centric = TRUE;
  copy->values = g_array_new (FALSE, FALSE, sizeof (CsXmlValue));
  return copy;
}

static void
move_values (CsXmlMetric *metric, const CsXmlSplit *split)
{
  guint n_kept = 0;

  for (guint i = 0; i < metric->values->len; i++)
    {
      const CsXmlValue value = g_array_index (metric->values, CsXmlValue, i);

      if (split->is_data_centric[value.row])
        g_array_append_vals (metric->data_centric->values, &value, 1);
      else
        g_array_index (metric->values, CsXmlValue, n_kept++) = value;
    }
  g_array_set_size (metric->values, n_kept);
}

static void
split_metrics (CsXmlHeader *header, const GPtrArray *originals, const CsXmlSplit *split)
{
  guint32 id = 0;

  for (guint i = 0; i < originals->len; i++)
    id = MAX (id, ((const CsXmlMetric *) g_ptr_array_index (originals, i))->id);

  for (guint i = 0; i < originals->len; i++)
    {
      CsXmlMetric *metric = g_ptr_array_index (originals, i);

      while (cs_xml_header_find_metric (header, id) != NULL)
        id++;
      metric->data_centric = copy_metric (metric, id);
      g_hash_table_insert (header->metrics_by_id, GUINT_TO_POINTER (id), metric->data_centric);
      move_values (metric, split);
    }
}

/* Copies follow the two costs of their originals, so that a profile opens with both trees' costs.
 */
static void
list_metrics (CsXmlHeader *header, const GPtrArray *originals)
{
  guint n_copies = 0;

  for (guint i = 0; i < originals->len; i++)
    {
      CsXmlMetric *metric = g_ptr_array_index (originals, i);
      const CsXmlMetric *partner = cs_xml_header_find_metric (header, metric->partner);

      metric->data_centric->partner =
        partner != NULL && !partner->is_data_centric ? (gint64) partner->data_centric->id : -1;
      g_ptr_array_add (header->metrics, metric);
      if (metric->is_raw || metric->cost == CS_COST_EXCLUSIVE || i + 1 == originals->len)
        for (; n_copies <= i; n_copies++)
          g_ptr_array_add (header->metrics,
                           ((CsXmlMetric *) g_ptr_array_index (originals, n_copies))->data_centric);
    }
}

static gboolean
has_stored_total (const CsXmlMetric *metric)
{
  return !metric->is_raw && metric->cost == CS_COST_INCLUSIVE;
}

static Top
read_top (const CsXmlMetric *metric, const CsTree *tree)
{
  Top top = { 0 };

  for (guint i = 0; i < metric->values->len; i++)
    {
      const CsXmlValue *value = &g_array_index (metric->values, CsXmlValue, i);

      if (value->row == CS_ROOT_ROW)
        top.root += value->value;
      else if (tree->parent[value->row] == CS_ROOT_ROW)
        {
          top.sum += value->value;
          top.max = MAX (top.max, value->value);
        }
    }
  return top;
}

/* Nothing in a file says whether its totals take in the data-centric tree, but its sums show it. */
static gboolean
is_root_sound (const GPtrArray *originals, const CsTree *tree)
{
  gboolean has_evidence = FALSE;

  for (guint i = 0; i < originals->len; i++)
    {
      const CsXmlMetric *metric = g_ptr_array_index (originals, i);
      const Top code = read_top (metric, tree);
      const Top data = read_top (metric->data_centric, tree);

      if (!has_stored_total (metric) || !cs_xml_metric_is_sum (metric) || !(data.sum > 0))
        continue;
      if (code.root - code.sum > data.sum / 2)
        return FALSE;
      has_evidence = TRUE;
    }
  return has_evidence;
}

/* A file leaves out zeros, so its values do not tell. */
static guint
count_top_rows (const CsTree *tree, const CsXmlSplit *split, gboolean is_data_centric)
{
  guint count = 0;

  for (CsRow row = CS_ROOT_ROW + 1; row < tree->n_rows; row = tree->end[row])
    count += split->is_data_centric[row] == is_data_centric;
  return count;
}

/* A stored ratio may be declared like a sum, but its total then gives it away. */
static gboolean
adds_up (const CsXmlMetric *metric, const CsTree *tree)
{
  const Top code = read_top (metric, tree);
  const Top data = read_top (metric->data_centric, tree);

  return cs_xml_metric_is_sum (metric)
         && (code.root == 0 || fabs (code.root - code.sum) <= TOLERANCE * code.root
             || fabs (code.root - code.sum - data.sum) <= TOLERANCE * code.root);
}

/* The greatest of several rows' sums on a thread, say, cannot be had from each row's greatest. */
static void
work_out_total (CsXmlMetric *metric, const CsTree *tree, const CsXmlSplit *split, gboolean is_sum)
{
  const Top top = read_top (metric, tree);
  CsXmlValue total = { CS_ROOT_ROW, top.sum };

  if (cs_xml_metric_counts_threads (metric))
    total.value = MAX (top.root, top.max);
  else if (!is_sum && count_top_rows (tree, split, metric->is_data_centric) > 1)
    total.value = NAN;

  for (guint i = 0; i < metric->values->len; i++)
    if (g_array_index (metric->values, CsXmlValue, i).row == CS_ROOT_ROW)
      g_array_index (metric->values, CsXmlValue, i).value = 0;
  g_array_append_val (metric->values, total);
}

static void
work_out_totals (const GPtrArray *originals, const CsTree *tree, const CsXmlSplit *split)
{
  for (guint i = 0; i < originals->len; i++)
    {
      CsXmlMetric *metric = g_ptr_array_index (originals, i);
      const gboolean is_sum = adds_up (metric, tree);

      if (!has_stored_total (metric))
        continue;

      if (!split->is_root_sound && (is_sum || metric->data_centric->values->len > 0))
        work_out_total (metric, tree, split, is_sum);
      work_out_total (metric->data_centric, tree, split, is_sum);
    }
}

CsXmlSplit *
cs_xml_split_data_centric (CsXmlHeader *header, const CsTree *tree)
{
  CsXmlSplit *split = mark_rows (header, tree);
  g_autoptr (GPtrArray) originals = NULL;

  if (split == NULL)
    return NULL;

  originals = g_ptr_array_copy (header->metrics, NULL, NULL);
  g_ptr_array_set_free_func (originals, NULL);
  g_free (g_ptr_array_steal (header->metrics, NULL));

  split_metrics (header, originals, split);
  list_metrics (header, originals);
  split->is_root_sound = is_root_sound (originals, tree);
  work_out_totals (originals, tree, split);
  return split;
}
