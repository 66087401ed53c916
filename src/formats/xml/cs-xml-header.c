#include "formats/xml/cs-xml-header.h"

#include <glib/gi18n.h>

#include "model/cs-error.h"

#define PROCEDURE_IS_DATA_ROOT 2
#define PROCEDURE_IS_ENTRY 4
#define MAX_METRICS 65536

static void
free_metric (gpointer data)
{
  CsXmlMetric *metric = data;

  g_free (metric->name);
  g_free (metric->description);
  g_free (metric->combine);
  g_free (metric->formula);

  g_array_unref (metric->values);
  g_free (metric);
}

gboolean
cs_xml_metric_counts_threads (const CsXmlMetric *self)
{
  return strstr (self->name, ":num-src") != NULL;
}

gboolean
cs_xml_metric_is_sum (const CsXmlMetric *self)
{
  if (cs_xml_metric_counts_threads (self) || strstr (self->name, ":accum2") != NULL)
    return FALSE;
  return self->combine != NULL
           ? g_str_has_prefix (self->combine, "sum")
           : !g_regex_match_simple (":(Mean|StdDev|CfVar|Min|Max)\\b", self->name, 0, 0);
}

static void
clear_thread_column (gpointer data)
{
  CsXmlThreadColumn *column = data;

  g_free (column->name);
  g_free (column->glob);
}

CsXmlHeader *
cs_xml_header_new (void)
{
  CsXmlHeader *self = g_new (CsXmlHeader, 1);

  self->symbols = cs_symbols_new ();
  for (CsXmlTable table = 0; table < CS_XML_N_TABLES; table++)
    self->names[table] = g_hash_table_new (NULL, NULL);
  self->entries = g_hash_table_new (NULL, NULL);
  self->data_roots = g_hash_table_new (NULL, NULL);
  self->metrics = g_ptr_array_new_with_free_func (free_metric);
  self->metrics_by_id = g_hash_table_new (NULL, NULL);
  self->name_counts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->ticks_per_second = G_USEC_PER_SEC;
  self->thread_columns = g_array_new (FALSE, FALSE, sizeof (CsXmlThreadColumn));
  g_array_set_clear_func (self->thread_columns, clear_thread_column);
  return self;
}

void
cs_xml_header_free (CsXmlHeader *self)
{
  g_object_unref (self->symbols);
  for (CsXmlTable table = 0; table < CS_XML_N_TABLES; table++)
    g_hash_table_unref (self->names[table]);
  g_hash_table_unref (self->entries);
  g_hash_table_unref (self->data_roots);
  g_ptr_array_unref (self->metrics);
  g_hash_table_unref (self->metrics_by_id);
  g_hash_table_unref (self->name_counts);
  g_array_unref (self->thread_columns);
  g_free (self);
}

static gboolean
fail_incomplete (const CsXmlElement *element, GError **error)
{
  return cs_fail (error, CS_ERROR_DAMAGED, _ ("a <%s> lacks its id or its name"), element->name);
}

static gboolean
add_name (CsXmlHeader *self, CsXmlTable table, const CsXmlElement *element, GError **error)
{
  const gint64 id = cs_xml_element_get_id (element, "i");
  const gint64 flag = table == CS_XML_PROCEDURES ? cs_xml_element_get_id (element, "f") : 0;
  g_autofree char *name = cs_xml_element_dup (element, "n");
  CsStringId string;

  if (id < 0 || name == NULL)
    return fail_incomplete (element, error);

  string = cs_symbols_add_string (self->symbols, name);
  g_hash_table_insert (self->names[table], GUINT_TO_POINTER (id), GUINT_TO_POINTER (string));
  if (flag == PROCEDURE_IS_ENTRY || flag == PROCEDURE_IS_DATA_ROOT)
    g_hash_table_add (self->entries, GUINT_TO_POINTER (id));
  if (flag == PROCEDURE_IS_DATA_ROOT)
    g_hash_table_add (self->data_roots, GUINT_TO_POINTER (string));
  return TRUE;
}

/* Metrics pair with per-thread columns by name alone. So where either repeats a name, the copies
 * are numbered as hpcprof numbers those of experiment groups. */
static char *
dup_unique_name (CsXmlHeader *self, const CsXmlElement *element)
{
  g_autofree char *name = cs_xml_element_dup (element, "n");
  char *key;
  guint count;

  if (name == NULL)
    return NULL;

  key = g_strconcat (element->name, " ", name, NULL);
  count = GPOINTER_TO_UINT (g_hash_table_lookup (self->name_counts, key)) + 1;
  g_hash_table_insert (self->name_counts, key, GUINT_TO_POINTER (count));
  return count > 1 ? g_strdup_printf ("%u.%s", count, name) : g_steal_pointer (&name);
}

static gboolean
add_metric (CsXmlHeader *self, const CsXmlElement *element, GError **error)
{
  const gint64 id = cs_xml_element_get_id (element, "i");
  g_autofree char *name = dup_unique_name (self, element);
  g_autofree char *nature = cs_xml_element_dup (element, "v");
  g_autofree char *format = cs_xml_element_dup (element, "fmt");
  CsXmlMetric *metric;

  if (id < 0 || name == NULL)
    return fail_incomplete (element, error);
  if (cs_xml_header_find_metric (self, id) != NULL)
    return cs_fail (error, CS_ERROR_DAMAGED, _ ("two metrics have the same id"));
  if (self->metrics->len == MAX_METRICS)
    return cs_fail (error, CS_ERROR_LIMIT, _ ("there are more than %d metrics"), MAX_METRICS);

  metric = g_new (CsXmlMetric, 1);
  *metric = (CsXmlMetric){
    .id = id,
    .order = cs_xml_element_get_id (element, "o"),
    .partner = cs_xml_element_get_id (element, "partner"),
    .show = cs_xml_element_get_id (element, "show"),
    .name = g_strdup (name),
    .description = cs_xml_element_dup (element, "md"),
    .cost = cs_xml_element_has (element, "t", "exclusive") || g_str_has_suffix (name, " (E)")
              ? CS_COST_EXCLUSIVE
              : CS_COST_INCLUSIVE,
    .is_raw = nature == NULL || g_str_equal (nature, "raw"),
    .is_percent = format != NULL && g_str_has_suffix (format, "%%"),

    .values = g_array_new (FALSE, FALSE, sizeof (CsXmlValue)),
  };
  g_ptr_array_add (self->metrics, metric);
  g_hash_table_insert (self->metrics_by_id, GUINT_TO_POINTER (id), metric);
  return TRUE;
}

static void
add_formula (CsXmlMetric *metric, const CsXmlElement *element)
{
  char **formula =
    cs_xml_element_has (element, "t", "combine") ? &metric->combine : &metric->formula;

  if (*formula == NULL || cs_xml_element_has (element, "t", "view"))
    {
      g_free (*formula);
      *formula = cs_xml_element_dup (element, "frm");
    }
}

static void
add_thread_column (CsXmlHeader *self, const CsXmlElement *element)
{
  const CsXmlThreadColumn column = {
    .name = dup_unique_name (self, element),
    .glob = cs_xml_element_dup (element, "db-glob"),
    .column = cs_xml_element_get_id (element, "db-id"),
  };

  g_array_append_vals (self->thread_columns, &column, 1);
}

static void
read_clock (CsXmlHeader *self, const CsXmlElement *element)
{
  g_autofree char *unit = cs_xml_element_dup (element, "u");

  if (unit != NULL)
    self->ticks_per_second = cs_xml_element_get_id (element, "u");
}

gboolean
cs_xml_header_add (CsXmlHeader *self, const CsXmlElement *element, GError **error)
{
  if (g_str_equal (element->name, "Procedure"))
    return add_name (self, CS_XML_PROCEDURES, element, error);
  if (g_str_equal (element->name, "File"))
    return add_name (self, CS_XML_FILES, element, error);
  if (g_str_equal (element->name, "LoadModule"))
    return add_name (self, CS_XML_MODULES, element, error);
  if (g_str_equal (element->name, "Metric"))
    return add_metric (self, element, error);

  if (g_str_equal (element->name, "MetricFormula") && self->metrics->len > 0)
    add_formula (g_ptr_array_index (self->metrics, self->metrics->len - 1), element);
  else if (g_str_equal (element->name, "MetricDB"))
    add_thread_column (self, element);
  else if (g_str_equal (element->name, "TraceDB"))
    read_clock (self, element);
  return TRUE;
}

CsXmlMetric *
cs_xml_header_find_metric (const CsXmlHeader *self, gint64 id)
{
  return id >= 0 && id <= G_MAXUINT32
           ? g_hash_table_lookup (self->metrics_by_id, GUINT_TO_POINTER (id))
           : NULL;
}

gboolean
cs_xml_header_find_name (const CsXmlHeader *self,
                         CsXmlTable table,
                         const CsXmlElement *element,
                         const char *attribute,
                         CsStringId *name)
{
  const gint64 id = cs_xml_element_get_id (element, attribute);
  g_autofree char *literal = NULL;
  gpointer found;

  if (id >= 0
      && g_hash_table_lookup_extended (self->names[table], GUINT_TO_POINTER (id), NULL, &found))
    {
      *name = GPOINTER_TO_UINT (found);
      return TRUE;
    }

  literal = cs_xml_element_dup (element, attribute);
  if (literal == NULL)
    return FALSE;

  if (id < 0)
    *name = cs_symbols_add_string (self->symbols, literal);
  else
    *name = table == CS_XML_PROCEDURES ? cs_symbols_add_string (self->symbols, "<unknown>")
                                       : CS_EMPTY_STRING;
  return TRUE;
}
