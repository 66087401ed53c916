#include "analysis/trace/cs-gpu-state.h"

guint8 *
cs_list_gpu_states (const CsTree *tree)
{
  guint8 *states = g_new (guint8, tree->n_rows + 1);

  states[CS_ROOT_ROW] = CS_GPU_WORK;
  states[tree->n_rows] = CS_GPU_IDLE;
  for (CsRow row = 1; row < tree->n_rows; row++)
    {
      const CsProcedure *procedure = cs_symbols_get_procedure (tree->symbols, tree->procedure[row]);
      const char *name = cs_symbols_get_string (tree->symbols, procedure->name);

      states[row] = g_str_equal (name, "<gpu sync>") ? CS_GPU_SYNC : states[tree->parent[row]];
    }
  return states;
}
