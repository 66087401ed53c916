#include "formats/v4/cs-v4-symbols.h"

#include <glib/gi18n.h>

#include "formats/v4/cs-v4-header.h"

/* Records are read when a context first points to them. A memo has one more entry than its table,
 * for pointer 0, and holds 0 for what is not yet read. */
typedef struct
{
  CsV4Table table;
  guint32 *memo;
} Records;

struct _CsV4Symbols
{
  CsReader *meta;
  CsSymbols *symbols;
  Records modules;
  Records files;
  Records functions;
  Records inlined_functions;
};

static Records
find_records (CsReader *meta, CsV4Section section, guint least_stride)
{
  const CsV4Table table = cs_v4_read_table (meta, section, least_stride);

  return (Records){ table, g_new0 (guint32, (gsize) table.count + 1) };
}

CsV4Symbols *
cs_v4_symbols_new (CsReader *meta, CsSymbols *symbols)
{
  CsV4Symbols *self = g_new (CsV4Symbols, 1);

  self->meta = meta;
  self->symbols = symbols;
  self->modules = find_records (meta, CS_V4_META_MODULES, 16);
  self->files = find_records (meta, CS_V4_META_FILES, 16);
  self->functions = find_records (meta, CS_V4_META_FUNCTIONS, 36);
  self->inlined_functions = find_records (meta, CS_V4_META_FUNCTIONS, 36);
  return self;
}

void
cs_v4_symbols_free (CsV4Symbols *self)
{
  g_free (self->modules.memo);
  g_free (self->files.memo);
  g_free (self->functions.memo);
  g_free (self->inlined_functions.memo);
  g_free (self);
}

static guint32 *
find_memo (CsV4Symbols *self, const Records *records, guint64 pointer)
{
  const CsV4Table *table = &records->table;
  const guint64 distance = pointer - table->offset;

  if (pointer == 0)
    return &records->memo[table->count];
  if (distance < (guint64) table->count * table->stride && distance % table->stride == 0)
    return &records->memo[distance / table->stride];

  cs_reader_fail (self->meta, _("it refers to a function, file or module that it does not list"));
  return &records->memo[table->count];
}

static CsStringId
get_path (CsV4Symbols *self, const Records *records, guint64 pointer)
{
  guint32 *memo = find_memo (self, records, pointer);

  if (*memo == 0 && pointer != 0)
    {
      g_autofree char *path = cs_v4_dup_string (self->meta, pointer + 0x08);

      *memo = cs_symbols_add_string (self->symbols, path);
    }
  return *memo;
}

CsStringId
cs_v4_symbols_get_file (CsV4Symbols *self, guint64 pointer)
{
  return get_path (self, &self->files, pointer);
}

static CsStringId
name_address (CsV4Symbols *self, CsStringId module, guint64 offset)
{
  const char *base = cs_path_get_base (cs_symbols_get_string (self->symbols, module));
  g_autofree char *name = g_strdup_printf ("%s@0x%" G_GINT64_MODIFIER "x", base, offset);

  return cs_symbols_add_string (self->symbols, name);
}

static CsProcedureId
read_function (CsV4Symbols *self, guint64 pointer, CsKind kind)
{
  CsProcedure procedure = { .kind = kind };
  g_autofree char *name = NULL;

  if (pointer != 0)
    {
      name = cs_v4_dup_string (self->meta, pointer);
      procedure.module =
        get_path (self, &self->modules, cs_reader_le64 (self->meta, pointer + 0x08));
      procedure.file = get_path (self, &self->files, cs_reader_le64 (self->meta, pointer + 0x18));
      procedure.line = cs_reader_le32 (self->meta, pointer + 0x20);
    }

  if (name != NULL && *name != '\0')
    procedure.name = cs_symbols_add_string (self->symbols, name);
  else if (procedure.module != CS_EMPTY_STRING)
    procedure.name =
      name_address (self, procedure.module, cs_reader_le64 (self->meta, pointer + 0x10));
  else
    procedure.name = cs_symbols_add_string (self->symbols, "<unknown>");
  return cs_symbols_add_procedure (self->symbols, &procedure);
}

CsProcedureId
cs_v4_symbols_get_function (CsV4Symbols *self, guint64 pointer, gboolean is_inlined)
{
  guint32 *memo =
    find_memo (self, is_inlined ? &self->inlined_functions : &self->functions, pointer);

  /* Procedure 0 is the root's. */
  if (*memo == 0)
    *memo = read_function (self, pointer, is_inlined ? CS_KIND_INLINED : CS_KIND_FUNCTION);
  return *memo;
}

CsProcedureId
cs_v4_symbols_get_instruction (CsV4Symbols *self, guint64 module_pointer, guint64 offset)
{
  const CsStringId module = get_path (self, &self->modules, module_pointer);
  const CsProcedure procedure = { CS_KIND_INSTRUCTION, name_address (self, module, offset),
                                  module };

  return cs_symbols_add_procedure (self->symbols, &procedure);
}
