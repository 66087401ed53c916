#include "measure/symbols/cs-binary.h"

#include <fcntl.h>
#include <glib/gi18n.h>
#include <unistd.h>

#include "measure/loops/cs-loop-finder.h"
#include "measure/symbols/cs-debug-info.h"
#include "measure/symbols/cs-symbol-table.h"

struct _CsBinary
{
  CsBinaryIdentity identity;
  GMutex lock; /* for all below */
  char *warning;
  GStringChunk *strings;
  GHashTable *steps; /* of Key */

  Dwfl *session;
  Elf *elf;
  Dwarf_Addr elf_bias;
  Dwarf_Addr dwarf_bias;
  GArray *symbols;
  CsDebugInfo *debug_info;
  CsLoopFinder *loop_finder;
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
cs_binary_new (const CsBinaryIdentity *identity)
{
  CsBinary *self = g_new0 (CsBinary, 1);

  self->strings = g_string_chunk_new (4096);
  g_mutex_init (&self->lock);
  self->identity = *identity;
  self->identity.path = g_string_chunk_insert (self->strings, identity->path);
  self->identity.build_id = g_string_chunk_insert (self->strings, identity->build_id);
  self->steps =
    g_hash_table_new_full (g_int64_hash, are_keys_equal, g_free, (GDestroyNotify) g_array_unref);
  return self;
}

void
cs_binary_free (CsBinary *self)
{
  g_mutex_clear (&self->lock);
  g_free (self->warning);
  g_string_chunk_free (self->strings);
  g_hash_table_unref (self->steps);
  g_clear_pointer (&self->loop_finder, cs_loop_finder_free);
  g_clear_pointer (&self->symbols, g_array_unref);
  g_clear_pointer (&self->debug_info, cs_debug_info_free);
  g_clear_pointer (&self->session, dwfl_end);
  g_free (self);
}

const char *
cs_binary_get_path (const CsBinary *self)
{
  return self->identity.path;
}

const char *
cs_binary_get_warning (const CsBinary *self)
{
  return self->warning;
}

static gboolean
has_compressed_dwarf (Elf *elf)
{
  static const char *const needed[] = {
    ".debug_info",        ".debug_abbrev", ".debug_line",   ".debug_line_str", ".debug_str",
    ".debug_str_offsets", ".debug_addr",   ".debug_ranges", ".debug_rnglists", NULL
  };
  gsize names = 0;
  GElf_Shdr header;

  elf_getshdrstrndx (elf, &names);
  for (Elf_Scn *section = NULL; (section = elf_nextscn (elf, section)) != NULL;)
    if (gelf_getshdr (section, &header) != NULL && (header.sh_flags & SHF_COMPRESSED) != 0)
      {
        const char *name = elf_strptr (elf, names, header.sh_name);

        if (name != NULL && g_strv_contains (needed, name))
          return TRUE;
      }
  return FALSE;
}

static gboolean
file_has_compressed_dwarf (const char *path)
{
  const int descriptor = open (path, O_RDONLY | O_CLOEXEC);
  Elf *elf = elf_begin (descriptor, ELF_C_READ_MMAP, NULL);
  const gboolean is_compressed = has_compressed_dwarf (elf);

  elf_end (elf);
  if (descriptor >= 0)
    close (descriptor);
  return is_compressed;
}

/* libdw expands the sections that it can, and passes over the others in silence. */
static char *
dup_compression_warning (Dwfl_Module *module, Dwarf *dwarf)
{
  const char *main_path = NULL;
  const char *debug_path = NULL;
  g_autofree char *name = NULL;

  dwfl_module_info (module, NULL, NULL, NULL, NULL, NULL, &main_path, &debug_path);
  if (debug_path == NULL)
    debug_path = main_path;
  if (dwarf != NULL ? !has_compressed_dwarf (dwarf_getelf (dwarf))
                    : !file_has_compressed_dwarf (debug_path))
    return NULL;

  name = g_filename_display_name (debug_path);
  return g_strdup_printf (_ ("%s has compressed DWARF that libdw %s cannot read, so lines and "
                             "inlined functions are missing. Run “objcopy "
                             "--decompress-debug-sections” on it, and analyze again."),
                          name, dwfl_version (NULL));
}

static Dwfl_Module *
open_module (CsBinary *self)
{
  static const Dwfl_Callbacks callbacks = { .find_debuginfo = dwfl_standard_find_debuginfo };
  g_autofree char *path = NULL;
  const int descriptor = cs_binary_file_open (&self->identity, &path);
  Dwfl_Module *module = NULL;

  if (descriptor < 0 && g_path_is_absolute (self->identity.path))
    {
      g_autofree char *name = g_filename_display_name (self->identity.path);

      self->warning = g_strdup_printf (
        _ ("%s has changed or gone since it ran, so its code is named by offset."), name);
    }
  if (descriptor < 0)
    return NULL;

  self->session = dwfl_begin (&callbacks);
  if (self->session != NULL)
    {
      module = dwfl_report_elf (self->session, self->identity.path, path, descriptor, 0, TRUE);
      dwfl_report_end (self->session, NULL, NULL);
    }
  if (module == NULL)
    close (descriptor);
  return module;
}

/* libdwfl takes a missing module for one that has nothing. */
static void
load (CsBinary *self)
{
  Dwfl_Module *module = open_module (self);
  Dwarf *dwarf;

  self->elf = dwfl_module_getelf (module, &self->elf_bias);
  self->symbols = cs_symbol_table_new (module);
  dwarf = dwfl_module_getdwarf (module, &self->dwarf_bias);
  self->debug_info = cs_debug_info_new (dwarf, self->strings);
  self->loop_finder = cs_loop_finder_new (self->elf, self->symbols, self->elf_bias,
                                          self->debug_info, self->elf_bias - self->dwarf_bias);
  if (module != NULL)
    self->warning = dup_compression_warning (module, dwarf);
}

/* objcopy empties the segments of a debug file, and so loses their offsets. Linkers put each at the
 * first offset after its predecessor that is aligned as its address is. */
static guint64
find_address_in_debug_file (const CsBinary *self, guint64 offset)
{
  guint64 position = 0;
  GElf_Phdr segment;

  for (int i = 0; gelf_getphdr (self->elf, i, &segment) != NULL; i++)
    if (segment.p_type == PT_LOAD)
      {
        position += (segment.p_vaddr - position) % MAX (segment.p_align, 1);
        if (offset - position < segment.p_memsz)
          return offset - position + segment.p_vaddr;
        position += segment.p_memsz;
      }
  return offset;
}

static guint64
find_address (const CsBinary *self, guint64 offset)
{
  GElf_Phdr segment;

  for (int i = 0; gelf_getphdr (self->elf, i, &segment) != NULL; i++)
    if (segment.p_type == PT_LOAD && (segment.p_flags & PF_X) != 0
        && segment.p_filesz < segment.p_memsz && (segment.p_flags & PF_W) == 0)
      return find_address_in_debug_file (self, offset);
    else if (segment.p_type == PT_LOAD && offset - segment.p_offset < segment.p_filesz)
      return offset - segment.p_offset + segment.p_vaddr;
  return offset;
}

/* A symbol is what other tools show, and the C library's DWARF has internal names. */
static char *
dup_name (const CsDebugFunction *function, const CsElfSymbol *symbol)
{
  if (symbol != NULL && !function->is_name_qualified)
    return cs_elf_symbol_dup_name (symbol);
  return *function->name != '\0' ? g_strdup (function->name) : NULL;
}

/* Adds those of the CsLoopPlace @loops that are written in the function at @depth. */
static void
add_loops (GArray *steps, const GArray *loops, guint depth)
{
  for (guint i = 0; i < loops->len; i++)
    {
      const CsLoopPlace *loop = &g_array_index (loops, CsLoopPlace, i);
      const CsDraftStep step = { CS_KIND_LOOP, .file = loop->place.file, .line = loop->place.line };

      if (loop->depth == depth)
        g_array_append_val (steps, step);
    }
}

static GArray *
dup_steps (const CsBinary *self, Key key)
{
  const guint64 address = find_address (self, key.offset);
  const guint64 start = address - key.into_function;
  const CsElfSymbol *symbol =
    cs_symbol_table_find (self->symbols, address + self->elf_bias, start + self->elf_bias);
  g_autoptr (GArray) functions =
    cs_debug_info_dup_functions (self->debug_info, address + self->elf_bias - self->dwarf_bias);
  g_autoptr (GArray) loops = cs_loop_finder_dup_loops (self->loop_finder, address, functions);
  GArray *steps = g_array_sized_new (FALSE, FALSE, sizeof (CsDraftStep), 2 * functions->len);

  for (guint i = 0; i < functions->len; i++)
    {
      const CsDebugFunction *function = &g_array_index (functions, CsDebugFunction, i);
      g_autofree char *name = dup_name (function, i == 0 ? symbol : NULL);
      CsDraftStep call = { i == 0 ? CS_KIND_FUNCTION : CS_KIND_INLINED,
                           NULL,
                           self->identity.path,
                           0,
                           function->definition.file,
                           function->definition.line };
      const CsDraftStep line = { CS_KIND_LINE, .file = function->place.file,
                                 .line = function->place.line };

      if (name == NULL)
        name = g_strdup_printf ("%s@0x%" G_GINT64_MODIFIER "x",
                                cs_path_get_base (self->identity.path), start);
      call.name = g_string_chunk_insert_const (self->strings, name);
      if (i == 0)
        call.address = symbol != NULL ? symbol->range.start - self->elf_bias : start;
      g_array_append_val (steps, call);
      add_loops (steps, loops, i);
      g_array_append_vals (steps, &line, line.line != 0 && *line.file != '\0');
    }
  return steps;
}

const GArray *
cs_binary_find_steps (CsBinary *self, guint64 offset, guint32 into_function)
{
  const Key key = { offset, into_function };
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&self->lock);
  GArray *steps = g_hash_table_lookup (self->steps, &key);

  if (steps != NULL)
    return steps;

  if (self->symbols == NULL)
    load (self);
  steps = dup_steps (self, key);
  g_hash_table_insert (self->steps, g_memdup2 (&key, sizeof key), steps);
  return steps;
}

gboolean
cs_binary_is_readable (CsBinary *self)
{
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&self->lock);

  if (self->symbols == NULL)
    load (self);
  return self->elf != NULL;
}

static gboolean
find_offset (CsBinary *self, guint64 address, guint64 *offset)
{
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&self->lock);
  GElf_Phdr segment;

  for (int i = 0; gelf_getphdr (self->elf, i, &segment) != NULL; i++)
    if (segment.p_type == PT_LOAD && (segment.p_flags & PF_X) != 0
        && address - segment.p_vaddr < segment.p_filesz)
      {
        *offset = address - segment.p_vaddr + segment.p_offset;
        return TRUE;
      }
  return FALSE;
}

const GArray *
cs_binary_find_steps_at_address (CsBinary *self, guint64 address)
{
  guint64 offset;

  return find_offset (self, address, &offset) ? cs_binary_find_steps (self, offset, 0) : NULL;
}
