#include "analysis/cs-openmp.h"

#include <string.h>

#include "model/cs-scope.h"

#define LIST(...) ((const char *const[]){ __VA_ARGS__, NULL })

static gboolean
has_any_prefix (const char *text, const char *const *prefixes)
{
  for (; *prefixes != NULL; prefixes++)
    if (g_str_has_prefix (text, *prefixes))
      return TRUE;
  return FALSE;
}

/* A runtime that is linked statically is told by its names. */
static CsOpenmpPart
classify (const char *name, const char *module)
{
  const gboolean is_in_runtime =
    has_any_prefix (module, LIST ("libgomp", "libomp.", "libomp-", "libiomp5"));

  if (strstr (name, "._omp_fn.") != NULL || strstr (name, ".omp_outlined") != NULL
      || strstr (name, ".omp_task_entry.") != NULL || strstr (name, "..omp_par") != NULL
      || strstr (name, " (OpenMP ") != NULL)
    return CS_OPENMP_OUTLINED;
  if (g_strv_contains (LIST ("<omp impl task>", "<omp parallel>"), name))
    return CS_OPENMP_IMPLICIT_TASK;
  if (g_strv_contains (LIST ("<omp expl task>", "<omp task>"), name))
    return CS_OPENMP_EXPLICIT_TASK;
  if (has_any_prefix (name, LIST ("GOMP_parallel", "__kmp_invoke_microtask")))
    return CS_OPENMP_LAUNCHER;
  if (is_in_runtime && (strstr (name, "@0x") != NULL || strstr (name, "unknown") != NULL))
    return CS_OPENMP_STRIPPED;
  if (is_in_runtime || has_any_prefix (name, LIST ("GOMP_", "gomp_", "__kmp")))
    return CS_OPENMP_RUNTIME;
  if (cs_name_is_placeholder (name)
      || has_any_prefix (module, LIST ("libc.", "libc-", "libpthread", "ld-", "<", "[",
                                       "linux-vdso", "libhpcrun", "libmonitor", "libcallscope")))
    return CS_OPENMP_SUPPORT;
  return CS_OPENMP_OTHER;
}

guint8 *
cs_classify_openmp (const CsSymbols *symbols)
{
  const guint n_procedures = cs_symbols_get_n_procedures (symbols);
  guint8 *parts = g_new (guint8, n_procedures);

  for (CsProcedureId id = 0; id < n_procedures; id++)
    {
      const CsProcedure *procedure = cs_symbols_get_procedure (symbols, id);

      if (procedure->role == CS_ROLE_OPENMP_REGION)
        parts[id] = CS_OPENMP_OUTLINED;
      else if (procedure->role == CS_ROLE_OPENMP_TASK)
        parts[id] = CS_OPENMP_EXPLICIT_TASK;
      else
        parts[id] =
          classify (cs_symbols_get_string (symbols, procedure->name),
                    cs_path_get_base (cs_symbols_get_string (symbols, procedure->module)));
    }
  return parts;
}

gboolean
cs_openmp_is_runtime (CsOpenmpPart part)
{
  return part == CS_OPENMP_RUNTIME || part == CS_OPENMP_LAUNCHER || part == CS_OPENMP_STRIPPED;
}

gboolean
cs_openmp_begins_body (CsOpenmpPart caller, CsOpenmpPart callee)
{
  if (callee == CS_OPENMP_OUTLINED)
    return caller != CS_OPENMP_OUTLINED;
  return callee == CS_OPENMP_OTHER
         && (cs_openmp_is_runtime (caller) || caller == CS_OPENMP_IMPLICIT_TASK
             || caller == CS_OPENMP_EXPLICIT_TASK);
}

gboolean
cs_openmp_begins_region (CsOpenmpPart caller, CsOpenmpPart callee)
{
  return callee == CS_OPENMP_OUTLINED
         && (caller == CS_OPENMP_LAUNCHER || caller == CS_OPENMP_IMPLICIT_TASK
             || caller == CS_OPENMP_OTHER);
}
