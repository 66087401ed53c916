#include "formats/v4/cs-v4-symbols.h"

#include <glib/gi18n.h>

#include "formats/v4/cs-v4-header.h"

/* Each array has one more entry than its table, for pointer 0. */
struct _CsV4Symbols
{
  CsReader *meta;
  CsSymbols *symbols;
  CsV4Table module_table;
  CsV4Table file_table;
  CsV4Table function_table;
  CsStringId *modules;
  CsStringId *files;
  CsProcedure *functions;

  /* A function may be called, inlined or both. 0, the root's id, means not yet seen so. */
  CsProcedureId (*procedures)[2];
};

static inline guint32
find_record (const CsV4Symbols *self, const CsV4Table *table, guint64 pointer)
{
  const guint64 distance = pointer - table->offset;

  /* Division is much quicker in 32 bits, and no real table is larger. */
  if (pointer != 0 && distance < MIN ((guint64) table->count * table->stride, G_MAXUINT32)
      && (guint32) distance % table->stride == 0)
    return (guint32) distance / table->stride;

  if (pointer != 0)
    cs_reader_fail (self->meta,
                    _ ("it refers to a function, file or module that it does not list"));
  return table->count;
}

static CsStringId
read_string (CsV4Symbols *self, guint64 offset)
{
  g_autofree char *text = cs_v4_dup_string (self->meta, offset);

  return cs_symbols_add_string (self->symbols, text);
}

static CsStringId *
read_paths (CsV4Symbols *self, const CsV4Table *table)
{
  CsStringId *paths = g_new0 (CsStringId, (gsize) table->count + 1);

  for (guint32 i = 0; i < table->count; i++)
    paths[i] = read_string (self, cs_v4_table_locate (table, i) + 0x08);
  return paths;
}

static CsStringId
get_module (const CsV4Symbols *self, guint64 pointer)
{
  return self->modules[find_record (self, &self->module_table, pointer)];
}

CsStringId
cs_v4_symbols_get_file (CsV4Symbols *self, guint64 pointer)
{
  return self->files[find_record (self, &self->file_table, pointer)];
}

static CsStringId
name_address (CsV4Symbols *self, CsStringId module, guint64 offset)
{
  const char *base = cs_path_get_base (cs_symbols_get_string (self->symbols, module));
  g_autofree char *name = g_strdup_printf ("%s@0x%" G_GINT64_MODIFIER "x", base, offset);

  return cs_symbols_add_string (self->symbols, name);
}

static CsProcedure
read_function (CsV4Symbols *self, guint64 record)
{
  CsProcedure procedure = {
    .name = read_string (self, record),
    .module = get_module (self, cs_reader_le64 (self->meta, record + 0x08)),
    .file = cs_v4_symbols_get_file (self, cs_reader_le64 (self->meta, record + 0x18)),
    .line = cs_reader_le32 (self->meta, record + 0x20),
  };

  if (procedure.name == CS_EMPTY_STRING && procedure.module != CS_EMPTY_STRING)
    procedure.name =
      name_address (self, procedure.module, cs_reader_le64 (self->meta, record + 0x10));
  return procedure;
}

/* The tables are read in order, since going to them from each context would jump about the file. */
CsV4Symbols *
cs_v4_symbols_new (CsReader *meta, CsSymbols *symbols)
{
  CsV4Symbols *self = g_new (CsV4Symbols, 1);

  self->meta = meta;
  self->symbols = symbols;
  self->module_table = cs_v4_read_table (meta, CS_V4_META_MODULES, 16);
  self->file_table = cs_v4_read_table (meta, CS_V4_META_FILES, 16);
  self->function_table = cs_v4_read_table (meta, CS_V4_META_FUNCTIONS, 36);
  self->modules = read_paths (self, &self->module_table);
  self->files = read_paths (self, &self->file_table);

  self->functions = g_new0 (CsProcedure, (gsize) self->function_table.count + 1);
  self->procedures = g_malloc0_n ((gsize) self->function_table.count + 1, sizeof *self->procedures);
  for (guint32 i = 0; i < self->function_table.count; i++)
    self->functions[i] = read_function (self, cs_v4_table_locate (&self->function_table, i));
  return self;
}

void
cs_v4_symbols_free (CsV4Symbols *self)
{
  g_free (self->modules);
  g_free (self->files);
  g_free (self->functions);
  g_free (self->procedures);
  g_free (self);
}

CsProcedureId
cs_v4_symbols_get_function (CsV4Symbols *self, guint64 pointer, gboolean is_inlined)
{
  const guint32 position = find_record (self, &self->function_table, pointer);
  CsProcedureId *id = &self->procedures[position][is_inlined ? 1 : 0];

  if (*id == 0)
    {
      CsProcedure procedure = self->functions[position];

      procedure.kind = is_inlined ? CS_KIND_INLINED : CS_KIND_FUNCTION;
      if (procedure.name == CS_EMPTY_STRING)
        procedure.name = cs_symbols_add_string (self->symbols, "<unknown>");
      *id = cs_symbols_add_procedure (self->symbols, &procedure);
    }
  return *id;
}

CsProcedureId
cs_v4_symbols_get_instruction (CsV4Symbols *self, guint64 module_pointer, guint64 offset)
{
  const CsStringId module = get_module (self, module_pointer);
  const CsProcedure procedure = { CS_KIND_INSTRUCTION, name_address (self, module, offset),
                                  module };

  return cs_symbols_add_procedure (self->symbols, &procedure);
}
