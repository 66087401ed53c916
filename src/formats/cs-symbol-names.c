#include "formats/cs-symbol-names.h"

#include <stdlib.h>
#include <string.h>

/* From the C++ runtime, whose header is C++. */
char *__cxa_demangle (const char *symbol, char *buffer, size_t *size, int *status);

#define FORTRAN_NAME "[a-z][a-z0-9_$]*"

typedef enum
{
  ADDITIONS,
  OUTLINED,
  GFORTRAN,
  FLANG,
  N_PATTERNS,
} Pattern;

static const char *const patterns[N_PATTERNS] = {
  [ADDITIONS] = "\\.(cold|constprop|isra|llvm|localalias|lto_priv|part)\\b(\\.\\d+)?|@.*",

  /* GCC's "f._omp_fn.0", Flang's "f..omp_par.1", and Clang's ".omp_task_entry..1" and
   * ".omp_outlined..1", which is "f.omp_outlined.1" from version 17 on. */
  [OUTLINED] = "(?:\\._omp_fn|\\.\\.omp_par|\\.omp_task_entry\\.|\\.omp_outlined"
               "(?:\\.?_debug__|\\.(?=\\.|$))?)(?:\\.(\\d+))?",

  /* "__module.submodule_MOD_f", and "_QMmoduleSsubmoduleFhostPf". */
  [GFORTRAN] = "^__(" FORTRAN_NAME "(?:\\." FORTRAN_NAME ")?)_MOD_(\\w.*)$",
  [FLANG] = "^_Q(?:[MSF](?:" FORTRAN_NAME ")?)*P" FORTRAN_NAME "$",
};

static const GRegex *
get_regex (Pattern pattern)
{
  static GRegex *regexes[N_PATTERNS];

  if (g_once_init_enter (&regexes[pattern]))
    g_once_init_leave (&regexes[pattern], g_regex_new (patterns[pattern], G_REGEX_RAW, 0, NULL));
  return regexes[pattern];
}

gboolean
cs_symbol_is_mangled (const char *symbol)
{
  return g_str_has_prefix (symbol, "_Z") || g_regex_match (get_regex (GFORTRAN), symbol, 0, NULL)
         || g_regex_match (get_regex (FLANG), symbol, 0, NULL);
}

static char *
dup_gfortran_name (const GMatchInfo *match)
{
  g_autofree char *module = g_match_info_fetch (match, 1);
  g_autofree char *procedure = g_match_info_fetch (match, 2);
  GString *name = g_string_new (module);

  g_string_replace (name, ".", "::", 0);
  g_string_append_printf (name, "::%s", procedure);
  return g_string_free (name, FALSE);
}

/* Each capital begins a scope. That of the main program has no name. */
static char *
dup_flang_name (const char *symbol)
{
  GString *name = g_string_new (NULL);

  for (const char *at = symbol + strlen ("_Q"); *at != '\0'; at++)
    if (!g_ascii_isupper (*at))
      g_string_append_c (name, *at);
    else if (name->len > 0)
      g_string_append (name, "::");
  return g_string_free (name, FALSE);
}

static char *
demangle (const char *symbol)
{
  g_autoptr (GMatchInfo) match = NULL;
  char *name = g_str_has_prefix (symbol, "_Z") ? __cxa_demangle (symbol, NULL, NULL, NULL) : NULL;

  if (name != NULL)
    return name;
  if (g_regex_match (get_regex (GFORTRAN), symbol, 0, &match))
    return dup_gfortran_name (match);
  if (g_regex_match (get_regex (FLANG), symbol, 0, NULL))
    return dup_flang_name (symbol);
  return g_strdup (symbol);
}

CsOutlined
cs_symbol_get_outlined (const char *symbol)
{
  if (strstr (symbol, "omp_") == NULL || !g_regex_match (get_regex (OUTLINED), symbol, 0, NULL))
    return CS_OUTLINED_NOTHING;
  return strstr (symbol, ".omp_task_entry.") != NULL ? CS_OUTLINED_TASK : CS_OUTLINED_REGION;
}

/* The names are not translated, and have no line, so that they match between runs and edits. */
char *
cs_outlined_dup_name (const char *symbol, const char *enclosing, guint number)
{
  g_autoptr (GString) numbers = g_string_new (NULL);
  g_autoptr (GMatchInfo) match = NULL;

  if (number > 0)
    g_string_printf (numbers, "%u", number);
  else
    /* A nested region's symbol may extend that of the one around it. */
    for (g_regex_match (get_regex (OUTLINED), symbol, 0, &match); g_match_info_matches (match);
         g_match_info_next (match, NULL))
      {
        g_autofree char *digits = g_match_info_fetch (match, 1);

        g_string_append_printf (numbers, "%s%" G_GUINT64_FORMAT, numbers->len > 0 ? "." : "",
                                (digits != NULL ? g_ascii_strtoull (digits, NULL, 10) : 0) + 1);
      }
  return g_strdup_printf ("%s (OpenMP %s %s)", enclosing,
                          cs_symbol_get_outlined (symbol) == CS_OUTLINED_TASK ? "task" : "region",
                          numbers->str);
}

char *
cs_symbol_dup_name (const char *symbol, const char *file)
{
  g_autofree char *bare =
    g_regex_replace_literal (get_regex (ADDITIONS), symbol, -1, 0, "", 0, NULL);
  g_autofree char *prefix = NULL;
  g_autofree char *enclosing = NULL;

  if (cs_symbol_get_outlined (bare) == CS_OUTLINED_NOTHING)
    return demangle (bare);

  prefix = g_regex_replace_literal (get_regex (OUTLINED), bare, -1, 0, "", 0, NULL);
  enclosing = *prefix != '\0' ? demangle (prefix) : g_strdup (file);
  return *enclosing != '\0' ? cs_outlined_dup_name (bare, enclosing, 0) : g_steal_pointer (&bare);
}
