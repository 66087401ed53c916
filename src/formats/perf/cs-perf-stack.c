#include "formats/perf/cs-perf-stack.h"

#include <string.h>

#include "formats/cs-symbol-names.h"
#include "formats/perf/cs-perf-lines.h"

#define UNKNOWN "[unknown]"
#define INLINED "inlined"

/* What follows the address in a frame's line, without the offset. Most lines repeat an earlier
 * one's. */
typedef struct Symbol
{
  const char *text;
  gsize length;
  struct Symbol *last_caller; /* which the next line mostly is again */
  const char *name;
  const char *module; /* equal ones are one pointer */
  gboolean is_inlined;
  gboolean has_ended_stack; /* as its outermost frame */

  /* Its last call, and the module that this was in; NULL before the first. */
  CsContext call;
  const char *call_module;

  /* The same for its last context, if that has no call site. */
  CsNode parent;
  CsNode node;
} Symbol;

typedef struct
{
  Symbol *symbol;
  guint64 address;
  gboolean is_inlined;
  const char *path; /* of the source file, or NULL */
  guint32 line;
} Frame;

struct _CsPerfStack
{
  CsBuilder *builder;
  GStringChunk *texts;
  GHashTable *symbols;
  GHashTable *files; /* by a function's name and module, the first file that it was seen in */
  gboolean has_modules;

  Frame *frames; /* innermost first */
  gsize n_frames;
  gsize capacity;
};

/* Eight bytes at a time, since this sees nearly the whole file. */
static guint
hash_symbol (gconstpointer data)
{
  const Symbol *symbol = data;
  guint64 hash = symbol->length;

  for (gsize i = 0; i < symbol->length; i += sizeof hash)
    {
      guint64 word = 0;

      if (symbol->length >= sizeof word)
        memcpy (&word, symbol->text + MIN (i, symbol->length - sizeof word), sizeof word);
      else
        memcpy (&word, symbol->text, symbol->length);
      hash = (hash ^ hash >> 32 ^ word) * G_GUINT64_CONSTANT (0x9e3779b97f4a7c15);
    }
  return hash >> 32;
}

static gboolean
symbols_equal (gconstpointer first, gconstpointer second)
{
  const Symbol *a = first;
  const Symbol *b = second;

  return a->length == b->length && memcmp (a->text, b->text, a->length) == 0;
}

CsPerfStack *
cs_perf_stack_new (CsBuilder *builder)
{
  CsPerfStack *self = g_new (CsPerfStack, 1);

  *self = (CsPerfStack){ builder, g_string_chunk_new (16384),
                         g_hash_table_new_full (hash_symbol, symbols_equal, g_free, NULL),
                         g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL) };
  return self;
}

void
cs_perf_stack_free (CsPerfStack *self)
{
  g_hash_table_unref (self->symbols);
  g_hash_table_unref (self->files);
  g_string_chunk_free (self->texts);
  g_free (self->frames);
  g_free (self);
}

static const char *
intern (const CsPerfStack *self, const char *text)
{
  return g_string_chunk_insert_const (self->texts, text);
}

static Symbol *
add_symbol (CsPerfStack *self, const char *text, gsize length)
{
  Symbol *symbol = g_malloc (sizeof *symbol + length + 1);
  g_autofree char *stored = NULL;
  g_autofree char *module = NULL;
  g_autofree char *name = NULL;

  cs_perf_split_frame (text, &stored, &module);
  name = cs_symbol_is_mangled (stored) ? cs_symbol_dup_name (stored, "") : g_strdup (stored);
  *symbol = (Symbol){ memcpy (symbol + 1, text, length + 1),
                      length,
                      NULL,
                      intern (self, *name != '\0' ? name : UNKNOWN),
                      intern (self, module),
                      g_str_equal (module, INLINED) };
  self->has_modules |= *module != '\0';
  g_hash_table_add (self->symbols, symbol);
  return symbol;
}

gboolean
cs_perf_stack_add_frame (CsPerfStack *self, char *line, gsize length)
{
  guint64 address;
  const char *text = cs_perf_skip_address (line, &address);
  Symbol *callee = self->n_frames > 0 ? self->frames[self->n_frames - 1].symbol : NULL;
  Symbol key;
  Symbol *symbol;

  if (text == NULL)
    return FALSE;

  key.text = text;
  key.length = cs_perf_remove_offset (line + (text - line), line + length - text);
  symbol = callee != NULL ? callee->last_caller : NULL;
  if (symbol == NULL || !symbols_equal (symbol, &key))
    symbol = g_hash_table_lookup (self->symbols, &key);
  if (symbol == NULL)
    symbol = add_symbol (self, text, key.length);
  if (callee != NULL)
    callee->last_caller = symbol;

  if (self->n_frames == self->capacity)
    {
      self->capacity = 2 * self->capacity + 64;
      self->frames = g_renew (Frame, self->frames, self->capacity);
    }
  self->frames[self->n_frames++] = (Frame){ symbol, address, symbol->is_inlined };
  return TRUE;
}

/* Without debug information, perf prints ":0", "??:0" or "module[address]". */
gboolean
cs_perf_stack_add_place (CsPerfStack *self, char *line)
{
  const gboolean is_inlined = g_str_has_suffix (line, " (" INLINED ")");
  Frame *frame;
  char *colon;
  char *end;
  guint64 number;

  if (self->n_frames == 0 || !g_str_has_prefix (line, "  ") || line[2] == ' ')
    return FALSE;

  frame = &self->frames[self->n_frames - 1];
  colon = strrchr (line, ':');
  if (colon == NULL || !g_ascii_isdigit (colon[1]))
    return g_str_has_suffix (line, "]");

  number = g_ascii_strtoull (colon + 1, &end, 10);
  if (*end != '\0' && !(is_inlined && strlen (end) == strlen (" (" INLINED ")")))
    return FALSE;

  *colon = '\0';
  frame->is_inlined |= is_inlined;
  if (number > 0 && number <= G_MAXUINT32 && colon > line + 2)
    {
      frame->path = intern (self, line + 2);
      frame->line = number;
    }
  return TRUE;
}

gboolean
cs_perf_stack_is_cut (const CsPerfStack *self)
{
  return self->n_frames > 0 && self->has_modules
         && *self->frames[self->n_frames - 1].symbol->module == '\0'
         && !self->frames[self->n_frames - 1].is_inlined;
}

CsPerfEnding
cs_perf_stack_judge_ending (const CsPerfStack *self)
{
  const Symbol *last = self->n_frames > 0 ? self->frames[self->n_frames - 1].symbol : NULL;

  if (last != NULL && last->has_ended_stack)
    return CS_PERF_ENDING_WHOLE;

  /* All unknown addresses of a module share one symbol, so its callers prove nothing. */
  return last == NULL || (last->last_caller != NULL && !g_str_has_prefix (last->text, UNKNOWN))
           ? CS_PERF_ENDING_CUT
           : CS_PERF_ENDING_UNKNOWN;
}

void
cs_perf_stack_clear (CsPerfStack *self)
{
  self->n_frames = 0;
}

/* Inlining puts the lines of one function into several files, but it must stay one function. */
static const char *
find_file (const CsPerfStack *self, const Frame *frame, const char *module)
{
  g_autofree char *key = g_strconcat (frame->symbol->name, "\n", module, NULL);
  const char *file = g_hash_table_lookup (self->files, key);

  if (file == NULL)
    {
      file = frame->path != NULL && !g_str_equal (frame->symbol->name, UNKNOWN) ? frame->path : "";
      g_hash_table_insert (self->files, g_steal_pointer (&key), (gpointer) file);
    }
  return file;
}

static void
describe (const CsPerfStack *self, const Frame *frame, const char *module, CsKind kind)
{
  Symbol *symbol = frame->symbol;

  if (symbol->call_module != module || symbol->call.kind != kind)
    {
      const gboolean is_known = !g_str_equal (module, UNKNOWN) && !g_str_equal (module, INLINED);

      symbol->call = cs_builder_describe (
        self->builder,
        &(CsFunctionInfo){ symbol->name, is_known ? module : NULL, find_file (self, frame, module),
                           .is_inlined = kind == CS_KIND_INLINED });
      symbol->call_module = module;
      symbol->node = CS_ROOT_ROW;
    }
}

static CsNode
add_call (const CsPerfStack *self, CsNode parent, Symbol *symbol, const Frame *caller)
{
  CsContext call = symbol->call;

  if (caller != NULL && caller->path != NULL)
    {
      call.file = cs_builder_add_string (self->builder, caller->path);
      call.line = caller->line;
      return cs_builder_add_call (self->builder, parent, call);
    }

  if (symbol->node == CS_ROOT_ROW || symbol->parent != parent)
    symbol->node = cs_builder_add_call (self->builder, parent, call);
  symbol->parent = parent;
  return symbol->node;
}

CsNode
cs_perf_stack_take (CsPerfStack *self, CsNode top)
{
  const Frame *caller = NULL;
  const char *module = NULL;
  CsNode node = top;

  if (self->n_frames == 0)
    return cs_builder_add_function (self->builder, top, &(CsFunctionInfo){ "<no stack>" }, FALSE);

  self->frames[self->n_frames - 1].symbol->has_ended_stack = TRUE;
  for (; self->n_frames > 0; caller = &self->frames[--self->n_frames])
    {
      const Frame *frame = &self->frames[self->n_frames - 1];

      /* An inlined call has the address of its host, whose line may be missing. */
      const gboolean has_host =
        frame->is_inlined && caller != NULL && caller->address == frame->address;

      module = has_host ? module : frame->symbol->module;
      describe (self, frame, module, has_host ? CS_KIND_INLINED : CS_KIND_FUNCTION);
      node = add_call (self, node, frame->symbol, caller);
    }
  return caller->path != NULL ? cs_builder_add_line (
           self->builder, node, cs_builder_add_string (self->builder, caller->path), caller->line)
                              : node;
}
