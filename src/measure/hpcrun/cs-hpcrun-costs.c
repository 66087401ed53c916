#include "measure/hpcrun/cs-hpcrun-costs.h"

#include "measure/hpcrun/cs-gpu-routes.h"
#include "model/cs-compare.h"

typedef struct
{
  const CsHpcrunProfile *profile;
  CsHpcrunContexts *contexts;
  CsDraft *draft;
  CsStoredThread *thread;
  const guint *metrics; /* the draft's number of each */
} Costs;

static const CsHpcrunNode *
get_node (const Costs *self, const CsHpcrunValue *value)
{
  return &g_array_index (self->profile->nodes, CsHpcrunNode, value->node);
}

static const CsHpcrunMetric *
get_metric (const Costs *self, const CsHpcrunValue *value)
{
  return &g_array_index (self->profile->metrics, CsHpcrunMetric, value->metric);
}

static void
add_cost (const Costs *self, const CsHpcrunValue *value, CsHpcrunChain chain, double share)
{
  const CsNode context = get_metric (self, value)->is_of_frame ? chain.frame : chain.last;

  cs_stored_thread_add_cost (
    self->thread, (CsDraftCost){ context, self->metrics[value->metric], value->amount * share });
}

/* NULL unless the value's module says what calls what, and has its address. */
static const CsStructureScope *
find_line (const Costs *self, const CsHpcrunValue *value)
{
  const CsHpcrunModule *module = cs_hpcrun_contexts_get_module (self->contexts, value->node);

  return module != NULL && cs_hpcrun_module_get_call_graph (module) != NULL ? cs_structure_find (
           cs_hpcrun_module_get_structure (module), get_node (self, value)->address)
                                                                            : NULL;
}

/* @values are all those of one module right below one node. */
static void
add_launch (const Costs *self, const CsHpcrunValue *values, guint n_values)
{
  const CsCallGraph *graph =
    cs_hpcrun_module_get_call_graph (cs_hpcrun_contexts_get_module (self->contexts, values->node));
  CsGpuRoutes *all = cs_gpu_routes_new (
    graph, self->draft,
    cs_hpcrun_contexts_find (self->contexts, get_node (self, values)->parent).last);

  for (const CsHpcrunValue *value = values; value < values + n_values; value++)
    cs_gpu_routes_add_value (all, find_line (self, value), get_metric (self, value)->metric.name,
                             value->amount);

  for (const CsHpcrunValue *value = values; value < values + n_values; value++)
    {
      const GArray *routes = !get_node (self, value)->is_unwound
                               ? cs_gpu_routes_find (all, find_line (self, value)->function)
                               : NULL;

      if (routes == NULL)
        add_cost (self, value, cs_hpcrun_contexts_find (self->contexts, value->node), 1);
      for (guint i = 0; routes != NULL && i < routes->len; i++)
        {
          const CsGpuRoute *route = &g_array_index (routes, CsGpuRoute, i);

          add_cost (self, value,
                    cs_hpcrun_contexts_find_below (self->contexts, value->node, route->caller),
                    route->share);
        }
    }
  cs_gpu_routes_free (all);
}

static int
compare_launches (gconstpointer a, gconstpointer b, gpointer user_data)
{
  const CsHpcrunNode *first = get_node (user_data, a);
  const CsHpcrunNode *second = get_node (user_data, b);

  return first->parent != second->parent ? CS_COMPARE (first->parent, second->parent)
                                         : strcmp (first->module, second->module);
}

/* Whether each node has children whose callers on the GPU are unknown. */
static guint8 *
find_launches (const CsHpcrunProfile *profile)
{
  const CsHpcrunNode *nodes = (const CsHpcrunNode *) profile->nodes->data;
  guint8 *is_launch = g_new0 (guint8, profile->nodes->len);

  for (guint i = 0; i < profile->nodes->len; i++)
    if (!nodes[i].is_unwound && nodes[i].parent != CS_HPCRUN_NO_PARENT)
      is_launch[nodes[i].parent] = TRUE;
  return is_launch;
}

void
cs_hpcrun_store_costs (const CsHpcrunProfile *profile,
                       CsHpcrunContexts *contexts,
                       CsDraft *draft,
                       CsStoredThread *thread)
{
  g_autofree guint *metrics = g_new (guint, profile->metrics->len);
  g_autofree guint8 *is_launch = find_launches (profile);
  g_autoptr (GArray) launched = g_array_new (FALSE, FALSE, sizeof (CsHpcrunValue));
  Costs costs = { profile, contexts, draft, thread, metrics };
  const CsHpcrunValue *values;

  for (guint i = 0; i < profile->metrics->len; i++)
    metrics[i] =
      cs_draft_add_metric (draft, &g_array_index (profile->metrics, CsHpcrunMetric, i).metric);

  for (guint i = 0; i < profile->values->len; i++)
    {
      const CsHpcrunValue *value = &g_array_index (profile->values, CsHpcrunValue, i);
      const guint32 parent = get_node (&costs, value)->parent;

      if (parent != CS_HPCRUN_NO_PARENT && is_launch[parent] && find_line (&costs, value) != NULL
          && cs_hpcrun_contexts_find (contexts, parent).last != CS_DRAFT_ROOT)
        g_array_append_vals (launched, value, 1);
      else
        add_cost (&costs, value, cs_hpcrun_contexts_find (contexts, value->node), 1);
    }

  g_array_sort_with_data (launched, compare_launches, &costs);
  values = (const CsHpcrunValue *) launched->data;
  for (guint start = 0, end = 0; start < launched->len; start = end)
    {
      while (end < launched->len && compare_launches (&values[start], &values[end], &costs) == 0)
        end++;
      add_launch (&costs, &values[start], end - start);
    }
}
