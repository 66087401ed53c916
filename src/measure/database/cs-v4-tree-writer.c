#include "measure/database/cs-v4-tree-writer.h"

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
  const char *string;
  guint64 text;
  guint64 module;
  guint64 file;
} Places;

typedef struct
{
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
  GPtrArray *places;
  GHashTable *places_by_string;
  guint64 entry_names[G_N_ELEMENTS (entry_names)];
  guint64 *functions; /* by step */
  Layout *layouts;
} Writer;

static Places *
get_places (const Writer *self, const char *string)
{
  Places *places = g_hash_table_lookup (self->places_by_string, string);

  if (places == NULL)
    {
      places = g_memdup2 (&(Places){ string }, sizeof *places);
      g_ptr_array_add (self->places, places);
      g_hash_table_insert (self->places_by_string, (char *) string, places);
    }
  return places;
}

static void
note_strings (const Writer *self)
{
  for (guint i = 0; i < cs_draft_get_n_steps (self->draft); i++)
    {
      const CsDraftStep *step = cs_draft_get_step (self->draft, i);

      get_places (self, step->name);
      get_places (self, step->module)->module = *step->module != '\0';
      get_places (self, step->file)->file = *step->file != '\0';
    }
}

static void
put_strings (Writer *self, const char *mark)
{
  cs_v4_output_begin_section (self->out);
  cs_v4_output_put_string (self->out, mark);
  for (gsize i = 0; i < G_N_ELEMENTS (entry_names); i++)
    self->entry_names[i] = cs_v4_output_put_string (self->out, entry_names[i]);
  for (guint i = 0; i < self->places->len; i++)
    {
      Places *places = self->places->pdata[i];
      const char *copy = g_hash_table_lookup (self->copies, places->string);

      places->text = cs_v4_output_put_string (self->out, copy != NULL ? copy : places->string);
    }
  cs_v4_output_end_section (self->out, CS_V4_META_STRINGS);
}

static guint64 *
get_path_record (Places *places, CsV4Section section)
{
  return section == CS_V4_META_MODULES ? &places->module : &places->file;
}

static void
put_paths (const Writer *self, CsV4Section section)
{
  guint32 count = 0;

  for (guint i = 0; i < self->places->len; i++)
    count += *get_path_record (self->places->pdata[i], section) != 0;

  CS_V4_PUT (self->out, "QIH..", cs_v4_output_begin_section (self->out) + HEADER_SIZE, count,
             PATH_SIZE);
  for (guint i = 0; i < self->places->len; i++)
    {
      Places *places = self->places->pdata[i];

      if (*get_path_record (places, section) == 0)
        continue;

      *get_path_record (places, section) = self->out->at;
      CS_V4_PUT (self->out, "I....Q",
                 g_hash_table_contains (self->copies, places->string) ? IS_COPIED : 0,
                 places->text);
    }
  cs_v4_output_end_section (self->out, section);
}

static gboolean
is_function (CsKind kind)
{
  return kind == CS_KIND_FUNCTION || kind == CS_KIND_INLINED;
}

static void
put_functions (const Writer *self)
{
  const guint n_steps = cs_draft_get_n_steps (self->draft);
  guint32 count = 0;

  for (guint i = 0; i < n_steps; i++)
    count += is_function (cs_draft_get_step (self->draft, i)->kind);

  CS_V4_PUT (self->out, "QIH..", cs_v4_output_begin_section (self->out) + HEADER_SIZE, count,
             FUNCTION_SIZE);
  for (guint i = 0; i < n_steps; i++)
    {
      const CsDraftStep *step = cs_draft_get_step (self->draft, i);

      self->functions[i] = self->out->at;
      if (is_function (step->kind))
        CS_V4_PUT (self->out, "QQQQI....", get_places (self, step->name)->text,
                   get_places (self, step->module)->module, step->address,
                   get_places (self, step->file)->file, step->line);
    }
  cs_v4_output_end_section (self->out, CS_V4_META_FUNCTIONS);
}

static guint64
count_words (CsKind kind)
{
  if (kind == CS_KIND_ENTRY)
    return 0;
  return is_function (kind) ? 1 : 2;
}

/* Each context's children lie end to end, and those runs in the order of their parents. */
static void
lay_out (const Writer *self, guint64 start)
{
  const guint n_contexts = cs_draft_get_n_contexts (self->draft);

  for (CsNode id = n_contexts - 1; id != CS_DRAFT_ROOT; id--)
    {
      const CsContext *context = cs_draft_get_context (self->draft, id);
      Layout *parent = &self->layouts[context->parent];

      parent->children_size += CONTEXT_SIZE + WORD_SIZE * count_words (context->kind);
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
  const guint number = cs_draft_get_context (self->draft, id)->procedure;
  const CsDraftStep *step = cs_draft_get_step (self->draft, number);
  const guint64 n_words = count_words (step->kind);

  CS_V4_PUT (self->out, "QQI", self->layouts[id].children_size, self->layouts[id].children, id);
  if (step->kind == CS_KIND_ENTRY)
    CS_V4_PUT (self->out, "H..Q", step->address, self->entry_names[step->address]);
  else if (is_function (step->kind))
    CS_V4_PUT (self->out, "BBBBH......Q", CS_V4_HAS_FUNCTION,
               step->kind == CS_KIND_INLINED ? CS_V4_RELATION_INLINED : CS_V4_RELATION_CALL,
               CS_V4_TYPE_FUNCTION, n_words, 0, self->functions[number]);
  else if (step->kind == CS_KIND_INSTRUCTION)
    CS_V4_PUT (self->out, "BBBBH......QQ", CS_V4_HAS_ADDRESS, CS_V4_RELATION_CALL,
               CS_V4_TYPE_INSTRUCTION, n_words, 0, get_places (self, step->module)->module,
               step->address);
  else
    CS_V4_PUT (self->out, "BBBBH......QQ", CS_V4_HAS_PLACE, CS_V4_RELATION_LEXICAL,
               step->kind == CS_KIND_LOOP ? CS_V4_TYPE_LOOP : CS_V4_TYPE_LINE, n_words,
               PROPAGATES_TO_FUNCTION, get_places (self, step->file)->file, step->line);
}

static void
put_contexts (const Writer *self)
{
  const Layout *layouts = self->layouts;

  lay_out (self, cs_v4_output_begin_section (self->out) + HEADER_SIZE);
  CS_V4_PUT (self->out, "QHB.....", layouts[CS_DRAFT_ROOT].children,
             layouts[CS_DRAFT_ROOT].children_size / CONTEXT_SIZE, CONTEXT_SIZE);
  for (CsNode parent = 0; parent < cs_draft_get_n_contexts (self->draft); parent++)
    for (CsNode id = layouts[parent].first_child; id != 0; id = layouts[id].next_sibling)
      put_context (self, id);
  cs_v4_output_end_section (self->out, CS_V4_META_CONTEXTS);
}

void
cs_v4_put_tree (CsV4Output *out, const CsDraft *draft, const char *mark, GHashTable *copies)
{
  g_autoptr (GPtrArray) places = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GHashTable) places_by_string = g_hash_table_new (NULL, NULL);
  g_autofree guint64 *functions = g_new0 (guint64, cs_draft_get_n_steps (draft));
  g_autofree Layout *layouts = g_new0 (Layout, cs_draft_get_n_contexts (draft));
  Writer writer = {
    out, draft, copies, places, places_by_string, .functions = functions, .layouts = layouts
  };

  note_strings (&writer);
  put_strings (&writer, mark);
  put_paths (&writer, CS_V4_META_MODULES);
  put_paths (&writer, CS_V4_META_FILES);
  put_functions (&writer);
  put_contexts (&writer);
}
