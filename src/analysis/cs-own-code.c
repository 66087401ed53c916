#include "analysis/cs-own-code.h"

#include <string.h>

#include "analysis/cs-function.h"
#include "analysis/cs-openmp.h"
#include "analysis/cs-source-file.h"
#include "analysis/cs-waiting.h"

#define LONGEST_COMMAND_NAME 15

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

gboolean
cs_name_is_main (const char *name)
{
  return g_str_equal (name, "main") || g_str_has_prefix (name, "main [")
         || g_str_has_prefix (name, "main(") || g_str_has_prefix (name, "MAIN_");
}

/* What is known of a module. */
typedef struct
{
  guint8 has_main;
  guint8 has_main_file;
  guint8 has_copies;
  guint8 has_files;
} Evidence;

static gboolean
may_be_own (const CsScope *scope)
{
  return cs_kind_is_frame (scope->kind)
         && (*scope->procedure != '<'
             || (g_str_has_prefix (scope->procedure, "<unknown procedure>")
                 && cs_source_is_known (scope->file)))
         && !is_system_file (scope->file) && !is_gpu_glue (scope->procedure);
}

/* Linux cuts the name of a process short. */
static gboolean
is_named (const char *binary, const char *title)
{
  return strlen (title) == LONGEST_COMMAND_NAME ? g_str_has_prefix (binary, title)
                                                : *title != '\0' && g_str_equal (binary, title);
}

/* A static executable holds libraries too, so go by the best evidence that a module offers: copied
 * sources, or else line information. Both say nothing if main itself was compiled without -g. The
 * body of an OpenMP region often has neither. */
static gboolean
is_own_in_module (const CsScope *scope, Evidence module, const char *title, gboolean is_outlined)
{
  const gboolean has_file = cs_source_is_known (scope->file);
  const gboolean is_program = module.has_main || is_named (cs_path_get_base (scope->module), title);

  if (module.has_main && !module.has_main_file)
    return TRUE;
  if (is_outlined && !has_file)
    return module.has_copies || is_program;
  if (module.has_copies)
    return get_copied_path (scope->file) != NULL;
  return is_program && (has_file || !module.has_files);
}

/* Kernels lie in binaries of their own, but share a source file with the code that launches them.
 */
static void
add_kernels (const CsTree *tree, gboolean *is_own)
{
  const CsSymbols *symbols = tree->symbols;
  const guint n_procedures = cs_symbols_get_n_procedures (symbols);
  g_autofree guint8 *is_own_file = g_new0 (guint8, cs_symbols_get_n_strings (symbols));

  for (CsProcedureId id = 0; id < n_procedures; id++)
    is_own_file[cs_symbols_get_procedure (symbols, id)->file] |= is_own[id];

  for (CsProcedureId id = 0; id < n_procedures; id++)
    if (!is_own[id] && is_own_file[cs_symbols_get_procedure (symbols, id)->file])
      {
        const CsScope scope = cs_tree_describe_procedure (tree, id);

        is_own[id] = may_be_own (&scope) && cs_source_is_known (scope.file)
                     && (g_str_has_suffix (scope.module, ".gpubin")
                         || g_str_has_suffix (scope.module, ".cubin"));
      }
}

static gboolean
is_own_by_role (const CsSymbols *symbols, CsProcedureId id)
{
  const CsRole role = cs_symbols_get_procedure (symbols, id)->role;

  return role != CS_ROLE_LIBRARY && role != CS_ROLE_GPU_CALL
         && cs_procedure_get_waiting (symbols, id) == CS_WAITING_NONE;
}

gboolean *
cs_classify_own_code (const CsExperiment *experiment)
{
  const CsExperimentInfo *info = cs_experiment_get_info (experiment);
  const CsTree *tree = cs_experiment_get_tree (experiment);
  const CsSymbols *symbols = tree->symbols;
  const guint n_procedures = cs_symbols_get_n_procedures (symbols);
  g_autofree Evidence *modules = g_new0 (Evidence, cs_symbols_get_n_strings (symbols));
  g_autofree guint8 *openmp_parts = cs_classify_openmp (symbols);
  gboolean *is_own = g_new0 (gboolean, n_procedures);

  for (CsProcedureId id = 0; id < n_procedures; id++)
    {
      const CsScope scope = cs_tree_describe_procedure (tree, id);
      Evidence *module = &modules[cs_symbols_get_procedure (symbols, id)->module];

      module->has_main |= cs_name_is_main (scope.procedure);
      module->has_main_file |= cs_name_is_main (scope.procedure) && cs_source_is_known (scope.file);
      module->has_copies |= get_copied_path (scope.file) != NULL && !is_system_file (scope.file);
      module->has_files |= cs_source_is_known (scope.file);
    }

  for (CsProcedureId id = 0; id < n_procedures; id++)
    {
      const CsScope scope = cs_tree_describe_procedure (tree, id);

      if (cs_symbols_get_procedure (symbols, id)->role != CS_ROLE_UNSTATED)
        is_own[id] = may_be_own (&scope) && is_own_by_role (symbols, id);
      else
        is_own[id] =
          may_be_own (&scope)
          && (info->has_regions
              || is_own_in_module (&scope, modules[cs_symbols_get_procedure (symbols, id)->module],
                                   info->title, openmp_parts[id] == CS_OPENMP_OUTLINED));
    }
  add_kernels (tree, is_own);
  return is_own;
}
