#include "measure/symbols/cs-binary.h"

#include "measure/symbols/cs-symbol-table.h"

struct _CsBinary
{
  char *path;
  gboolean is_readable;
  GStringChunk *strings;
  GHashTable *frames; /* of Key */

  Dwfl *session;
  Elf *elf;
  Dwarf_Addr elf_bias;
  Dwarf_Addr dwarf_bias;
  GArray *symbols;
  CsDebugInfo *debug_info;
};

typedef struct
{
  guint64 offset;
  guint32 into_function;
} Key;

static gboolean
are_keys_equal (gconstpointer a, gconstpointer b)
{
  const Key *first = a;
  const Key *second = b;

  return first->offset == second->offset && first->into_function == second->into_function;
}

CsBinary *
cs_binary_new (const char *path, gboolean is_readable)
{
  CsBinary *self = g_new0 (CsBinary, 1);

  self->path = g_strdup (path);
  self->is_readable = is_readable;
  self->strings = g_string_chunk_new (4096);
  self->frames =
    g_hash_table_new_full (g_int64_hash, are_keys_equal, g_free, (GDestroyNotify) g_array_unref);
  return self;
}

void
cs_binary_free (CsBinary *self)
{
  g_free (self->path);
  g_string_chunk_free (self->strings);
  g_hash_table_unref (self->frames);
  g_clear_pointer (&self->symbols, g_array_unref);
  g_clear_pointer (&self->debug_info, cs_debug_info_free);
  g_clear_pointer (&self->session, dwfl_end);
  g_free (self);
}

const char *
cs_binary_get_path (const CsBinary *self)
{
  return self->path;
}

static void
load (CsBinary *self)
{
  static const Dwfl_Callbacks callbacks = { .find_debuginfo = dwfl_standard_find_debuginfo };
  Dwfl_Module *module = NULL;

  if (self->is_readable && (self->session = dwfl_begin (&callbacks)) != NULL)
    {
      module = dwfl_report_elf (self->session, self->path, self->path, -1, 0, TRUE);
      dwfl_report_end (self->session, NULL, NULL);
    }

  /* libdwfl takes a missing module for one that has nothing. */
  self->elf = dwfl_module_getelf (module, &self->elf_bias);
  self->symbols = cs_symbol_table_new (module);
  self->debug_info =
    cs_debug_info_new (dwfl_module_getdwarf (module, &self->dwarf_bias), self->strings);
}

static guint64
find_address (const CsBinary *self, guint64 offset)
{
  GElf_Phdr segment;

  for (int i = 0; gelf_getphdr (self->elf, i, &segment) != NULL; i++)
    if (segment.p_type == PT_LOAD && offset - segment.p_offset < segment.p_filesz)
      return offset - segment.p_offset + segment.p_vaddr;
  return offset;
}

/* A symbol is what other tools show, and the C library's DWARF has internal names. But in Fortran
 * it is the symbol that is decorated. */
static char *
dup_name (const CsDebugFunction *function, const CsElfSymbol *symbol)
{
  if (cs_symbol_is_mangled (function->symbol))
    return cs_symbol_dup_name (function->symbol);
  if (symbol != NULL && (!function->is_fortran || *function->name == '\0'))
    return cs_symbol_dup_name (symbol->name);
  return *function->name != '\0' ? cs_symbol_dup_name (function->name) : NULL;
}

static GArray *
dup_frames (const CsBinary *self, Key key)
{
  const guint64 address = find_address (self, key.offset);
  const guint64 start = address - key.into_function;
  const CsElfSymbol *symbol =
    cs_symbol_table_find (self->symbols, address + self->elf_bias, start + self->elf_bias);
  g_autoptr (GArray) functions =
    cs_debug_info_dup_functions (self->debug_info, address + self->elf_bias - self->dwarf_bias);
  GArray *frames = g_array_sized_new (FALSE, FALSE, sizeof (CsBinaryFrame), functions->len);

  for (guint i = 0; i < functions->len; i++)
    {
      const CsDebugFunction *function = &g_array_index (functions, CsDebugFunction, i);
      g_autofree char *name = dup_name (function, i == 0 ? symbol : NULL);
      CsBinaryFrame frame = {
        { NULL, self->path, 0, function->definition.file, function->definition.line },
        function->place,
      };

      if (name == NULL)
        name =
          g_strdup_printf ("%s@0x%" G_GINT64_MODIFIER "x", cs_path_get_base (self->path), start);
      frame.function.name = g_string_chunk_insert_const (self->strings, name);
      if (i == 0)
        frame.function.address = symbol != NULL ? symbol->range.start - self->elf_bias : start;
      g_array_append_val (frames, frame);
    }
  return frames;
}

const GArray *
cs_binary_find_frames (CsBinary *self, guint64 offset, guint32 into_function)
{
  const Key key = { offset, into_function };
  GArray *frames = g_hash_table_lookup (self->frames, &key);

  if (frames != NULL)
    return frames;

  if (self->symbols == NULL)
    load (self);
  frames = dup_frames (self, key);
  g_hash_table_insert (self->frames, g_memdup2 (&key, sizeof key), frames);
  return frames;
}
