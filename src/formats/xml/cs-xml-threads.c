#include "formats/xml/cs-xml-threads.h"

#include "formats/xml/cs-xml-loops.h"

#define NO_COLUMN (-1)

/* Where an input is in the matrices. The root's own cost is shown as the whole. */
typedef struct
{
  gint64 column;
  gint64 root_column;
  gboolean is_data_centric;
  CsCost cost;
} Place;

struct _CsXmlThreads
{
  GObject parent_instance;

  guint group;
  CsTree *tree;
  CsXmlSplit *split;     /* or NULL */
  guint8 *is_miscounted; /* see cs-xml-loops.h */
  GArray *matrices;      /* by slot */
  CsThreadList *threads;
  Place *places; /* by input */
};

static void cs_xml_threads_source_init (CsThreadSourceInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (CsXmlThreads,
                               cs_xml_threads,
                               G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (CS_TYPE_THREAD_SOURCE,
                                                      cs_xml_threads_source_init))

static guint
cs_xml_threads_get_group (CsThreadSource *source)
{
  return CS_XML_THREADS (source)->group;
}

static CsThreadList *
cs_xml_threads_get_threads (CsThreadSource *source)
{
  return CS_XML_THREADS (source)->threads;
}

static gboolean
cs_xml_threads_has_input (CsThreadSource *source, CsInput input)
{
  return CS_XML_THREADS (source)->places[input].column != NO_COLUMN;
}

/* The matrices have one column for both parts of a split metric. */
static double
read_value (const CsXmlThreads *self,
            const CsXmlMatrix *matrix,
            CsReader *reader,
            const Place *place,
            CsRow row)
{
  const CsTree *tree = self->tree;
  const CsXmlSplit *split = self->split;
  double total = 0;

  if (row != CS_ROOT_ROW && split != NULL && split->is_data_centric[row] != place->is_data_centric)
    return 0;
  if (place->cost == CS_COST_EXCLUSIVE && self->is_miscounted != NULL && self->is_miscounted[row])
    {
      for (CsRow line = row; (line = cs_xml_find_next_own_line (tree, row, line)) != CS_NO_ROW;)
        total += cs_xml_matrix_read (matrix, reader, tree->id[line], place->column);
      return total;
    }
  if (row != CS_ROOT_ROW)
    return cs_xml_matrix_read (matrix, reader, tree->id[row], place->column);
  if (split == NULL || (split->is_root_sound && !place->is_data_centric))
    return cs_xml_matrix_read (matrix, reader, tree->id[row], place->root_column);

  for (CsRow child = row + 1; child < tree->n_rows; child = tree->end[child])
    if (split->is_data_centric[child] == place->is_data_centric)
      total += cs_xml_matrix_read (matrix, reader, tree->id[child], place->root_column);
  return total;
}

static gboolean
cs_xml_threads_add_rows (CsThreadSource *source,
                         CsInput input,
                         const GArray *rows,
                         double *values,
                         CsProgress *progress,
                         GError **error)
{
  const CsXmlThreads *self = CS_XML_THREADS (source);
  const Place place = self->places[input];
  g_autoptr (CsReader) reader = NULL;

  for (guint thread = 0; thread < self->matrices->len; thread++)
    {
      const CsXmlMatrix *matrix = &g_array_index (self->matrices, CsXmlMatrix,
                                                  cs_thread_list_get (self->threads, thread)->slot);

      if (!cs_progress_update (progress, thread, self->matrices->len, error)
          || !cs_xml_matrix_open (matrix, &reader, error))
        return FALSE;

      for (guint i = 0; i < rows->len; i++)
        values[thread] += read_value (self, matrix, reader, &place, g_array_index (rows, CsRow, i));
    }
  return reader == NULL || cs_reader_check (reader, error);
}

static void
read_cells (const CsXmlThreads *self,
            const CsXmlMatrix *matrix,
            CsReader *reader,
            const CsScanRequest *request,
            GArray *cells)
{
  for (CsRow row = 0; row < self->tree->n_rows; row++)
    for (guint i = 0;
         i < request->inputs->len && (request->is_requested == NULL || request->is_requested[row]);
         i++)
      {
        const Place *place = &self->places[g_array_index (request->inputs, CsInput, i)];
        const CsCell cell = { row, i, read_value (self, matrix, reader, place, row) };

        if (cell.value != 0)
          g_array_append_vals (cells, &cell, 1);
      }
}

static gboolean
cs_xml_threads_scan (CsThreadSource *source,
                     const CsScanRequest *request,
                     CsProgress *progress,
                     GError **error)
{
  const CsXmlThreads *self = CS_XML_THREADS (source);
  g_autoptr (GArray) cells = g_array_new (FALSE, FALSE, sizeof (CsCell));
  g_autoptr (CsReader) reader = NULL;

  for (guint step = 0; step < request->threads->len; step++)
    {
      const CsThread *thread =
        cs_thread_list_get (self->threads, g_array_index (request->threads, guint, step));
      const CsXmlMatrix *matrix = &g_array_index (self->matrices, CsXmlMatrix, thread->slot);

      if (!cs_progress_update (progress, step, request->threads->len, error)
          || !cs_xml_matrix_open (matrix, &reader, error))
        return FALSE;

      g_array_set_size (cells, 0);
      read_cells (self, matrix, reader, request, cells);
      request->func (step, cells, request->user_data);
    }
  return reader == NULL || cs_reader_check (reader, error);
}

static void
cs_xml_threads_source_init (CsThreadSourceInterface *iface)
{
  iface->get_group = cs_xml_threads_get_group;
  iface->get_threads = cs_xml_threads_get_threads;
  iface->has_input = cs_xml_threads_has_input;
  iface->add_rows = cs_xml_threads_add_rows;
  iface->scan = cs_xml_threads_scan;
}

static void
cs_xml_threads_finalize (GObject *object)
{
  CsXmlThreads *self = CS_XML_THREADS (object);

  g_clear_pointer (&self->tree, cs_tree_unref);
  g_clear_pointer (&self->split, g_atomic_rc_box_release);
  g_clear_pointer (&self->is_miscounted, g_atomic_rc_box_release);
  g_clear_pointer (&self->matrices, g_array_unref);
  g_clear_object (&self->threads);
  g_clear_pointer (&self->places, g_free);

  G_OBJECT_CLASS (cs_xml_threads_parent_class)->finalize (object);
}

static void
cs_xml_threads_class_init (CsXmlThreadsClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cs_xml_threads_finalize;
}

static void
cs_xml_threads_init (CsXmlThreads *self)
{
}

/* A glob such as "2.*.metric-db", or a name such as "2.CPUTIME", belongs to one group. */
static gboolean
is_in_group (const char *text, guint group)
{
  const gsize n_digits = text != NULL ? strspn (text, "0123456789") : 0;

  return n_digits == 0 || text[n_digits] != '.' || g_ascii_strtoull (text, NULL, 10) == group;
}

static GHashTable *
index_listed_columns (const CsXmlHeader *header, guint group)
{
  GHashTable *columns = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < header->thread_columns->len; i++)
    {
      const CsXmlThreadColumn *column =
        &g_array_index (header->thread_columns, CsXmlThreadColumn, i);

      if (column->name != NULL && column->column >= 0 && is_in_group (column->glob, group))
        g_hash_table_insert (columns, g_strdup (column->name), GUINT_TO_POINTER (column->column));
    }
  return columns;
}

static gboolean
is_data_centric (const CsXmlThreads *self, const CsMetricInfo *info)
{
  return self->split != NULL && g_str_has_prefix (info->quantity, CS_XML_DATA_CENTRIC_PREFIX);
}

static char *
dup_column_name (const CsXmlThreads *self, const CsMetricInfo *info, CsCost cost)
{
  const gsize start = is_data_centric (self, info) ? strlen (CS_XML_DATA_CENTRIC_PREFIX) : 0;

  return g_strconcat (info->quantity + start, cs_cost_get_suffix (cost), NULL);
}

/* The oldest databases list no columns: the files hold both costs of each metric in turn. */
static GHashTable *
index_implied_columns (const CsXmlThreads *self, const GPtrArray *metrics, guint group)
{
  GHashTable *columns = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < metrics->len; i++)
    {
      const CsMetricInfo *info = cs_metric_get_info (g_ptr_array_index (metrics, i));

      if (!info->is_additive || info->cost != CS_COST_INCLUSIVE || is_data_centric (self, info)
          || !is_in_group (info->quantity, group))
        continue;
      for (CsCost cost = CS_COST_INCLUSIVE; cost <= CS_COST_EXCLUSIVE; cost++)
        g_hash_table_insert (columns, dup_column_name (self, info, cost),
                             GUINT_TO_POINTER (g_hash_table_size (columns)));
    }
  return columns;
}

static gint64
find_column (const CsXmlThreads *self, GHashTable *columns, const CsMetricInfo *info, CsCost cost)
{
  g_autofree char *name = dup_column_name (self, info, cost);
  gpointer column;

  return g_hash_table_lookup_extended (columns, name, NULL, &column)
           ? (gint64) GPOINTER_TO_UINT (column)
           : NO_COLUMN;
}

static gboolean
place_inputs (CsXmlThreads *self, const CsExperiment *experiment, GHashTable *columns)
{
  const GPtrArray *metrics = cs_experiment_get_metrics (experiment);
  gboolean has_any = FALSE;

  self->places = g_new (Place, cs_experiment_get_n_inputs (experiment));
  for (CsInput input = 0; input < cs_experiment_get_n_inputs (experiment); input++)
    self->places[input].column = NO_COLUMN;

  for (guint i = 0; i < metrics->len; i++)
    {
      const CsMetricInfo *info = cs_metric_get_info (g_ptr_array_index (metrics, i));
      const gint64 own = find_column (self, columns, info, info->cost);
      const gint64 inclusive = find_column (self, columns, info, CS_COST_INCLUSIVE);

      if (info->is_additive && own != NO_COLUMN)
        {
          self->places[cs_formula_get_plain_input (info->formula)] =
            (Place){ own, inclusive != NO_COLUMN ? inclusive : own, is_data_centric (self, info),
                     info->cost };
          has_any = TRUE;
        }
    }
  return has_any;
}

/* Headerless files say nothing of themselves, so their width is all that shows they belong. */
static gboolean
has_width (const CsXmlGroup *group, guint n_columns)
{
  for (guint i = 0; i < group->matrices->len; i++)
    {
      const CsXmlMatrix *matrix = &g_array_index (group->matrices, CsXmlMatrix, i);

      if (matrix->n_columns != n_columns)
        return FALSE;
    }
  return TRUE;
}

static CsThreadList *
list_threads (const GArray *matrices)
{
  g_autofree CsThread *threads = g_new (CsThread, matrices->len);

  for (guint i = 0; i < matrices->len; i++)
    {
      threads[i] = g_array_index (matrices, CsXmlMatrix, i).thread;
      threads[i].slot = i;
    }
  return cs_thread_list_new (threads, matrices->len);
}

CsXmlThreads *
cs_xml_threads_new (const CsExperiment *experiment,
                    const CsXmlDocument *document,
                    const CsXmlGroup *group)
{
  const CsXmlHeader *header = document->header;
  const gboolean is_listed = header->thread_columns->len > 0;
  const gboolean is_headerless = g_array_index (group->matrices, CsXmlMatrix, 0).holds_integers;
  g_autoptr (CsXmlThreads) self = g_object_new (CS_TYPE_XML_THREADS, NULL);
  g_autoptr (GHashTable) columns = NULL;

  self->split = document->split != NULL ? g_atomic_rc_box_acquire (document->split) : NULL;
  columns = is_listed
              ? index_listed_columns (header, group->number)
              : index_implied_columns (self, cs_experiment_get_metrics (experiment), group->number);
  if (((is_headerless || !is_listed) && !has_width (group, g_hash_table_size (columns)))
      || !place_inputs (self, experiment, columns))
    return NULL;

  if (document->data->is_miscounted != NULL)
    self->is_miscounted = g_atomic_rc_box_acquire (document->data->is_miscounted);
  self->group = group->number;
  self->tree = cs_tree_ref (cs_experiment_get_tree (experiment));
  self->matrices = g_array_ref (group->matrices);
  self->threads = list_threads (group->matrices);
  return g_steal_pointer (&self);
}
