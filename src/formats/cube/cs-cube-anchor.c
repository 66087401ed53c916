#include "formats/cube/cs-cube-anchor.h"

#include <glib/gi18n.h>
#include <string.h>

#include "formats/cube/cs-cube-roles.h"
#include "formats/xml/cs-xml-parser.h"
#include "model/cs-error.h"

#define MAX_SIZE_GIB 2
#define MAX_METRICS 32768
#define MAX_DEPTH 1000000
#define CHUNK_SIZE 65536
#define LONGEST_TEXT ((gsize) 64 * CHUNK_SIZE)
#define NODE_PREFIX "node "

typedef enum
{
  OTHER,
  CUBE,
  METRIC,
  REGION,
  CNODE,
  SYSTEM_NODE,
  GROUP,
  LOCATION,
  N_ELEMENTS,
} Element;

static const char *const element_names[N_ELEMENTS] = {
  "", "cube", "metric", "region", "cnode", "systemtreenode", "locationgroup", "location"
};

/* An open element. */
typedef struct
{
  Element element;
  guint position; /* of a metric; a context's row; or whether a group is no process */
  CsThread place; /* what is known so far of the threads inside it */
} Level;

/* Most regions are never called, so they become procedures only when they are. */
typedef struct
{
  const char *name;
  const char *module;
  const char *paradigm;
  const char *role;
  guint32 line;
  CsProcedureId procedure; /* 0 until then */
} Region;

typedef struct
{
  CsCubeAnchor *anchor;
  GArray *levels;
  GString *text;
  GHashTable *metric_ids; /* times two, plus one for a ghost */
  GHashTable *context_ids;
  GHashTable *regions;
  Region *region;
  guint32 root_id;
} Reading;

static void
reading_clear (Reading *self)
{
  g_array_unref (self->levels);
  g_string_free (self->text, TRUE);
  g_hash_table_unref (self->metric_ids);
  g_hash_table_unref (self->context_ids);
  g_hash_table_unref (self->regions);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Reading, reading_clear)

static Level *
get_innermost (const Reading *self)
{
  return &g_array_index (self->levels, Level, self->levels->len - 1);
}

static const char *
keep (const Reading *self, const char *text)
{
  return text != NULL ? g_string_chunk_insert (self->anchor->texts, text) : "";
}

static const char *
keep_attribute (const Reading *self, const CsXmlElement *element, const char *name)
{
  g_autofree char *value = cs_xml_element_dup (element, name);

  return keep (self, value);
}

static gboolean
begin_metric (const Reading *self, const CsXmlElement *element, Level *level, GError **error)
{
  const Level *above = get_innermost (self);
  const CsCubeMetric metric = { cs_xml_element_get_id (element, "id"),
                                cs_xml_element_has (element, "viztype", "GHOST"),
                                above->element == METRIC ? above->position + 1 : 0,
                                keep_attribute (self, element, "type"),
                                "",
                                "",
                                "",
                                "",
                                "" };

  level->position = g_array_append_val (self->anchor->metrics, metric)->len - 1;
  if (level->position >= MAX_METRICS)
    return cs_fail (error, CS_ERROR_LIMIT, _ ("the run has more than %d metrics"), MAX_METRICS);
  return (metric.id >= 0
          && g_hash_table_add (self->metric_ids,
                               GSIZE_TO_POINTER (2 * metric.id + metric.is_ghost)))
         || cs_fail (error, CS_ERROR_DAMAGED, _ ("a metric has no unique id"));
}

static gboolean
begin_region (Reading *self, const CsXmlElement *element, GError **error)
{
  const gint64 id = cs_xml_element_get_id (element, "id");

  if (id < 0 || g_hash_table_contains (self->regions, GUINT_TO_POINTER (id)))
    return cs_fail (error, CS_ERROR_DAMAGED, _ ("a region has no unique id"));

  self->region = g_new (Region, 1);
  *self->region = (Region){ "", keep_attribute (self, element, "mod"), "", "",
                            MAX (cs_xml_element_get_id (element, "begin"), 0) };
  g_hash_table_insert (self->regions, GUINT_TO_POINTER (id), self->region);
  return TRUE;
}

/* In place of a source file, a region may have a word such as "MPI" or "CUDA_KERNEL". */
static CsProcedureId
add_procedure (CsSymbols *symbols, const Region *region)
{
  const gboolean is_file = strpbrk (region->module, "./") != NULL;
  const CsStringId place = cs_symbols_add_string (symbols, region->module);

  return cs_symbols_add_procedure (
    symbols, &(CsProcedure){
               CS_KIND_FUNCTION,
               cs_symbols_add_string (symbols, *region->name != '\0' ? region->name : "<unknown>"),
               is_file ? CS_EMPTY_STRING : place, is_file ? place : CS_EMPTY_STRING,
               is_file ? region->line : 0,
               cs_cube_find_role (region->paradigm, region->role, region->name, region->module) });
}

static gboolean
begin_context (Reading *self, const CsXmlElement *element, Level *level, GError **error)
{
  const Level *above = get_innermost (self);
  CsTree *tree = self->anchor->tree;
  const gint64 id = cs_xml_element_get_id (element, "id");
  const gint64 callee = cs_xml_element_get_id (element, "calleeId");
  Region *region =
    callee >= 0 ? g_hash_table_lookup (self->regions, GUINT_TO_POINTER (callee)) : NULL;
  g_autofree char *file = cs_xml_element_dup (element, "mod");

  if (region == NULL || id < 0 || !g_hash_table_add (self->context_ids, GUINT_TO_POINTER (id)))
    return cs_fail (error, CS_ERROR_DAMAGED,
                    _ ("a context has no unique id, or calls a region that is not defined"));

  if (region->procedure == 0)
    region->procedure = add_procedure (tree->symbols, region);
  self->root_id = MAX (self->root_id, id + 1);
  level->position =
    cs_tree_append (tree, &(CsContext){ above->element == CNODE ? above->position : CS_ROOT_ROW, id,
                                        CS_KIND_FUNCTION, region->procedure,
                                        file != NULL ? cs_symbols_add_string (tree->symbols, file)
                                                     : CS_EMPTY_STRING,
                                        MAX (cs_xml_element_get_id (element, "line"), 0) });
  return TRUE;
}

static gboolean
read_attribute (const Reading *self, const CsXmlElement *element, GError **error)
{
  if (cs_xml_element_has (element, "key", "Creator"))
    self->anchor->creator = keep_attribute (self, element, "value");
  return !cs_xml_element_has (element, "key", "CLUSTERING")
         || !cs_xml_element_has (element, "value", "ON")
         || cs_fail (error, CS_ERROR_UNSUPPORTED,
                     _ ("its iterations are clustered, which Callscope cannot undo; measure again "
                        "with SCOREP_PROFILING_ENABLE_CLUSTERING=false"));
}

static gboolean
read_start_tag (Reading *self, const CsXmlElement *element, Level *level, GError **error)
{
  switch (level->element)
    {
    case CUBE:
      self->anchor->version = keep_attribute (self, element, "version");
      return TRUE;
    case METRIC:
      return begin_metric (self, element, level, error);
    case REGION:
      return begin_region (self, element, error);
    case CNODE:
      if (get_innermost (self)->element != CNODE && self->levels->len > 3)
        return cs_fail (error, CS_ERROR_DAMAGED, _ ("a context stands outside the call tree"));
      return begin_context (self, element, level, error);
    case SYSTEM_NODE:
      level->place.node = MAX (cs_xml_element_get_id (element, "Id"), CS_UNKNOWN_ID);
      return TRUE;
    case LOCATION:
      level->place.slot = cs_xml_element_get_id (element, "Id");
      return TRUE;
    case GROUP:
      return TRUE;
    case OTHER:
    case N_ELEMENTS:
    default:
      return get_innermost (self)->element != CUBE || !g_str_equal (element->name, "attr")
             || read_attribute (self, element, error);
    }
}

static gboolean
begin_element_cb (gpointer user_data, const CsXmlElement *element, GError **error)
{
  Reading *self = user_data;
  Level level = { N_ELEMENTS - 1, 0, get_innermost (self)->place };

  while (level.element != OTHER
         && (*element->name != *element_names[level.element]
             || !g_str_equal (element->name, element_names[level.element])))
    level.element--;
  g_string_truncate (self->text, 0);
  if (self->levels->len > MAX_DEPTH)
    return cs_fail (error, CS_ERROR_LIMIT, _ ("its elements are nested more than %d deep"),
                    MAX_DEPTH);
  if (!read_start_tag (self, element, &level, error))
    return FALSE;

  g_array_append_val (self->levels, level);
  return TRUE;
}

static const char **
find_field (const Reading *self, const Level *owner, const char *name)
{
  CsCubeMetric *metric;

  if (owner->element == REGION)
    return g_str_equal (name, "name")       ? &self->region->name
           : g_str_equal (name, "paradigm") ? &self->region->paradigm
           : g_str_equal (name, "role")     ? &self->region->role
                                            : NULL;
  if (owner->element != METRIC)
    return NULL;

  metric = &g_array_index (self->anchor->metrics, CsCubeMetric, owner->position);
  if (g_str_equal (name, "uniq_name"))
    return &metric->name;
  if (g_str_equal (name, "disp_name"))
    return &metric->title;
  if (g_str_equal (name, "dtype"))
    return &metric->value_type;
  if (g_str_equal (name, "uom"))
    return &metric->unit;
  return g_str_equal (name, "descr") ? &metric->description : NULL;
}

static void
describe_place (Level *owner, const char *name, const char *text)
{
  CsThread *place = &owner->place;

  if (g_str_equal (name, "rank"))
    *(owner->element == GROUP ? &place->rank : &place->thread) =
      MAX (g_ascii_strtoll (text, NULL, 10), CS_UNKNOWN_ID);
  else if (g_str_equal (name, "name") && owner->element == SYSTEM_NODE)
    place->host = g_quark_from_string (
      text + (g_str_has_prefix (text, NODE_PREFIX) ? strlen (NODE_PREFIX) : 0));
  else if (g_str_equal (name, "type") && owner->element == LOCATION)
    {
      place->is_gpu_stream = g_str_equal (text, "gpu") || g_str_has_prefix (text, "accelerator");
      place->is_helper = g_str_has_prefix (text, "metric");
    }
  else if (g_str_equal (name, "type") && owner->element == GROUP)
    owner->position = !g_str_equal (text, "process");
}

static void
end_element_cb (gpointer user_data, const char *name)
{
  const Reading *self = user_data;
  Level ended = *get_innermost (self);
  Level *owner;
  const char **field;

  g_array_set_size (self->levels, self->levels->len - 1);
  owner = get_innermost (self);

  /* A group of another type than "process", such as a GPU's context, numbers no MPI rank. */
  if (ended.element == LOCATION && owner->element == GROUP && owner->position != 0)
    ended.place.rank = CS_UNKNOWN_ID;
  if (ended.element == LOCATION)
    g_array_append_val (self->anchor->threads, ended.place);
  else if (ended.element == OTHER && owner->element >= SYSTEM_NODE)
    describe_place (owner, name, g_strstrip (self->text->str));
  else if ((field = find_field (self, owner, name)) != NULL)
    *field = keep (self, self->text->str);
}

static GInputStream *
open_stream (const CsCubeMember *member, GError **error)
{
  g_autofree guint8 *bytes = g_malloc (member->size + 2);
  g_autoptr (GInputStream) stored = NULL;
  g_autoptr (GZlibDecompressor) decompressor = NULL;

  if (!cs_cube_member_read (member, 0, bytes, member->size, error))
    return NULL;

  if (member->size >= 2 && bytes[0] == 0x1f && bytes[1] == 0x8b)
    decompressor = g_zlib_decompressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP);
  stored =
    g_memory_input_stream_new_from_data (g_steal_pointer (&bytes), (gssize) member->size, g_free);
  return decompressor != NULL ? g_converter_input_stream_new (stored, G_CONVERTER (decompressor))
                              : g_steal_pointer (&stored);
}

static gboolean
fail_as_too_large (const char *path, GError **error)
{
  return cs_fail_in_file (error, CS_ERROR_LIMIT, path, _ ("its anchor.xml is larger than %d GiB"),
                          MAX_SIZE_GIB);
}

/* Paths are copied into the file byte for byte, so the text is mended to UTF-8, in pieces that cut
 * no character. */
static gboolean
feed_mended (CsXmlParser *xml, GString *pending, gboolean is_last, GError **error)
{
  const char *last_tag = is_last ? NULL : memrchr (pending->str, '>', pending->len);
  const gsize length = is_last            ? pending->len
                       : last_tag != NULL ? (gsize) (last_tag + 1 - pending->str)
                                          : 0;
  g_autofree char *valid = g_utf8_make_valid (pending->str, (gssize) length);

  g_string_erase (pending, 0, (gssize) length);
  return length == 0 || cs_xml_parser_feed (xml, valid, strlen (valid), error);
}

static gboolean
parse (Reading *self, const CsCubeMember *member, CsProgress *progress, GError **error)
{
  const char *path = cs_file_get_path (member->file);
  const CsXmlHandler handler = { begin_element_cb, end_element_cb, self->text };
  g_autoptr (CsXmlParser) xml = cs_xml_parser_new (&handler, self, path);
  g_autoptr (GInputStream) stream = open_stream (member, error);
  g_autoptr (GString) pending = g_string_new (NULL);
  g_autofree char *chunk = g_malloc (CHUNK_SIZE);
  gssize length = 1;

  if (stream == NULL)
    return FALSE;

  for (guint64 done = 0; length > 0; done += length)
    {
      length = g_input_stream_read (stream, chunk, CHUNK_SIZE, NULL, NULL);
      if (length < 0 || pending->len > LONGEST_TEXT || self->text->len > LONGEST_TEXT)
        return cs_fail_in_file (error, CS_ERROR_DAMAGED, path, _ ("its anchor.xml is damaged"));
      if (done >> 30 >= MAX_SIZE_GIB)
        return fail_as_too_large (path, error);
      if (!cs_progress_update (progress, done, member->size, error)
          || !feed_mended (xml, g_string_append_len (pending, chunk, length), length == 0, error))
        return FALSE;
    }
  return cs_xml_parser_feed (xml, "", 0, error);
}

static gboolean
check_locations (const GArray *threads, const char *path, GError **error)
{
  g_autofree guint8 *is_taken = g_new0 (guint8, threads->len);
  gboolean are_numbered = threads->len > 0;

  for (guint i = 0; i < threads->len && are_numbered; i++)
    {
      const guint32 slot = g_array_index (threads, CsThread, i).slot;

      are_numbered = slot < threads->len && is_taken[slot]++ == 0;
    }
  return are_numbered
         || cs_fail_in_file (
           error, CS_ERROR_DAMAGED, path,
           _ ("the file is damaged: its locations are missing, or not numbered from 0"));
}

CsCubeAnchor *
cs_cube_anchor_read (const CsCubeMember *member, CsProgress *progress, GError **error)
{
  const char *path = cs_file_get_path (member->file);
  g_autoptr (CsSymbols) symbols = cs_symbols_new ();
  g_autoptr (CsCubeAnchor) self = g_new (CsCubeAnchor, 1);
  g_auto (Reading) reading = { self,
                               g_array_new (FALSE, FALSE, sizeof (Level)),
                               g_string_new (NULL),
                               g_hash_table_new (NULL, NULL),
                               g_hash_table_new (NULL, NULL),
                               g_hash_table_new_full (NULL, NULL, NULL, g_free) };

  *self = (CsCubeAnchor){ "",
                          "",
                          g_array_new (FALSE, FALSE, sizeof (CsCubeMetric)),
                          cs_tree_new (symbols, 0, 0),
                          g_array_new (FALSE, FALSE, sizeof (CsThread)),
                          g_string_chunk_new (16384) };
  g_array_append_vals (reading.levels, &(Level){ OTHER, 0, CS_THREAD_INIT }, 1);
  cs_progress_begin (progress, _ ("Reading the call tree"));
  if ((member->size >> 30 >= MAX_SIZE_GIB && !fail_as_too_large (path, error))
      || !parse (&reading, member, progress, error)
      || !check_locations (self->threads, path, error))
    return NULL;

  self->tree->id[CS_ROOT_ROW] = reading.root_id;
  cs_tree_finish (self->tree);
  return g_steal_pointer (&self);
}

void
cs_cube_anchor_free (CsCubeAnchor *self)
{
  g_array_unref (self->metrics);
  cs_tree_unref (self->tree);
  g_array_unref (self->threads);
  g_string_chunk_free (self->texts);
  g_free (self);
}
