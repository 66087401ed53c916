#include "formats/v4/cs-v4-contexts.h"

#include <glib/gi18n.h>

#include "formats/v4/cs-v4-costly.h"
#include "formats/v4/cs-v4-header.h"
#include "formats/v4/cs-v4-symbols.h"
#include "model/cs-bulk.h"
#include "model/cs-error.h"

#define CONTEXT_SIZE 32
#define WORD_SIZE 8
#define ROWS_PER_UPDATE 65536

typedef struct
{
  guint64 children_size;
  guint64 children;
  guint32 id;
  guint8 flags;
  guint8 relation;
  guint8 type;
  guint8 n_words;
  guint64 function;
  guint64 file;
  guint32 line;
  guint64 module;
  guint64 offset;
} Record;

/* The children of a line that has a row and calls are gone through twice, since those that stay
 * below it must come first. */
typedef enum
{
  TAKE_ALL,
  TAKE_STAYING,
  TAKE_FUNCTIONS,
} Pass;

typedef struct
{
  guint64 at;
  guint64 end;
  Pass pass;
  CsRow parent;
  CsV4Number call_file;
  guint32 call_line;
} Siblings;

/* The walk needs no names. It hands its rows to another thread, which gives them theirs. */
typedef struct
{
  CsV4Database *database;
  CsReader *meta;
  CsProgress *progress;
  CsV4SymbolTables tables;
  GArray *costs;
  CsV4Batch *batch; /* the rows since the last hand-over */
  GAsyncQueue *batches;
  CsTree rows;   /* for that thread, away from the count that this one keeps changing */
  GArray *stack; /* of Siblings, only ever growing */
  guint height;
  guint32 n_contexts;
  guint32 max_contexts;
} Walk;

static void
walk_clear (Walk *walk)
{
  g_clear_pointer (&walk->costs, g_array_unref);
  g_clear_pointer (&walk->batch, cs_v4_batch_free);
  g_async_queue_unref (walk->batches);
  g_array_unref (walk->stack);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Walk, walk_clear)

static inline CsV4Costs
get_costs (const Walk *walk, guint32 id)
{
  return id < walk->costs->len ? g_array_index (walk->costs, guint8, id) : 0;
}

/* Field by field: copying a struct that was just filled makes the processor wait for its stores. */
static inline void
push_children (Walk *walk,
               const Record *record,
               Pass pass,
               CsRow parent,
               const CsContext *call_site)
{
  Siblings *top;

  if (record->children_size == 0)
    return;

  if (walk->height == walk->stack->len)
    g_array_set_size (walk->stack, walk->height + 1);
  top = &g_array_index (walk->stack, Siblings, walk->height++);
  top->at = record->children;
  top->end = record->children + record->children_size;
  top->pass = pass;
  top->parent = parent;
  top->call_file = call_site != NULL ? call_site->file : 0;
  top->call_line = call_site != NULL ? call_site->line : 0;
}

/* Unless @is_kept, only notes that the id is taken, and where. */
static inline CsRow
add_row (Walk *walk, const CsContext *context, CsV4RowFlags flags, gboolean is_kept)
{
  CsV4Database *database = walk->database;
  const guint32 id = context->id;
  CsRow *row;

  if (id > database->max_id)
    return cs_reader_fail (walk->meta, _ ("a context’s id is absurdly large"));
  if (id >= database->rows_by_id->len)
    g_array_set_size (database->rows_by_id, MIN ((guint64) id + ROWS_PER_UPDATE, G_MAXUINT32));

  row = &g_array_index (database->rows_by_id, CsRow, id);
  if (id == 0 || *row != 0 || walk->n_contexts++ == walk->max_contexts)
    return cs_reader_fail (walk->meta,
                           _ ("its call tree has a cycle, or two contexts with one id"));

  if (!is_kept)
    return *row = context->parent | CS_V4_LEFT_OUT;

  *row = cs_tree_append (database->tree, context);
  database->row_flags[*row] =
    flags | (database->row_flags[context->parent] & CS_V4_ROW_SPLIT ? CS_V4_ROW_BELOW_SPLIT : 0);
  return *row;
}

/* Reads the fixed part of the context at @at, and moves past the whole of it. */
static inline Record
take_record (CsReader *meta, guint64 *at, guint64 end)
{
  const guint8 *bytes = cs_reader_peek (meta, *at, CONTEXT_SIZE);
  const Record record = {
    .children_size = cs_load_le64 (bytes),
    .children = cs_load_le64 (bytes + 0x08),
    .id = cs_load_le32 (bytes + 0x10),
    .flags = bytes[0x14],
    .relation = bytes[0x15],
    .type = bytes[0x16],
    .n_words = bytes[0x17],
  };

  *at += CONTEXT_SIZE + record.n_words * WORD_SIZE;
  if (*at > end)
    cs_reader_fail (meta, _ ("a context overlaps the next"));
  return record;
}

static inline void
read_words (CsReader *meta, guint64 at, Record *record)
{
  const guint flags = record->flags;
  const guint n_used = !!(flags & CS_V4_HAS_FUNCTION) + 2 * !!(flags & CS_V4_HAS_PLACE)
                       + 2 * !!(flags & CS_V4_HAS_ADDRESS);
  const guint8 *word;

  if (n_used > record->n_words)
    cs_reader_fail (meta, _ ("a context is too short"));
  if (n_used == 0)
    return;

  word = cs_reader_peek (meta, at, (gsize) n_used * WORD_SIZE);
  if (flags & CS_V4_HAS_FUNCTION)
    {
      record->function = cs_load_le64 (word);
      word += WORD_SIZE;
    }
  if (flags & CS_V4_HAS_PLACE)
    {
      record->file = cs_load_le64 (word);
      record->line = cs_load_le32 (word + WORD_SIZE);
      word += (gsize) 2 * WORD_SIZE;
    }
  if (flags & CS_V4_HAS_ADDRESS)
    {
      record->module = cs_load_le64 (word);
      record->offset = cs_load_le64 (word + WORD_SIZE);
    }
}

static inline CsV4RowFlags
get_relation_flag (const Record *record)
{
  return record->relation == CS_V4_RELATION_LEXICAL ? CS_V4_ROW_LEXICAL : 0;
}

static inline void
add_line (Walk *walk, const Record *record, const CsContext *context)
{
  const guint64 end = record->children + record->children_size;
  gboolean has_calls = FALSE;
  gboolean has_others = FALSE;
  CsV4Costs kept_costs = get_costs (walk, record->id) & CS_V4_HAS_OWN_COST;
  CsRow row;

  for (guint64 at = record->children; at != end && walk->meta->error == NULL;)
    {
      const Record child = take_record (walk->meta, &at, end);

      has_calls |= child.type == CS_V4_TYPE_FUNCTION;
      has_others |= child.type != CS_V4_TYPE_FUNCTION;
      kept_costs |= child.type != CS_V4_TYPE_FUNCTION ? get_costs (walk, child.id) : 0;
    }

  if (kept_costs == 0 && (has_calls || get_costs (walk, record->id) == 0))
    {
      add_row (walk, context, 0, FALSE);
      push_children (walk, record, TAKE_ALL, context->parent, context);
      return;
    }

  if (has_calls)
    push_children (walk, record, TAKE_FUNCTIONS, context->parent, context);
  row =
    add_row (walk, context, get_relation_flag (record) | (has_calls ? CS_V4_ROW_SPLIT : 0), TRUE);
  if (has_others)
    push_children (walk, record, TAKE_STAYING, row, context);
}

/* Later minor versions may add kinds of context and of relation. */
static void
fail_with_unknown_kind (CsReader *meta)
{
  const guint minor = cs_v4_get_minor_version (meta);

  if (minor == 0)
    cs_reader_fail (meta, _ ("a context is of an unknown kind"));
  else if (meta->error == NULL)
    cs_fail_in_file (&meta->error, CS_ERROR_UNSUPPORTED, cs_file_get_path (meta->file),
                     _ ("this file of version 4.%u has a kind of context that needs a newer "
                        "Callscope"),
                     minor);
}

static inline void
add_context (Walk *walk, const Record *record, const Siblings *siblings)
{
  CsContext context = { .parent = siblings->parent,
                        .id = record->id,
                        .file = siblings->call_file,
                        .line = siblings->call_line };

  if (record->type == CS_V4_TYPE_LOOP || record->type == CS_V4_TYPE_LINE)
    {
      context.kind = record->type == CS_V4_TYPE_LOOP ? CS_KIND_LOOP : CS_KIND_LINE;
      context.file = cs_v4_find_record (walk->meta, &walk->tables.files, record->file);
      context.line = record->line;
    }
  else if (record->type == CS_V4_TYPE_FUNCTION)
    {
      context.kind =
        record->relation == CS_V4_RELATION_INLINED ? CS_KIND_INLINED : CS_KIND_FUNCTION;
      context.procedure = cs_v4_find_record (walk->meta, &walk->tables.functions, record->function);
    }
  else
    {
      const CsV4Instruction instruction = {
        cs_v4_find_record (walk->meta, &walk->tables.modules, record->module), record->offset
      };

      context.kind = CS_KIND_INSTRUCTION;
      context.procedure = walk->batch->instructions->len;
      g_array_append_vals (walk->batch->instructions, &instruction, 1);
    }

  if (context.kind == CS_KIND_LINE)
    add_line (walk, record, &context);
  else
    push_children (walk, record, TAKE_ALL,
                   add_row (walk, &context, get_relation_flag (record), TRUE), NULL);
}

static inline void
step (Walk *walk)
{
  Siblings *top = &g_array_index (walk->stack, Siblings, walk->height - 1);
  const guint64 start = top->at;
  Record record = take_record (walk->meta, &top->at, top->end);

  walk->height -= top->at == top->end;
  if (top->pass != TAKE_ALL
      && (top->pass == TAKE_FUNCTIONS) != (record.type == CS_V4_TYPE_FUNCTION))
    return;

  if (record.type > CS_V4_TYPE_INSTRUCTION || record.relation > CS_V4_RELATION_INLINED)
    {
      fail_with_unknown_kind (walk->meta);
      return;
    }

  read_words (walk->meta, start + CONTEXT_SIZE, &record);
  add_context (walk, &record, top);
}

static void
add_entry (Walk *walk, guint32 position)
{
  const guint64 record = cs_v4_table_locate (&walk->tables.entries, position);
  const CsContext context = { CS_ROOT_ROW, cs_reader_le32 (walk->meta, record + 0x10),
                              CS_KIND_ENTRY, position };
  const Record entry = { cs_reader_le64 (walk->meta, record),
                         cs_reader_le64 (walk->meta, record + 0x08) };

  push_children (walk, &entry, TAKE_ALL, add_row (walk, &context, 0, TRUE), NULL);
}

static void
hand_over (Walk *walk)
{
  walk->batch->end = walk->database->tree->n_rows;
  g_async_queue_push (walk->batches, walk->batch);
  walk->batch = cs_v4_batch_new ();
}

static gboolean
walk_entries (Walk *walk, GError **error)
{
  const CsReader *meta = walk->meta;
  const guint32 likely_contexts = walk->max_contexts / 3 * 2;

  cs_progress_begin (walk->progress, _ ("Reading the call tree"));
  for (guint i = 0, n_steps = 0; i < walk->tables.entries.count && meta->error == NULL; i++)
    for (add_entry (walk, i); walk->height > 0 && meta->error == NULL; step (walk))
      if (n_steps++ % ROWS_PER_UPDATE == 0)
        {
          if (!cs_progress_update (walk->progress, walk->n_contexts, likely_contexts, error))
            return FALSE;
          hand_over (walk);
        }
  return cs_reader_check (meta, error);
}

static gboolean
walk_or_name (guint part, guint n_parts, gpointer user_data, GError **error)
{
  Walk *walk = user_data;
  gboolean has_succeeded;

  if (part == 1)
    return cs_v4_name_rows (&walk->rows, walk->meta->file, &walk->tables, walk->batches, error);

  has_succeeded = walk_entries (walk, error);
  if (has_succeeded)
    hand_over (walk);
  g_async_queue_push (walk->batches, cs_v4_batch_new ());
  return has_succeeded;
}

gboolean
cs_v4_read_contexts (CsV4Database *database,
                     CsReader *meta,
                     guint *n_contexts,
                     CsProgress *progress,
                     GError **error)
{
  const guint32 max_contexts =
    MIN (cs_file_get_size (meta->file) / CONTEXT_SIZE, G_MAXINT32 - 1) + 1;
  g_autoptr (CsSymbols) symbols = cs_symbols_new ();
  g_auto (Walk) walk = {
    .database = database,
    .meta = meta,
    .progress = progress,
    .tables = cs_v4_find_symbol_tables (meta),
    .batch = cs_v4_batch_new (),
    .batches = g_async_queue_new (),
    .stack = g_array_new (FALSE, FALSE, sizeof (Siblings)),
    .n_contexts = 1,
    .max_contexts = max_contexts,
  };

  /* Ids are sparse, since sampled instructions have them too; but tables are indexed by them. */
  database->max_id = MIN ((1U << 24) + 64 * (guint64) max_contexts, G_MAXUINT32 - 1);
  walk.costs = cs_v4_find_costly_contexts (database, progress, error);
  if (walk.costs == NULL)
    return FALSE;

  g_array_set_size (database->rows_by_id, MIN (walk.costs->len, 2 * (guint64) max_contexts));

  /* With room for every context, the tree's arrays never move. */
  database->tree = cs_tree_new (symbols, 0, max_contexts);
  walk.rows = *database->tree;
  database->row_flags = g_new0 (guint8, max_contexts + 1);
  if (!cs_bulk_run (2, walk_or_name, &walk, error))
    return FALSE;

  cs_tree_finish (database->tree);
  *n_contexts = walk.n_contexts;
  return TRUE;
}
