#include "formats/v4/cs-v4-contexts.h"

#include <glib/gi18n.h>

#include "formats/v4/cs-v4-symbols.h"

#define CONTEXT_SIZE 32
#define WORD_SIZE 8
#define ROWS_PER_UPDATE 65536

enum
{
  HAS_FUNCTION = 1 << 0,
  HAS_PLACE = 1 << 1,
  HAS_ADDRESS = 1 << 2
};
enum
{
  RELATION_LEXICAL,
  RELATION_CALL,
  RELATION_INLINED
};
enum
{
  TYPE_FUNCTION,
  TYPE_LOOP,
  TYPE_LINE,
  TYPE_INSTRUCTION
};

typedef struct
{
  guint64 children_size;
  guint64 children;
  guint32 id;
  guint8 relation;
  guint8 type;
  guint64 function;
  guint64 file;
  guint32 line;
  guint64 module;
  guint64 offset;
} Record;

/* The children of a line are gone through twice, since those that stay must come first. */
typedef enum
{
  TAKE_ALL,
  TAKE_STAYING,
  TAKE_FUNCTIONS,
} Pass;

typedef struct
{
  guint64 start;
  guint64 at;
  guint64 end;
  CsRow owner;
  Pass pass;
} Siblings;

typedef struct
{
  CsV4Database *database;
  CsReader *meta;
  CsV4Symbols *symbols;
  GArray *stack; /* of Siblings, only ever growing */
  guint height;
  guint32 max_rows;
} Walk;

static guint32
count_most_contexts (CsReader *meta)
{
  return MIN (cs_file_get_size (meta->file) / CONTEXT_SIZE, G_MAXINT32 - 1) + 1;
}

/* Ids are sparse, since sampled instructions have them too; but a table is indexed by them. */
guint32
cs_v4_get_max_id (CsReader *meta)
{
  return MIN ((1U << 24) + 64 * (guint64) count_most_contexts (meta), G_MAXUINT32 - 1);
}

static void
push_children (Walk *walk, CsRow owner, guint64 start, guint64 size, Pass pass)
{
  if (size == 0
      || (!cs_file_holds (walk->meta->file, start, size, 1)
          && !cs_reader_expect_array (walk->meta, start, size, 1, 1)))
    return;

  if (walk->height == walk->stack->len)
    g_array_set_size (walk->stack, walk->height + 1);
  g_array_index (walk->stack, Siblings, walk->height++) =
    (Siblings){ start, start, start + size, owner, pass };
}

static CsRow
add_row (Walk *walk, const CsContext *context, CsV4RowFlags flags)
{
  CsV4Database *database = walk->database;
  CsRow row;

  if (context->id > database->max_id)
    return cs_reader_fail (walk->meta, _("a context’s id is absurdly large"));
  if (cs_v4_database_find_row (database, context->id) != CS_NO_ROW
      || database->tree->n_rows == walk->max_rows)
    return cs_reader_fail (walk->meta,
                           _("its call tree has a cycle, or two contexts with one id"));

  if (context->id >= database->rows_by_id->len)
    g_array_set_size (database->rows_by_id,
                      MIN ((guint64) context->id + ROWS_PER_UPDATE, G_MAXUINT32));

  row = cs_tree_append (database->tree, context);
  g_array_index (database->rows_by_id, CsRow, context->id) = row;
  database->row_flags[row] = flags;
  return row;
}

static void
read_words (CsReader *meta, guint64 at, guint flags, guint n_words, Record *record)
{
  const guint n_used =
    !!(flags & HAS_FUNCTION) + 2 * !!(flags & HAS_PLACE) + 2 * !!(flags & HAS_ADDRESS);
  const guint8 *word;

  if (n_used > n_words)
    cs_reader_fail (meta, _("a context is too short"));
  if (n_used == 0)
    return;

  word = cs_reader_peek (meta, at, (gsize) n_used * WORD_SIZE);
  if (flags & HAS_FUNCTION)
    {
      record->function = cs_load_le64 (word);
      word += WORD_SIZE;
    }
  if (flags & HAS_PLACE)
    {
      record->file = cs_load_le64 (word);
      record->line = cs_load_le32 (word + WORD_SIZE);
      word += (gsize) 2 * WORD_SIZE;
    }
  if (flags & HAS_ADDRESS)
    {
      record->module = cs_load_le64 (word);
      record->offset = cs_load_le64 (word + WORD_SIZE);
    }
}

static void
add_context (Walk *walk, const Record *record, CsRow owner)
{
  const CsTree *tree = walk->database->tree;
  const gboolean is_in_line = tree->kind[owner] == CS_KIND_LINE;
  CsContext context = { .parent = owner, .id = record->id };
  CsRow row;

  if (record->type == TYPE_LOOP || record->type == TYPE_LINE)
    {
      context.kind = record->type == TYPE_LOOP ? CS_KIND_LOOP : CS_KIND_LINE;
      context.procedure = tree->procedure[owner];
      context.file = cs_v4_symbols_get_file (walk->symbols, record->file);
      context.line = record->line;
    }
  else if (record->type == TYPE_FUNCTION)
    {
      context.kind = record->relation == RELATION_INLINED ? CS_KIND_INLINED : CS_KIND_FUNCTION;
      context.procedure = cs_v4_symbols_get_function (walk->symbols, record->function,
                                                      context.kind == CS_KIND_INLINED);
    }
  else if (record->type == TYPE_INSTRUCTION)
    {
      context.kind = CS_KIND_INSTRUCTION;
      context.procedure =
        cs_v4_symbols_get_instruction (walk->symbols, record->module, record->offset);
    }
  else
    cs_reader_fail (walk->meta, _("a context is of an unknown kind"));

  if (is_in_line && cs_kind_is_frame (context.kind))
    {
      context.file = tree->file[owner];
      context.line = tree->line[owner];
    }
  if (is_in_line && record->type == TYPE_FUNCTION)
    {
      context.parent = tree->parent[owner];
      walk->database->row_flags[owner] |= CS_V4_ROW_SPLIT;
    }

  row = add_row (walk, &context, record->relation == RELATION_LEXICAL ? CS_V4_ROW_LEXICAL : 0);
  push_children (walk, row, record->children, record->children_size,
                 record->type == TYPE_LINE ? TAKE_STAYING : TAKE_ALL);
}

static void
step (Walk *walk)
{
  Siblings *siblings = &g_array_index (walk->stack, Siblings, walk->height - 1);
  const Siblings current = *siblings;
  const guint8 *bytes = cs_reader_peek (walk->meta, current.at, CONTEXT_SIZE);
  const guint flags = bytes[0x14];
  const guint n_words = bytes[0x17];
  Record record = { cs_load_le64 (bytes), cs_load_le64 (bytes + 0x08), cs_load_le32 (bytes + 0x10),
                    bytes[0x15], bytes[0x16] };

  siblings->at += CONTEXT_SIZE + n_words * WORD_SIZE;
  if (siblings->at > siblings->end)
    cs_reader_fail (walk->meta, _("a context overlaps the next"));
  else if (siblings->at == siblings->end && current.pass == TAKE_STAYING)
    *siblings =
      (Siblings){ current.start, current.start, current.end, current.owner, TAKE_FUNCTIONS };
  else if (siblings->at == siblings->end)
    walk->height--;

  if (current.pass != TAKE_ALL
      && (current.pass == TAKE_FUNCTIONS) != (record.type == TYPE_FUNCTION))
    return;

  read_words (walk->meta, current.at + CONTEXT_SIZE, flags, n_words, &record);
  add_context (walk, &record, current.owner);
}

static void
add_entry (Walk *walk, guint64 record)
{
  static const char *const names[] = { "<partial unwind>", "<program root>", "<thread root>" };
  CsSymbols *symbols = walk->database->tree->symbols;
  const guint kind = cs_reader_le16 (walk->meta, record + 0x14);
  g_autofree char *stored_name = cs_v4_dup_string (walk->meta, record + 0x18);
  const CsProcedure procedure = {
    CS_KIND_ENTRY,
    cs_symbols_add_string (symbols, kind < G_N_ELEMENTS (names) ? names[kind] : stored_name)
  };
  const CsContext context = { CS_ROOT_ROW, cs_reader_le32 (walk->meta, record + 0x10),
                              CS_KIND_ENTRY, cs_symbols_add_procedure (symbols, &procedure) };
  const CsRow row = add_row (walk, &context, 0);

  push_children (walk, row, cs_reader_le64 (walk->meta, record + 0x08),
                 cs_reader_le64 (walk->meta, record), TAKE_ALL);
}

gboolean
cs_v4_read_contexts (CsV4Database *database, CsReader *meta, CsProgress *progress, GError **error)
{
  const guint64 section = cs_v4_find_section (meta, CS_V4_META_CONTEXTS);
  const CsV4Table entries = { cs_reader_le64 (meta, section), cs_reader_le16 (meta, section + 0x08),
                              cs_reader_byte (meta, section + 0x0a) };
  const guint32 max_rows = count_most_contexts (meta);
  const guint32 likely_rows = max_rows / 4 * 3;
  g_autoptr (CsSymbols) symbols = cs_symbols_new ();
  g_autoptr (CsV4Symbols) tables = cs_v4_symbols_new (meta, symbols);
  g_autoptr (GArray) stack = g_array_new (FALSE, FALSE, sizeof (Siblings));
  Walk walk = { database, meta, tables, stack, .max_rows = max_rows };

  cs_progress_begin (progress, _("Reading the call tree"));
  database->tree = cs_tree_new (symbols, 0, likely_rows);
  database->row_flags = g_new0 (guint8, max_rows);
  cs_reader_expect_array (meta, entries.offset, entries.count, entries.stride, CONTEXT_SIZE);

  for (guint i = 0, n_steps = 0; i < entries.count && meta->error == NULL; i++)
    for (add_entry (&walk, cs_v4_table_locate (&entries, i));
         walk.height > 0 && meta->error == NULL; step (&walk))
      if (n_steps++ % ROWS_PER_UPDATE == 0
          && !cs_progress_update (progress, database->tree->n_rows, likely_rows, error))
        return FALSE;

  return cs_reader_check (meta, error);
}
