#include "formats/v4/cs-v4-symbols.h"

#include <glib/gi18n.h>

/* The arrays are indexed by CsV4Number. */
typedef struct
{
  CsReader *meta;
  const CsV4SymbolTables *tables;
  CsSymbols *symbols;
  CsStringId *modules;
  CsStringId *files;
  CsProcedure *functions;

  /* A function may be called, inlined or both. 0, the root's id, means not yet seen so. */
  CsProcedureId (*procedures)[2];
} Names;

static void
names_clear (Names *self)
{
  cs_reader_free (self->meta);
  g_free (self->modules);
  g_free (self->files);
  g_free (self->functions);
  g_free (self->procedures);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Names, names_clear)

CsV4SymbolTables
cs_v4_find_symbol_tables (CsReader *meta)
{
  const guint64 section = cs_v4_find_section (meta, CS_V4_META_CONTEXTS);
  CsV4SymbolTables tables;

  tables.modules = cs_v4_read_table (meta, CS_V4_META_MODULES, 16);
  tables.files = cs_v4_read_table (meta, CS_V4_META_FILES, 16);
  tables.functions = cs_v4_read_table (meta, CS_V4_META_FUNCTIONS, 36);
  tables.entries =
    (CsV4Table){ cs_reader_le64 (meta, section), cs_reader_le16 (meta, section + 0x08),
                 cs_reader_byte (meta, section + 0x0a) };
  cs_reader_expect_array (meta, tables.entries.offset, tables.entries.count, tables.entries.stride,
                          32);
  return tables;
}

CsV4Number
cs_v4_fail_as_unlisted (CsReader *meta)
{
  cs_reader_fail (meta, _ ("it refers to a function, file or module that it does not list"));
  return 0;
}

CsV4Batch *
cs_v4_batch_new (void)
{
  CsV4Batch *self = g_new (CsV4Batch, 1);

  *self = (CsV4Batch){ CS_NO_ROW, g_array_new (FALSE, FALSE, sizeof (CsV4Instruction)) };
  return self;
}

void
cs_v4_batch_free (CsV4Batch *self)
{
  g_array_unref (self->instructions);
  g_free (self);
}

static CsStringId
read_string (const Names *self, guint64 offset)
{
  g_autofree char *text = cs_v4_dup_string (self->meta, offset);

  return cs_symbols_add_string (self->symbols, text);
}

static CsStringId *
read_paths (const Names *self, const CsV4Table *table)
{
  CsStringId *paths = g_new0 (CsStringId, (gsize) table->count + 1);

  for (guint32 i = 0; i < table->count; i++)
    paths[i + 1] = read_string (self, cs_v4_table_locate (table, i) + 0x08);
  return paths;
}

static CsStringId
name_address (const Names *self, CsStringId module, guint64 offset)
{
  const char *base = cs_path_get_base (cs_symbols_get_string (self->symbols, module));
  g_autofree char *name = g_strdup_printf ("%s@0x%" G_GINT64_MODIFIER "x", base, offset);

  return cs_symbols_add_string (self->symbols, name);
}

static CsProcedure
read_function (const Names *self, guint64 record)
{
  const guint64 module = cs_reader_le64 (self->meta, record + 0x08);
  const guint64 file = cs_reader_le64 (self->meta, record + 0x18);
  CsProcedure procedure = {
    .name = read_string (self, record),
    .module = self->modules[cs_v4_find_record (self->meta, &self->tables->modules, module)],
    .file = self->files[cs_v4_find_record (self->meta, &self->tables->files, file)],
    .line = cs_reader_le32 (self->meta, record + 0x20),
  };

  if (procedure.name == CS_EMPTY_STRING && procedure.module != CS_EMPTY_STRING)
    procedure.name =
      name_address (self, procedure.module, cs_reader_le64 (self->meta, record + 0x10));
  return procedure;
}

/* The tables are read in order, since going to them from each context would jump about the file. */
static void
read_tables (Names *self)
{
  const CsV4Table *functions = &self->tables->functions;

  self->modules = read_paths (self, &self->tables->modules);
  self->files = read_paths (self, &self->tables->files);
  self->functions = g_new0 (CsProcedure, (gsize) functions->count + 1);
  self->procedures = g_malloc0_n ((gsize) functions->count + 1, sizeof *self->procedures);
  for (guint32 i = 0; i < functions->count; i++)
    self->functions[i + 1] = read_function (self, cs_v4_table_locate (functions, i));
}

static CsProcedureId
add_function (const Names *self, CsV4Number number, CsKind kind)
{
  CsProcedure procedure = self->functions[number];

  procedure.kind = kind;
  if (procedure.name == CS_EMPTY_STRING)
    procedure.name = cs_symbols_add_string (self->symbols, "<unknown>");
  return cs_symbols_add_procedure (self->symbols, &procedure);
}

static CsProcedureId
add_instruction (const Names *self, const CsV4Instruction *instruction)
{
  const CsStringId module = self->modules[instruction->module];
  const CsProcedure procedure = { CS_KIND_INSTRUCTION,
                                  name_address (self, module, instruction->offset), module };

  return cs_symbols_add_procedure (self->symbols, &procedure);
}

static CsProcedureId
add_entry (const Names *self, guint32 position)
{
  static const char *const names[] = { "<partial unwind>", "<program root>", "<thread root>" };
  const guint64 record = cs_v4_table_locate (&self->tables->entries, position);
  const guint kind = cs_reader_le16 (self->meta, record + 0x14);
  g_autofree char *stored_name = cs_v4_dup_string (self->meta, record + 0x18);
  const CsProcedure procedure = {
    CS_KIND_ENTRY,
    cs_symbols_add_string (self->symbols, kind < G_N_ELEMENTS (names) ? names[kind] : stored_name)
  };

  return cs_symbols_add_procedure (self->symbols, &procedure);
}

static inline CsProcedureId
find_procedure (const Names *self, const CsTree *tree, CsRow row, const GArray *instructions)
{
  const CsKind kind = tree->kind[row];
  const guint32 stored = tree->procedure[row];
  CsProcedureId *id;

  if (cs_kind_is_statement (kind))
    return tree->procedure[tree->parent[row]];
  if (kind == CS_KIND_ENTRY)
    return add_entry (self, stored);
  if (kind == CS_KIND_INSTRUCTION)
    return add_instruction (self, &g_array_index (instructions, CsV4Instruction, stored));

  id = &self->procedures[stored][kind == CS_KIND_INLINED];
  if (*id == 0)
    *id = add_function (self, stored, kind);
  return *id;
}

gboolean
cs_v4_name_rows (const CsTree *tree,
                 CsFile *meta,
                 const CsV4SymbolTables *tables,
                 GAsyncQueue *batches,
                 GError **error)
{
  g_auto (Names) self = { cs_reader_new (meta), tables, tree->symbols };

  read_tables (&self);
  for (CsRow row = 1;;)
    {
      g_autoptr (CsV4Batch) batch = g_async_queue_pop (batches);

      if (batch->end == CS_NO_ROW)
        return cs_reader_check (self.meta, error);

      for (; row < batch->end; row++)
        {
          tree->file[row] = self.files[tree->file[row]];
          tree->procedure[row] = find_procedure (&self, tree, row, batch->instructions);
        }
    }
}
