#include "measure/symbols/cs-symbol-table.h"

#include <string.h>

#include "formats/cs-symbol-names.h"
#include "measure/symbols/cs-binary-file.h"
#include "measure/symbols/cs-stubs.h"
#include "model/cs-scope.h"

/* Intel's compilers write ocean::step as "ocean_mp_step_", and give the module a symbol "ocean._".
 */
#define INTEL_SEPARATOR "_mp_"
#define INTEL_MODULE_SUFFIX "._"

static gsize
measure_name (const CsElfSymbol *symbol)
{
  return strcspn (symbol->name, "@");
}

/* Of a function's aliases, the one that a programmer would write goes last. */
static int
compare_aliases (gconstpointer a, gconstpointer b)
{
  const CsElfSymbol *first = a;
  const CsElfSymbol *second = b;

  if (first->range.start != second->range.start)
    return first->range.start < second->range.start ? -1 : 1;
  if (first->is_local != second->is_local)
    return first->is_local ? -1 : 1;
  if (strspn (first->name, "_") != strspn (second->name, "_"))
    return strspn (first->name, "_") > strspn (second->name, "_") ? -1 : 1;
  if (measure_name (first) != measure_name (second))
    return measure_name (first) > measure_name (second) ? -1 : 1;
  return strcmp (second->name, first->name);
}

/* The vDSO's weak symbols are aliases with the names of the C library's functions, which call it.
 */
static void
add_functions (GArray *table, Dwfl_Module *module, gboolean is_vdso)
{
  const int n_symbols = dwfl_module_getsymtab (module);
  const char *file = "";

  for (int i = 0; i < n_symbols; i++)
    {
      GElf_Sym stored;
      GElf_Addr address;
      const char *name = dwfl_module_getsym_info (module, i, &stored, &address, NULL, NULL, NULL);
      const guint type = name != NULL ? GELF_ST_TYPE (stored.st_info) : STT_NOTYPE;

      if (type == STT_FILE)
        file = cs_path_get_base (name);
      if ((type == STT_FUNC || type == STT_GNU_IFUNC) && *name != '\0'
          && stored.st_shndx != SHN_UNDEF
          && !(is_vdso && GELF_ST_BIND (stored.st_info) == STB_WEAK))
        {
          const gboolean is_local = GELF_ST_BIND (stored.st_info) == STB_LOCAL;
          const CsElfSymbol symbol = {
            { address, address + stored.st_size }, name, is_local ? file : "", is_local
          };

          g_array_append_val (table, symbol);
        }
    }
}

/* Any function may have "_mp_" in its name, so the module must be known. */
static void
mark_intel_procedures (GArray *table)
{
  g_autoptr (GHashTable) modules = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < table->len; i++)
    {
      const char *name = g_array_index (table, CsElfSymbol, i).name;

      if (g_str_has_suffix (name, INTEL_MODULE_SUFFIX))
        g_hash_table_add (modules, g_strndup (name, strlen (name) - strlen (INTEL_MODULE_SUFFIX)));
    }
  for (guint i = 0; g_hash_table_size (modules) > 0 && i < table->len; i++)
    {
      CsElfSymbol *symbol = &g_array_index (table, CsElfSymbol, i);
      const char *separator = strstr (symbol->name, INTEL_SEPARATOR);
      g_autofree char *module =
        separator != NULL ? g_strndup (symbol->name, separator - symbol->name) : NULL;

      symbol->is_intel = module != NULL && g_hash_table_contains (modules, module)
                         && g_str_has_suffix (separator + strlen (INTEL_SEPARATOR), "_");
    }
}

static void
add_stubs (GArray *additions, GArray *table, Elf *elf, guint64 bias)
{
  g_autoptr (GArray) stubs = cs_stubs_find (elf);

  for (guint i = 0; i < stubs->len; i++)
    {
      const CsStub *stub = &g_array_index (stubs, CsStub, i);
      const CsElfSymbol *resolver =
        cs_symbol_table_find (table, stub->resolver + bias, stub->resolver + bias);
      CsElfSymbol symbol = { { stub->start + bias, stub->end + bias }, stub->target, "" };

      if (symbol.name == NULL && resolver != NULL)
        symbol.name = resolver->name;
      symbol.is_stub = TRUE;
      if (symbol.name != NULL)
        g_array_append_val (additions, symbol);
    }
}

/* In many kernels, an exported function only jumps to one without a symbol, which does the work. */
static void
add_jump_targets (GArray *additions, GArray *table, Elf *elf, guint64 bias)
{
  for (guint i = 0; i < table->len; i++)
    {
      CsElfSymbol symbol = g_array_index (table, CsElfSymbol, i);
      const guint64 target =
        cs_stub_find_jump_target (elf, symbol.range.start - bias, symbol.range.end - bias);

      symbol.range = (CsAddressRange){ target + bias, target + bias };
      if (target != 0 && cs_symbol_table_find (table, target + bias, target + bias) == NULL)
        g_array_append_val (additions, symbol);
    }
}

GArray *
cs_symbol_table_new (Dwfl_Module *module)
{
  const gboolean is_vdso =
    g_strcmp0 (dwfl_module_info (module, NULL, NULL, NULL, NULL, NULL, NULL, NULL), CS_VDSO_PATH)
    == 0;
  g_autoptr (GArray) additions = g_array_new (FALSE, FALSE, sizeof (CsElfSymbol));
  GArray *table = g_array_new (FALSE, FALSE, sizeof (CsElfSymbol));
  Dwarf_Addr bias = 0;
  Elf *elf = dwfl_module_getelf (module, &bias);

  add_functions (table, module, is_vdso);
  mark_intel_procedures (table);
  g_array_sort (table, compare_aliases);

  add_stubs (additions, table, elf, bias);
  if (is_vdso)
    add_jump_targets (additions, table, elf, bias);
  g_array_append_vals (table, additions->data, additions->len);
  cs_address_ranges_sort (table);
  return table;
}

const CsElfSymbol *
cs_symbol_table_find (GArray *table, guint64 address, guint64 function_start)
{
  const CsElfSymbol *symbol = cs_address_ranges_find (table, address);

  return symbol != NULL && (address < symbol->range.end || symbol->range.start == function_start)
           ? symbol
           : NULL;
}

char *
cs_elf_symbol_dup_name (const CsElfSymbol *symbol)
{
  g_autofree char *bare = cs_symbol_dup_name (symbol->name, symbol->file);
  GString *name = g_string_new (bare);

  if (symbol->is_intel)
    g_string_replace (g_string_truncate (name, name->len - 1), INTEL_SEPARATOR, "::", 1);
  if (symbol->is_stub)
    g_string_append (name, "@plt");
  return g_string_free (name, FALSE);
}
