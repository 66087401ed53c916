#include "measure/hpcrun/cs-hpcrun-placeholders.h"

#define OLD_ROOT 0
#define OLD_PARTIAL_ROOT 1

static const struct
{
  const char *code;
  const char *function;
  CsPlaceholder placeholder;
} known[] = {
  { "^Primary", NULL, { CS_KIND_ROOT } },
  { "NoActvty", "hpcrun_no_activity", { CS_KIND_ROOT } },
  { "| Main  ", "monitor_main", { CS_KIND_ENTRY, "<program root>", CS_ENTRY_PROGRAM } },
  { "| Thread", "monitor_begin_thread", { CS_KIND_ENTRY, "<thread root>", CS_ENTRY_THREAD } },
  { "^Partial", NULL, { CS_KIND_ENTRY, "<partial call paths>", CS_ENTRY_PARTIAL } },
  { "*Unnorm ", NULL, { CS_KIND_FUNCTION, "" } },
  { "GPUKernl", "gpu_op_kernel", { CS_KIND_FUNCTION, "<gpu kernel>" } },
  { "GPUTrace", "gpu_op_trace", { CS_KIND_FUNCTION, "<gpu kernel>" } },
  { "GPUCpH2D", "gpu_op_copyin", { CS_KIND_FUNCTION, "<gpu copyin>" } },
  { "GPUCpD2H", "gpu_op_copyout", { CS_KIND_FUNCTION, "<gpu copyout>" } },
  { "GPUCp?2?", "gpu_op_copy", { CS_KIND_FUNCTION, "<gpu copy>" } },
  { "GPUAlloc", "gpu_op_alloc", { CS_KIND_FUNCTION, "<gpu alloc>" } },
  { "GPUDelte", "gpu_op_delete", { CS_KIND_FUNCTION, "<gpu delete>" } },
  { "GPUMemst", "gpu_op_memset", { CS_KIND_FUNCTION, "<gpu memset>" } },
  { "GPU Sync", "gpu_op_sync", { CS_KIND_FUNCTION, "<gpu sync>" } },
  { "OMP Idle", "ompt_idle_state", { CS_KIND_FUNCTION, "<omp idle>" } },
  { "OMPOvrHd", "ompt_overhead_state", { CS_KIND_FUNCTION, "<omp overhead>" } },
  { "OMP Work", "ompt_work_state", { CS_KIND_FUNCTION, "<omp work>" } },
  { "OMPUresv", "ompt_region_unresolved", { CS_KIND_FUNCTION, "<omp region unresolved>" } },
  { "OMPBarrW", "ompt_barrier_wait_state", { CS_KIND_FUNCTION, "<omp barrier wait>" } },
  { "OMPTaskW", "ompt_task_wait_state", { CS_KIND_FUNCTION, "<omp task wait>" } },
  { "OMPMtexW", "ompt_mutex_wait_state", { CS_KIND_FUNCTION, "<omp mutex wait>" } },
  { "OMPETask", "ompt_expl_task_state", { CS_KIND_FUNCTION, "<omp expl task>" } },
  { "OMPITask", "ompt_impl_task_state", { CS_KIND_FUNCTION, "<omp impl task>" } },
  { "OMTAlloc", NULL, { CS_KIND_FUNCTION, "<omp tgt alloc>" } },
  { "OMTDelte", NULL, { CS_KIND_FUNCTION, "<omp tgt delete>" } },
  { "OMTCpIn ", NULL, { CS_KIND_FUNCTION, "<omp tgt copyin>" } },
  { "OMTCpOut", NULL, { CS_KIND_FUNCTION, "<omp tgt copyout>" } },
  { "OMTKernl", NULL, { CS_KIND_FUNCTION, "<omp tgt kernel>" } },
};

CsPlaceholder
cs_placeholder_from_code (guint64 address, char code[CS_PLACEHOLDER_CODE_SIZE])
{
  const guint64 bytes = GUINT64_TO_BE (address);

  memcpy (code, &bytes, sizeof bytes);
  code[sizeof bytes] = '\0';
  for (gsize i = 0; i < G_N_ELEMENTS (known); i++)
    if (g_str_equal (known[i].code, code))
      return known[i].placeholder;
  return (CsPlaceholder){ CS_KIND_FUNCTION, code };
}

CsPlaceholder
cs_placeholder_from_old_address (guint64 address, gboolean is_at_root)
{
  if (is_at_root && address == OLD_ROOT)
    return (CsPlaceholder){ CS_KIND_ROOT };
  if (is_at_root && address == OLD_PARTIAL_ROOT)
    return (CsPlaceholder){ CS_KIND_ENTRY, "", CS_ENTRY_PARTIAL };
  return (CsPlaceholder){ CS_KIND_FUNCTION, "" };
}

gboolean
cs_is_monitor_module (const char *path)
{
  return g_str_has_prefix (cs_path_get_base (path), "libmonitor");
}

/* A structure file puts the module after the name of a function without lines. */
gboolean
cs_placeholder_from_function (const CsDraftStep *function, CsPlaceholder *placeholder)
{
  if (function->name == NULL
      || !(cs_is_monitor_module (function->module)
           || g_str_has_prefix (cs_path_get_base (function->module), "libhpcrun")))
    return FALSE;

  for (gsize i = 0; i < G_N_ELEMENTS (known); i++)
    if (known[i].function != NULL && g_str_has_prefix (function->name, known[i].function)
        && strchr (" ", function->name[strlen (known[i].function)]) != NULL)
      {
        *placeholder = known[i].placeholder;
        return TRUE;
      }
  return FALSE;
}
