#include "formats/reports/cs-papi-file.h"

#include <glib/gi18n.h>

#include "formats/cs-text-file.h"
#include "formats/reports/cs-json-outline.h"
#include "model/cs-error.h"

#define MAX_SIZE ((guint64) 256 * 1024 * 1024)
#define MAX_REGION_DEPTH 1000

/* The brackets around a region: the document, its threads, a thread and its regions. */
#define REGION_BRACKETS 4

#define SPACE " \t\r\n"

#define CALLS "region_count"
#define CYCLES "cycles"
#define TIME "real_time_nsec"

typedef struct
{
  CsPapiRun *run;
  CsJsonOutline *document;
  JsonObject *definitions; /* NULL in the array layout */
} Process;

typedef struct
{
  CsNode node;
  guint depth;
} Region;

static JsonObject *
as_object (JsonNode *node)
{
  return node != NULL && JSON_NODE_HOLDS_OBJECT (node) ? json_node_get_object (node) : NULL;
}

static JsonNode *
get_member (JsonObject *object, const char *name)
{
  return object != NULL ? json_object_get_member (object, name) : NULL;
}

/* PAPI writes every number as a string; tools that rewrite the file may not. */
static char *
dup_text (JsonNode *node)
{
  if (node == NULL || !JSON_NODE_HOLDS_VALUE (node))
    return NULL;
  return json_node_get_value_type (node) == G_TYPE_STRING ? json_node_dup_string (node)
                                                          : json_to_string (node, FALSE);
}

/* After PAPI_hl_read() a value is an object, whose other members count from the region's start. */
static gboolean
read_number (JsonNode *node, double *value)
{
  JsonObject *reads = as_object (node);
  g_autofree char *text = NULL;
  char *end;

  if (reads != NULL)
    node =
      get_member (reads, json_object_has_member (reads, "region_value") ? "region_value" : "total");

  text = dup_text (node);
  if (text == NULL)
    return FALSE;

  *value = g_ascii_strtod (g_strstrip (text), &end);
  return end != text && *end == '\0' && isfinite (*value);
}

static const char *
describe (const char *name)
{
  if (g_str_equal (name, TIME))
    return _ ("Elapsed time, added up over threads");
  if (g_str_equal (name, CYCLES))
    return _ ("Elapsed cycles of the time stamp counter, which is not PAPI_TOT_CYC");
  return g_str_equal (name, CALLS) ? _ ("How often the region ran") : NULL;
}

static const CsPapiEvent *
ensure_event (const Process *self, const char *name)
{
  CsPapiEvent *event = g_hash_table_lookup (self->run->events, name);

  if (event == NULL)
    {
      g_autofree char *type =
        dup_text (get_member (as_object (get_member (self->definitions, name)), "type"));
      const gboolean is_reading = type != NULL && !g_str_equal (type, "delta");
      const CsColumnInfo column = {
        .name = name,
        .description = describe (name),
        .unit = g_str_equal (name, TIME) ? CS_UNIT_NANOSECONDS : cs_unit_from_name (name),
        .is_additive = !is_reading,
        .is_mean = g_strcmp0 (type, "region-average") == 0,
        .has_cost = { !is_reading && !g_str_equal (name, CALLS), TRUE },
      };

      event = g_new (CsPapiEvent, 1);
      *event = (CsPapiEvent){ cs_builder_add_column (self->run->builder, &column), is_reading };
      g_hash_table_insert (self->run->events, g_strdup (name), event);
    }

  event->n_processes += event->last_process != self->run->n_processes;
  event->last_process = self->run->n_processes;
  return event;
}

/* Whether the file's list of events shows that someone else has added this member. */
static gboolean
is_foreign (const Process *self, const char *name)
{
  return self->definitions != NULL && !json_object_has_member (self->definitions, name)
         && describe (name) == NULL;
}

static gboolean
add_values (const Process *self,
            CsNode node,
            const char *region_name,
            JsonObject *region,
            GError **error)
{
  g_autoptr (GList) names = json_object_get_members (region);
  CsBuilder *builder = self->run->builder;
  double calls = 1;

  /* The first column is the default, and time suits every run. */
  if (json_object_has_member (region, TIME))
    ensure_event (self, TIME);
  if (json_object_has_member (region, CYCLES))
    ensure_event (self, CYCLES);

  for (const GList *link = names; link != NULL; link = link->next)
    {
      const char *name = link->data;
      const CsPapiEvent *event;
      double value;

      if (g_str_equal (name, "name") || g_str_equal (name, "parent_region_id"))
        continue;
      if (!read_number (get_member (region, name), &value))
        {
          if (is_foreign (self, name))
            continue;
          return cs_fail (error, CS_ERROR_DAMAGED, _ ("“%s” in the region “%s” is not a number"),
                          name, region_name);
        }

      if (g_str_equal (name, CALLS))
        {
          calls = value;
          continue;
        }

      event = ensure_event (self, name);
      (event->is_reading ? cs_builder_add_value : cs_builder_add_inclusive) (builder, node,
                                                                             event->column, value);
    }

  cs_builder_add_value (builder, node, ensure_event (self, CALLS)->column, calls);
  return TRUE;
}

static gboolean
fail_with_layout (GError **error)
{
  return cs_fail (error, CS_ERROR_DAMAGED,
                  _ ("a thread or a region is not laid out as PAPI writes them"));
}

static JsonObject *
expand_region (const Process *self, JsonNode *stand_in, GError **error)
{
  JsonNode *node = cs_json_outline_expand (self->document, stand_in, error);

  if (node != NULL && as_object (node) == NULL)
    fail_with_layout (error);
  return as_object (node);
}

/* Each item is an object with one member, whose name is the region's. */
static gboolean
add_listed_regions (const Process *self, JsonArray *regions, GError **error)
{
  self->run->may_hide_nesting |= json_array_get_length (regions) > 1;
  for (guint i = 0; i < json_array_get_length (regions); i++)
    {
      JsonObject *item = expand_region (self, json_array_get_element (regions, i), error);
      g_autoptr (GList) names = item != NULL ? json_object_get_members (item) : NULL;
      JsonObject *region =
        names != NULL && names->next == NULL ? as_object (get_member (item, names->data)) : NULL;

      if (region == NULL)
        return item != NULL && fail_with_layout (error);
      if (!add_values (self,
                       cs_builder_add_function (self->run->builder, CS_ROOT_ROW,
                                                &(CsFunctionInfo){ names->data }, FALSE),
                       names->data, region, error))
        return FALSE;
    }
  return TRUE;
}

/* Ids count up from 0 as regions begin, so in that order each parent comes before its children. */
static int
compare_ids (gconstpointer a, gconstpointer b)
{
  return strlen (a) != strlen (b) ? (int) strlen (a) - (int) strlen (b) : strcmp (a, b);
}

/* There is one entry for each call. Ids belong to one thread, so regions are matched by name. */
static gboolean
add_nested_regions (const Process *self, JsonObject *regions, GError **error)
{
  g_autoptr (GList) ids = g_list_sort (json_object_get_members (regions), compare_ids);
  g_autoptr (GHashTable) known = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, g_free);

  g_hash_table_insert (known, (gpointer) "-1", g_new0 (Region, 1));
  for (const GList *link = ids; link != NULL; link = link->next)
    {
      JsonObject *region = expand_region (self, get_member (regions, link->data), error);
      g_autofree char *name = dup_text (get_member (region, "name"));
      g_autofree char *parent_id = dup_text (get_member (region, "parent_region_id"));
      const Region *parent = parent_id != NULL ? g_hash_table_lookup (known, parent_id) : NULL;
      Region added;

      if (name == NULL || parent_id == NULL)
        return region != NULL && fail_with_layout (error);
      if (parent == NULL)
        return cs_fail (error, CS_ERROR_DAMAGED,
                        _ ("the region “%s” has a parent that does not come before it"), name);
      if (parent->depth == MAX_REGION_DEPTH)
        return cs_fail (error, CS_ERROR_LIMIT, _ ("regions are nested more than %d deep"),
                        MAX_REGION_DEPTH);

      added = (Region){ cs_builder_add_function (self->run->builder, parent->node,
                                                 &(CsFunctionInfo){ name }, FALSE),
                        parent->depth + 1 };
      g_hash_table_insert (known, link->data, g_memdup2 (&added, sizeof added));
      if (!add_values (self, added.node, name, region, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
add_thread (const Process *self, CsThread thread, gint64 number, JsonNode *node, GError **error)
{
  JsonNode *regions = get_member (as_object (node), "regions");

  thread.thread = number;
  cs_builder_begin_thread (self->run->builder, &thread);
  if (regions != NULL && JSON_NODE_HOLDS_ARRAY (regions))
    return add_listed_regions (self, json_node_get_array (regions), error);
  return as_object (regions) != NULL ? add_nested_regions (self, as_object (regions), error)
                                     : fail_with_layout (error);
}

static gboolean
add_threads (CsPapiRun *run, CsJsonOutline *document, const CsThread *identity, GError **error)
{
  JsonObject *root = as_object (cs_json_outline_get_root (document));
  const Process self = { run, document, as_object (get_member (root, "event_definitions")) };
  JsonNode *threads = get_member (root, "threads");
  g_autoptr (GList) keys = NULL;

  run->n_processes++;
  if (run->version == NULL)
    run->version = dup_text (get_member (root, "papi_version"));

  if (threads != NULL && JSON_NODE_HOLDS_ARRAY (threads))
    {
      for (guint i = 0; i < json_array_get_length (json_node_get_array (threads)); i++)
        if (!add_thread (&self, *identity, i,
                         json_array_get_element (json_node_get_array (threads), i), error))
          return FALSE;
      return TRUE;
    }

  if (as_object (threads) == NULL)
    return cs_fail (error, CS_ERROR_FORMAT,
                    _ ("not a profile: this JSON has no “threads”, as PAPI’s output does"));

  keys = json_object_get_members (as_object (threads));
  for (const GList *link = keys; link != NULL; link = link->next)
    {
      gint64 number;

      if (!g_ascii_string_to_signed (link->data, 10, 0, G_MAXINT64, &number, NULL))
        return fail_with_layout (error);
      if (!add_thread (&self, *identity, number, get_member (as_object (threads), link->data),
                       error))
        return FALSE;
    }
  return TRUE;
}

/* Adds the document that @text begins with, and gives its end. */
static const char *
add_document (CsPapiRun *run, const char *text, const CsThread *process, GError **error)
{
  g_autoptr (CsJsonOutline) document = cs_json_outline_new (text, REGION_BRACKETS, error);

  return document != NULL && add_threads (run, document, process, error)
             && cs_json_outline_check_rest (document, error)
           ? cs_json_outline_get_end (document)
           : NULL;
}

static gboolean
add_log (CsPapiRun *run, const char *text, const CsThread *process, GError **error)
{
  while ((text = strstr (text, CS_PAPI_LOG_MARK)) != NULL)
    {
      text = add_document (run, text + strlen (CS_PAPI_LOG_MARK), process, error);
      if (text == NULL)
        {
          g_prefix_error (error, _ ("other lines may be mixed into PAPI’s output in this log, so "
                                    "open its folder papi_hl_output instead; "));
          return FALSE;
        }
    }
  return TRUE;
}

static gboolean
add_text (CsPapiRun *run, const char *text, const CsThread *process, GError **error)
{
  const char *rest;

  if (*text == '\0')
    return cs_fail (error, CS_ERROR_DAMAGED, _ ("the file is empty"));
  if (strstr (text, CS_PAPI_LOG_MARK) != NULL)
    return add_log (run, text, process, error);

  rest = add_document (run, text, process, error);
  if (rest == NULL)
    return FALSE;
  return rest[strspn (rest, SPACE)] == '\0'
         || cs_fail (error, CS_ERROR_FORMAT,
                     _ ("the file holds several JSON documents, or other text after the first; put "
                        "each in a file of its own, named rank_0, rank_1 and so on, and open their "
                        "folder"));
}

gboolean
cs_papi_add_file (CsPapiRun *run, const char *path, const CsThread *process, GError **error)
{
  g_autofree char *text = cs_text_file_read (path, MAX_SIZE, error);
  g_autoptr (GError) cause = NULL;

  return text != NULL
         && (add_text (run, text, process, &cause)
             || cs_fail_in_file (error, cause->code, path, "%s", cause->message));
}
