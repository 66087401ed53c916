#include "analysis/cs-activity.h"

#include <string.h>

#include "analysis/cs-openmp.h"
#include "analysis/cs-own-code.h"
#include "analysis/cs-source-file.h"
#include "analysis/cs-waiting.h"

/* What a procedure is to a GPU. Each of these prevails over those before it on a call path. */
typedef enum
{
  GPU_NONE,
  GPU_DRIVER,    /* it also runs helper threads, whose waits are idleness */
  GPU_CALL,      /* a wait inside it is a wait for the GPU */
  GPU_OPERATION, /* all below it runs on the GPU */
} GpuPart;

typedef struct
{
  guint8 activity; /* if nothing above it decides */
  guint8 gpu;
} Role;

static gboolean
is_gpu_call (const char *name)
{
  static const char *const interfaces[] = { "cuda", "cu", "hip", "ze", "cl" };

  for (gsize i = 0; i < G_N_ELEMENTS (interfaces); i++)
    if (g_str_has_prefix (name, interfaces[i]) && g_ascii_isupper (name[strlen (interfaces[i])]))
      return TRUE;
  return g_str_has_prefix (name, "__cuda") || g_str_has_prefix (name, "cudart::")
         || g_str_has_prefix (name, "__tgt_") || g_str_has_prefix (name, "__pgi_uacc_");
}

static gboolean
is_gpu_driver (const char *module)
{
  static const char *const drivers[] = { "libcuda.", "libcudart", "libamdhip",    "libhsa",
                                         "libze_",   "libOpenCL", "libomptarget", "libnvidia-" };

  for (gsize i = 0; i < G_N_ELEMENTS (drivers); i++)
    if (g_str_has_prefix (module, drivers[i]))
      return TRUE;
  return FALSE;
}

static Role *
find_roles (const CsSymbols *symbols, const gboolean *is_own, const guint8 *openmp)
{
  const guint n_procedures = cs_symbols_get_n_procedures (symbols);
  Role *roles = g_new0 (Role, n_procedures);
  g_autofree gboolean *is_program = g_new0 (gboolean, cs_symbols_get_n_strings (symbols));
  gboolean knows_own_code = FALSE;

  for (CsProcedureId id = 0; id < n_procedures; id++)
    if (is_own[id])
      is_program[cs_symbols_get_procedure (symbols, id)->module] = knows_own_code = TRUE;

  for (CsProcedureId id = 0; id < n_procedures; id++)
    {
      const CsProcedure *procedure = cs_symbols_get_procedure (symbols, id);
      const char *name = cs_symbols_get_string (symbols, procedure->name);
      const char *module = cs_path_get_base (cs_symbols_get_string (symbols, procedure->module));

      /* It was compiled without -g, or is of a library that was linked statically. */
      const gboolean is_doubtful =
        procedure->role == CS_ROLE_UNSTATED && is_program[procedure->module]
        && !cs_source_is_known (cs_symbols_get_string (symbols, procedure->file));

      if (cs_openmp_is_runtime (openmp[id]) || g_str_has_prefix (name, "<omp "))
        roles[id].activity = CS_ACTIVITY_OPENMP;
      else if (is_own[id])
        roles[id].activity = CS_ACTIVITY_OWN_CODE;
      else if (!knows_own_code || is_doubtful || (*module == '\0' && cs_name_is_placeholder (name)))
        roles[id].activity = CS_ACTIVITY_OTHER;
      else
        roles[id].activity = CS_ACTIVITY_LIBRARIES;

      if (procedure->role == CS_ROLE_GPU_WORK || g_str_has_prefix (name, "<gpu "))
        roles[id].gpu = GPU_OPERATION;
      else if (procedure->role == CS_ROLE_GPU_CALL || (!is_own[id] && is_gpu_call (name)))
        roles[id].gpu = GPU_CALL;
      else if (is_gpu_driver (module))
        roles[id].gpu = GPU_DRIVER;
    }
  return roles;
}

static CsActivity
choose_activity (CsWaiting waiting, GpuPart gpu, CsActivity otherwise)
{
  if (waiting == CS_WAITING_MPI)
    return CS_ACTIVITY_MPI;
  if (waiting == CS_WAITING_GPU || gpu >= GPU_CALL)
    return CS_ACTIVITY_GPU;
  if (waiting == CS_WAITING_OPENMP)
    return CS_ACTIVITY_OPENMP;
  if (waiting == CS_WAITING_SYSTEM)
    return CS_ACTIVITY_IDLE;
  return gpu == GPU_DRIVER ? CS_ACTIVITY_GPU : otherwise;
}

guint8 *
cs_derive_activities (const CsTree *tree,
                      const gboolean *is_own,
                      const guint8 *openmp,
                      const guint8 *waiting)
{
  g_autofree Role *roles = find_roles (tree->symbols, is_own, openmp);
  g_autofree guint8 *gpu = g_new0 (guint8, tree->n_rows);
  guint8 *activities = g_new (guint8, tree->n_rows);

  activities[CS_ROOT_ROW] = CS_ACTIVITY_OTHER;
  for (CsRow row = 1; row < tree->n_rows; row++)
    {
      const CsRow parent = tree->parent[row];
      const CsProcedureId id = tree->procedure[row];

      gpu[row] = gpu[parent];
      activities[row] = activities[parent];
      if (!cs_kind_is_frame (tree->kind[row]))
        continue;

      /* A runtime may call the program back. */
      gpu[row] = is_own[id] && gpu[row] != GPU_OPERATION ? GPU_NONE : MAX (gpu[row], roles[id].gpu);
      activities[row] = choose_activity (waiting[row], gpu[row], roles[id].activity);
    }
  return activities;
}

guint8 *
cs_classify_activities (const CsExperiment *experiment)
{
  const CsTree *tree = cs_experiment_get_tree (experiment);
  g_autofree gboolean *is_own = cs_classify_own_code (experiment);
  g_autofree guint8 *openmp = cs_classify_openmp (tree->symbols);
  g_autofree guint8 *waiting = cs_classify_waiting_rows (tree, openmp);

  return cs_derive_activities (tree, is_own, openmp, waiting);
}
