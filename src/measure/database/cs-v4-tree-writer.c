#include "measure/database/cs-v4-tree-writer.h"

#include "formats/v4/cs-v4-identities.h"

#define HEADER_SIZE 16
#define PATH_SIZE 16
#define FUNCTION_SIZE 40
#define CONTEXT_SIZE 32
#define WORD_SIZE 8
#define IS_COPIED 1
#define PROPAGATES_TO_FUNCTION 1

static const char *const entry_names[] = {
  [CS_ENTRY_PARTIAL] = "unknown entry",
  [CS_ENTRY_PROGRAM] = "main thread",
  [CS_ENTRY_THREAD] = "application thread",
};

/* Where the records that go with one string are. Before they are written, any other number than 0
 * says that they are needed. */
typedef struct
{
  guint64 text;
  guint64 module;
  guint64 file;
} Places;

typedef struct
{
  guint64 size; /* 0 if nothing reaches it */
  guint64 children_size;
  guint64 children;
  CsNode first_child;
  CsNode next_sibling;
} Layout;

typedef struct
{
  CsV4Output *out;
  const CsDraft *draft;
  GHashTable *copies;
  guint n_strings;
  Places *places;
  guint64 entry_names[G_N_ELEMENTS (entry_names)];
  guint64 functions;
  Layout *layouts;
} Writer;

static const char *
get_copy (const Writer *self, CsStringId path)
{
  return g_hash_table_lookup (self->copies, cs_symbols_get_string (self->draft->symbols, path));
}

static void
note_paths (const Writer *self)
{
  const CsSymbols *symbols = self->draft->symbols;

  for (CsProcedureId id = 0; id < cs_symbols_get_n_procedures (symbols); id++)
    {
      self->places[cs_symbols_get_procedure (symbols, id)->module].module = TRUE;
      self->places[cs_symbols_get_procedure (symbols, id)->file].file = TRUE;
    }
  for (CsNode id = 0; id < cs_tree_builder_get_n_nodes (self->draft->contexts); id++)
    self->places[cs_draft_get_context (self->draft, id)->file].file = TRUE;
  self->places[CS_EMPTY_STRING] = (Places){ 0 };
}

static void
put_strings (Writer *self)
{
  cs_v4_output_begin_section (self->out);
  cs_v4_output_put_string (self->out, CS_V4_MAKER_MARK);
  for (gsize i = 0; i < G_N_ELEMENTS (entry_names); i++)
    self->entry_names[i] = cs_v4_output_put_string (self->out, entry_names[i]);
  for (CsStringId id = 0; id < self->n_strings; id++)
    self->places[id].text = cs_v4_output_put_string (
      self->out, get_copy (self, id) != NULL ? get_copy (self, id)
                                             : cs_symbols_get_string (self->draft->symbols, id));
  cs_v4_output_end_section (self->out, CS_V4_META_STRINGS);
}

static guint64 *
get_path_record (const Writer *self, CsV4Section section, CsStringId path)
{
  return section == CS_V4_META_MODULES ? &self->places[path].module : &self->places[path].file;
}

static void
put_paths (const Writer *self, CsV4Section section)
{
  guint32 count = 0;

  for (CsStringId id = 0; id < self->n_strings; id++)
    count += *get_path_record (self, section, id) != 0;

  CS_V4_PUT (self->out, "QIH..", cs_v4_output_begin_section (self->out) + HEADER_SIZE, count,
             PATH_SIZE);
  for (CsStringId id = 0; id < self->n_strings; id++)
    if (*get_path_record (self, section, id) != 0)
      {
        *get_path_record (self, section, id) = self->out->at;
        CS_V4_PUT (self->out, "I....Q", get_copy (self, id) != NULL ? IS_COPIED : 0,
                   self->places[id].text);
      }
  cs_v4_output_end_section (self->out, section);
}

static void
put_functions (Writer *self)
{
  const GArray *addresses = self->draft->addresses;

  self->functions = cs_v4_output_begin_section (self->out) + HEADER_SIZE;
  CS_V4_PUT (self->out, "QIH..", self->functions, addresses->len, FUNCTION_SIZE);
  for (CsProcedureId id = 0; id < addresses->len; id++)
    {
      const CsProcedure *procedure = cs_symbols_get_procedure (self->draft->symbols, id);

      CS_V4_PUT (self->out, "QQQQI....", self->places[procedure->name].text,
                 self->places[procedure->module].module, g_array_index (addresses, guint64, id),
                 self->places[procedure->file].file, procedure->line);
    }
  cs_v4_output_end_section (self->out, CS_V4_META_FUNCTIONS);
}

static guint64
count_words (CsKind kind)
{
  if (kind == CS_KIND_LINE || kind == CS_KIND_LOOP)
    return 2;
  return cs_kind_is_frame (kind) ? 1 : 0;
}

static void
reach (const Writer *self, CsNode id)
{
  for (; id != CS_DRAFT_ROOT && self->layouts[id].size == 0;
       id = cs_draft_get_context (self->draft, id)->parent)
    self->layouts[id].size =
      CONTEXT_SIZE + WORD_SIZE * count_words (cs_draft_get_context (self->draft, id)->kind);
}

/* Each context's children lie end to end, and those runs in the order of their parents. */
static void
lay_out (const Writer *self, guint64 start)
{
  const guint n_contexts = cs_tree_builder_get_n_nodes (self->draft->contexts);

  for (guint i = 0; i < self->draft->threads->len; i++)
    {
      const CsDraftThread *thread = self->draft->threads->pdata[i];

      for (guint j = 0; j < thread->costs->len; j++)
        reach (self, g_array_index (thread->costs, CsDraftCost, j).context);
      for (guint j = 0; j < thread->trace->len; j++)
        reach (self, g_array_index (thread->trace, CsDraftMoment, j).context);
    }

  for (CsNode id = n_contexts - 1; id != CS_DRAFT_ROOT; id--)
    {
      Layout *parent = &self->layouts[cs_draft_get_context (self->draft, id)->parent];

      if (self->layouts[id].size == 0)
        continue;

      parent->children_size += self->layouts[id].size;
      self->layouts[id].next_sibling = parent->first_child;
      parent->first_child = id;
    }

  for (CsNode id = 0; id < n_contexts; id++)
    {
      self->layouts[id].children = start;
      start += self->layouts[id].children_size;
    }
}

static void
put_context (const Writer *self, CsNode id)
{
  const CsContext *context = cs_draft_get_context (self->draft, id);
  const guint64 n_words = count_words (context->kind);

  CS_V4_PUT (self->out, "QQI", self->layouts[id].children_size, self->layouts[id].children, id);
  if (context->kind == CS_KIND_ENTRY)
    CS_V4_PUT (self->out, "H..Q", context->procedure, self->entry_names[context->procedure]);
  else if (!cs_kind_is_frame (context->kind))
    CS_V4_PUT (self->out, "BBBBH......QQ", CS_V4_HAS_PLACE, CS_V4_RELATION_LEXICAL,
               context->kind == CS_KIND_LOOP ? CS_V4_TYPE_LOOP : CS_V4_TYPE_LINE, n_words,
               PROPAGATES_TO_FUNCTION, self->places[context->file].file, context->line);
  else
    CS_V4_PUT (self->out, "BBBBH......Q", CS_V4_HAS_FUNCTION,
               context->kind == CS_KIND_INLINED ? CS_V4_RELATION_INLINED : CS_V4_RELATION_CALL,
               CS_V4_TYPE_FUNCTION, n_words, 0,
               self->functions + (guint64) context->procedure * FUNCTION_SIZE);
}

static void
put_contexts (const Writer *self)
{
  const Layout *layouts = self->layouts;

  lay_out (self, cs_v4_output_begin_section (self->out) + HEADER_SIZE);
  CS_V4_PUT (self->out, "QHB.....", layouts[CS_DRAFT_ROOT].children,
             layouts[CS_DRAFT_ROOT].children_size / CONTEXT_SIZE, CONTEXT_SIZE);
  for (CsNode parent = 0; parent < cs_tree_builder_get_n_nodes (self->draft->contexts); parent++)
    for (CsNode id = layouts[parent].first_child; id != 0; id = layouts[id].next_sibling)
      put_context (self, id);
  cs_v4_output_end_section (self->out, CS_V4_META_CONTEXTS);
}

void
cs_v4_put_tree (CsV4Output *out, const CsDraft *draft, GHashTable *copies)
{
  const guint n_strings = cs_symbols_get_n_strings (draft->symbols);
  g_autofree Places *places = g_new0 (Places, n_strings);
  g_autofree Layout *layouts = g_new0 (Layout, cs_tree_builder_get_n_nodes (draft->contexts));
  Writer writer = { out, draft, copies, n_strings, places, .layouts = layouts };

  note_paths (&writer);
  put_strings (&writer);
  put_paths (&writer, CS_V4_META_MODULES);
  put_paths (&writer, CS_V4_META_FILES);
  put_functions (&writer);
  put_contexts (&writer);
}
