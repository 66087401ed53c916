#include "analysis/cs-own-code.h"

#include <string.h>

#include "analysis/cs-openmp.h"
#include "analysis/cs-source-file.h"

/* hpcprof copies the sources that it finds, which are seldom those of libraries. */
static const char *
get_copied_path (const char *file)
{
  if (g_str_has_prefix (file, "./"))
    file += 2;
  return g_str_has_prefix (file, "src/") ? file + strlen ("src") : NULL;
}

static gboolean
is_system_file (const char *file)
{
  return strstr (file, "/usr/include/") != NULL || strstr (file, "/usr/lib") != NULL
         || strstr (file, "/include/c++/") != NULL || strstr (file, "/sysdeps/") != NULL
         || strstr (file, "/hpcrun/") != NULL || strstr (file, "libmonitor") != NULL;
}

/* GPU toolchains put their launch stubs and runtime into the executable. */
static gboolean
is_gpu_glue (const char *name)
{
  return strstr (name, "__device_stub") != NULL || g_str_has_prefix (name, "__cuda")
         || g_str_has_prefix (name, "cudart::")
         || (g_str_has_prefix (name, "cuda") && g_ascii_isupper (name[strlen ("cuda")]));
}

static gboolean
is_main (const char *name)
{
  return g_str_equal (name, "main") || g_str_has_prefix (name, "main [")
         || g_str_has_prefix (name, "main(") || g_str_has_prefix (name, "MAIN_");
}

gboolean *
cs_classify_own_code (const CsExperiment *experiment)
{
  const CsSymbols *symbols = cs_experiment_get_tree (experiment)->symbols;
  const char *title = cs_experiment_get_info (experiment)->title;
  const guint n_procedures = cs_symbols_get_n_procedures (symbols);
  g_autofree gboolean *is_program = g_new0 (gboolean, cs_symbols_get_n_strings (symbols));
  g_autofree gboolean *has_copies = g_new0 (gboolean, cs_symbols_get_n_strings (symbols));
  g_autofree gboolean *has_files = g_new0 (gboolean, cs_symbols_get_n_strings (symbols));
  g_autofree guint8 *openmp_parts = cs_classify_openmp (symbols);
  gboolean *is_own = g_new0 (gboolean, n_procedures);

  for (CsProcedureId id = 0; id < n_procedures; id++)
    {
      const CsProcedure *procedure = cs_symbols_get_procedure (symbols, id);
      const char *module = cs_symbols_get_string (symbols, procedure->module);
      const char *file = cs_symbols_get_string (symbols, procedure->file);

      is_program[procedure->module] |=
        is_main (cs_symbols_get_string (symbols, procedure->name))
        || (*title != '\0' && g_str_equal (cs_path_get_base (module), title));
      has_copies[procedure->module] |= get_copied_path (file) != NULL && !is_system_file (file);
      has_files[procedure->module] |= cs_source_is_known (file);
    }

  /* A static executable holds libraries too, so go by the best evidence that a module offers:
   * copied sources, or else line information. The body of an OpenMP region often has neither. */
  for (CsProcedureId id = 0; id < n_procedures; id++)
    {
      const CsProcedure *procedure = cs_symbols_get_procedure (symbols, id);
      const char *name = cs_symbols_get_string (symbols, procedure->name);
      const char *file = cs_symbols_get_string (symbols, procedure->file);

      if (!cs_kind_is_frame (procedure->kind) || *name == '<' || is_system_file (file)
          || is_gpu_glue (name))
        continue;
      if (openmp_parts[id] == CS_OPENMP_OUTLINED && !cs_source_is_known (file))
        is_own[id] = has_copies[procedure->module] || is_program[procedure->module];
      else if (has_copies[procedure->module])
        is_own[id] = get_copied_path (file) != NULL;
      else
        is_own[id] = is_program[procedure->module]
                     && (cs_source_is_known (file) || !has_files[procedure->module]);
    }
  return is_own;
}
