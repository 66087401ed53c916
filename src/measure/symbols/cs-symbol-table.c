#include "measure/symbols/cs-symbol-table.h"

#include <stdlib.h>
#include <string.h>

/* From the C++ runtime, whose header is C++. */
char *__cxa_demangle (const char *symbol, char *buffer, size_t *size, int *status);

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

GArray *
cs_symbol_table_new (Dwfl_Module *module)
{
  const int n_symbols = dwfl_module_getsymtab (module);
  GArray *table = g_array_new (FALSE, FALSE, sizeof (CsElfSymbol));

  for (int i = 0; i < n_symbols; i++)
    {
      GElf_Sym stored;
      GElf_Addr address;
      const char *name = dwfl_module_getsym_info (module, i, &stored, &address, NULL, NULL, NULL);

      if (name != NULL && *name != '\0' && stored.st_shndx != SHN_UNDEF
          && (GELF_ST_TYPE (stored.st_info) == STT_FUNC
              || GELF_ST_TYPE (stored.st_info) == STT_GNU_IFUNC))
        {
          const CsElfSymbol symbol = { { address, address + stored.st_size },
                                       name,
                                       GELF_ST_BIND (stored.st_info) == STB_LOCAL };

          g_array_append_val (table, symbol);
        }
    }
  g_array_sort (table, compare_aliases);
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

gboolean
cs_symbol_is_mangled (const char *symbol)
{
  return symbol != NULL && g_str_has_prefix (symbol, "_Z");
}

static const GRegex *
get_additions (void)
{
  static GRegex *regex;

  if (g_once_init_enter (&regex))
    g_once_init_leave (
      &regex,
      g_regex_new ("\\.(cold|constprop|isra|llvm|localalias|lto_priv|part)\\b(\\.\\d+)?|@.*",
                   G_REGEX_RAW, 0, NULL));
  return regex;
}

char *
cs_symbol_dup_name (const char *symbol)
{
  g_autofree char *bare = g_regex_replace_literal (get_additions (), symbol, -1, 0, "", 0, NULL);
  char *demangled = cs_symbol_is_mangled (bare) ? __cxa_demangle (bare, NULL, NULL, NULL) : NULL;

  return demangled != NULL ? demangled : g_steal_pointer (&bare);
}
