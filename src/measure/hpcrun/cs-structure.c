#include "measure/hpcrun/cs-structure.h"

#include <glib/gi18n.h>

#include "formats/cs-file.h"
#include "formats/cs-symbol-names.h"
#include "formats/xml/cs-xml-parser.h"
#include "measure/symbols/cs-address-ranges.h"
#include "model/cs-error.h"

#define CHUNK_SIZE 16384
#define MAX_DEPTH 4096

struct _CsStructure
{
  GStringChunk *strings;
  GPtrArray *scopes;
  GTree *lines; /* by CsAddressRange */
  guint n_functions;
  GArray *calls;
  gboolean has_calls;
};

/* An open element. */
typedef struct
{
  const CsStructureScope *scope;
  const char *file;
  gboolean is_call_site; /* the outer of the two elements of an inlined call */
  guint32 line;
} Level;

typedef struct
{
  const CsStructureScope *site;
  guint64 target;
} Call;

typedef struct
{
  CsStructure *structure; /* NULL if only the module is requested */
  const char *step_module;
  char *module;
  gboolean is_done;
  GArray *levels;
  GHashTable *functions; /* each one's scope, by its entry */
  GArray *calls;
} Parser;

/* Ranges that overlap are equal. */
static int
compare_ranges (gconstpointer first, gconstpointer second, gpointer user_data)
{
  const CsAddressRange *a = first;
  const CsAddressRange *b = second;

  return a->end <= b->start ? -1 : a->start >= b->end;
}

/* Reads the next of a set such as {[0x10-0x18) [0x20-0x28)}, and gives the rest or NULL. */
static const char *
parse_range (const char *text, CsAddressRange *range)
{
  char *end = text != NULL ? strchr (text, '[') : NULL;

  if (end == NULL)
    return NULL;

  range->start = g_ascii_strtoull (end + 1, &end, 16);
  range->end = *end == '-' ? g_ascii_strtoull (end + 1, &end, 16) : 0;
  return end;
}

static guint64
get_entry (const CsXmlElement *element)
{
  g_autofree char *ranges = cs_xml_element_dup (element, "v");
  CsAddressRange range = { 0 };

  parse_range (ranges, &range);
  return range.start;
}

/* An empty or missing attribute gives @fallback. */
static const char *
get_text (const Parser *self,
          const CsXmlElement *element,
          const char *attribute,
          const char *fallback)
{
  g_autofree char *text = cs_xml_element_dup (element, attribute);

  return text != NULL && *text != '\0'
           ? g_string_chunk_insert_const (self->structure->strings, text)
           : fallback;
}

static const CsStructureScope *
add_scope (const Parser *self, const CsStructureScope *parent, CsDraftStep step)
{
  const CsStructureScope scope = {
    parent, parent != NULL ? parent->function : self->structure->n_functions++, step
  };
  CsStructureScope *copy = g_memdup2 (&scope, sizeof scope);

  g_ptr_array_add (self->structure->scopes, copy);
  return copy;
}

/* Where functions share code, the first has it. */
static void
add_line (const Parser *self, const CsXmlElement *element, const Level *level)
{
  const CsStructureScope *scope = add_scope (
    self, level->scope, (CsDraftStep){ CS_KIND_LINE, .file = level->file, .line = level->line });
  g_autofree char *ranges = cs_xml_element_dup (element, "v");
  const char *target = get_text (self, element, "t", NULL);
  CsAddressRange range;

  for (const char *rest = ranges; (rest = parse_range (rest, &range)) != NULL;)
    if (range.start < range.end && g_tree_lookup (self->structure->lines, &range) == NULL)
      g_tree_insert (self->structure->lines, g_memdup2 (&range, sizeof range), (gpointer) scope);
  if (target != NULL)
    g_array_append_vals (self->calls, &(Call){ scope, g_ascii_strtoull (target, NULL, 16) }, 1);
}

/* An element that has a name but no call site around it only changes the file. */
static void
add_inlined (const Parser *self, const CsXmlElement *element, const Level *outer, Level *level)
{
  const char *name = get_text (self, element, "n", "");
  g_autofree char *demangled = g_str_has_prefix (name, "_Z") ? cs_symbol_dup_name (name, "") : NULL;

  level->is_call_site = !outer->is_call_site && *name == '\0';
  if (!outer->is_call_site)
    return;

  if (demangled != NULL)
    name = g_string_chunk_insert_const (self->structure->strings, demangled);
  level->scope = add_scope (
    self, level->scope, (CsDraftStep){ CS_KIND_LINE, .file = outer->file, .line = outer->line });
  level->scope = add_scope (self, level->scope,
                            (CsDraftStep){ CS_KIND_INLINED, name, self->step_module,
                                           .file = level->file, .line = level->line });
}

static void
add_element (const Parser *self, const CsXmlElement *element, const Level *outer, Level *level)
{
  const char *name = element->name;

  level->file = get_text (self, element, g_str_equal (name, "F") ? "n" : "f", outer->file);
  level->line = cs_xml_element_get_line (element);
  if (g_str_equal (name, "P"))
    {
      level->scope = add_scope (self, NULL,
                                (CsDraftStep){ CS_KIND_FUNCTION, get_text (self, element, "n", ""),
                                               self->step_module, get_entry (element), level->file,
                                               level->line });
      g_hash_table_insert (self->functions, (gpointer) &level->scope->step.address,
                           (gpointer) level->scope);
    }
  else if (level->scope == NULL)
    return;
  else if (g_str_equal (name, "L"))
    level->scope = add_scope (
      self, level->scope,
      (CsDraftStep){ CS_KIND_LOOP, NULL, NULL, get_entry (element), level->file, level->line });
  else if (g_str_equal (name, "A"))
    add_inlined (self, element, outer, level);
  else if (g_str_equal (name, "S") || g_str_equal (name, "C"))
    add_line (self, element, level);
}

static gboolean
begin_cb (gpointer user_data, const CsXmlElement *element, GError **error)
{
  Parser *self = user_data;
  const Level outer = g_array_index (self->levels, Level, self->levels->len - 1);
  Level level = { outer.scope, outer.file };

  if (self->levels->len == 1 && !g_str_equal (element->name, "HPCToolkitStructure"))
    return cs_fail (error, CS_ERROR_FORMAT, _ ("not a structure file of hpcstruct"));
  if (self->levels->len > MAX_DEPTH)
    return cs_fail (error, CS_ERROR_LIMIT, _ ("its elements are nested more than %d deep"),
                    MAX_DEPTH);

  if (g_str_equal (element->name, "LM") && self->module == NULL)
    {
      self->module = cs_xml_element_dup (element, "n");
      self->is_done = self->structure == NULL;
      if (self->structure != NULL)
        self->structure->has_calls = cs_xml_element_has (element, "has-calls", "1");
    }
  else if (g_str_equal (element->name, "LM"))
    self->is_done = TRUE;
  else if (self->module != NULL && self->structure != NULL && !self->is_done)
    add_element (self, element, &outer, &level);
  g_array_append_val (self->levels, level);
  return TRUE;
}

static void
end_cb (gpointer user_data, const char *name)
{
  const Parser *self = user_data;

  g_array_set_size (self->levels, self->levels->len - 1);
}

static gboolean
parse (Parser *self, const char *path, GError **error)
{
  static const CsXmlHandler handler = { begin_cb, end_cb };
  g_autoptr (CsFile) file = cs_file_open (path, error);
  g_autoptr (CsXmlParser) parser = cs_xml_parser_new (&handler, self, path);
  g_autoptr (GArray) levels = g_array_new (FALSE, FALSE, sizeof (Level));
  g_autofree char *chunk = g_malloc (CHUNK_SIZE);

  if (file == NULL)
    return FALSE;

  self->levels = g_array_append_vals (levels, &(Level){ NULL, "" }, 1);
  for (guint64 at = 0, size = 1; size > 0 && !self->is_done; at += size)
    {
      size = MIN (CHUNK_SIZE, cs_file_get_size (file) - at);
      if (!cs_file_read (file, at, chunk, size, error)
          || !cs_xml_parser_feed (parser, chunk, size, error))
        return FALSE;
    }
  return self->module != NULL
         || cs_fail_in_file (error, CS_ERROR_DAMAGED, path, _ ("it names no binary"));
}

char *
cs_structure_read_module (const char *path, GError **error)
{
  Parser parser = { 0 };

  if (!parse (&parser, path, error))
    g_clear_pointer (&parser.module, g_free);
  return parser.module;
}

CsStructure *
cs_structure_read (const char *path, const char *module, GError **error)
{
  CsStructure *self = g_new (CsStructure, 1);
  g_autoptr (GHashTable) functions = g_hash_table_new (g_int64_hash, g_int64_equal);
  g_autoptr (GArray) calls = g_array_new (FALSE, FALSE, sizeof (Call));
  Parser parser = { self, module, .functions = functions, .calls = calls };

  *self = (CsStructure){ g_string_chunk_new (16384), g_ptr_array_new_with_free_func (g_free),
                         g_tree_new_full (compare_ranges, NULL, g_free, NULL), 0,
                         g_array_new (FALSE, FALSE, sizeof (CsStructureCall)) };
  if (!parse (&parser, path, error))
    g_clear_pointer (&self, cs_structure_free);
  g_free (parser.module);

  for (guint i = 0; self != NULL && i < calls->len; i++)
    {
      const Call *call = &g_array_index (calls, Call, i);
      const CsStructureScope *callee = g_hash_table_lookup (functions, &call->target);

      self->has_calls = TRUE;
      if (callee != NULL)
        g_array_append_vals (self->calls, &(CsStructureCall){ call->site, callee->function }, 1);
    }
  return self;
}

void
cs_structure_free (CsStructure *self)
{
  g_string_chunk_free (self->strings);
  g_ptr_array_unref (self->scopes);
  g_tree_unref (self->lines);
  g_array_unref (self->calls);
  g_free (self);
}

const CsStructureScope *
cs_structure_find (const CsStructure *self, guint64 address)
{
  return address < G_MAXUINT64
           ? g_tree_lookup (self->lines, &(CsAddressRange){ address, address + 1 })
           : NULL;
}

guint
cs_structure_get_n_functions (const CsStructure *self)
{
  return self->n_functions;
}

const GArray *
cs_structure_get_calls (const CsStructure *self)
{
  return self->has_calls ? self->calls : NULL;
}

void
cs_structure_scope_add_steps (const CsStructureScope *scope, GArray *steps)
{
  guint end = steps->len;

  for (const CsStructureScope *outer = scope; outer != NULL; outer = outer->parent)
    end++;
  g_array_set_size (steps, end);
  for (; scope != NULL; scope = scope->parent)
    g_array_index (steps, CsDraftStep, --end) = scope->step;
}
