#include "measure/hpcrun/cs-gpu-routes.h"

typedef struct
{
  double n_launches;
  double n_sampled_launches;
  gboolean is_needed;
  gboolean is_reached; /* by a kernel that was launched */
  GArray *routes;
} Function;

struct _CsGpuRoutes
{
  const CsCallGraph *graph;
  CsDraft *draft;
  CsNode launch;
  Function *functions;
  GHashTable *instructions; /* how many were sampled, by scope */
  gboolean is_worked_out;
};

CsGpuRoutes *
cs_gpu_routes_new (const CsCallGraph *graph, CsDraft *draft, CsNode launch)
{
  CsGpuRoutes *self = g_new (CsGpuRoutes, 1);

  *self = (CsGpuRoutes){ graph, draft, launch, g_new0 (Function, graph->n_functions),
                         g_hash_table_new_full (NULL, NULL, NULL, g_free) };
  return self;
}

void
cs_gpu_routes_free (CsGpuRoutes *self)
{
  for (guint i = 0; i < self->graph->n_functions; i++)
    g_clear_pointer (&self->functions[i].routes, g_array_unref);
  g_free (self->functions);
  g_hash_table_unref (self->instructions);
  g_free (self);
}

static double
count_instructions (const CsGpuRoutes *self, const CsStructureScope *line)
{
  const double *count = g_hash_table_lookup (self->instructions, line);

  return count != NULL ? *count : 0;
}

void
cs_gpu_routes_add_value (CsGpuRoutes *self,
                         const CsStructureScope *line,
                         const char *metric,
                         double amount)
{
  Function *function = &self->functions[line->function];

  function->is_needed = TRUE;
  if (g_str_equal (metric, "GKER:COUNT"))
    function->n_launches += amount;
  else if (g_str_equal (metric, "GKER:SAMPLED_COUNT"))
    function->n_sampled_launches += amount;
  else if (g_str_equal (metric, "GINS") && amount > 0)
    g_hash_table_insert (
      self->instructions, (gpointer) line,
      g_memdup2 (&(double){ count_instructions (self, line) + amount }, sizeof amount));
}

/* FALSE if there come to be too many. */
static gboolean
extend_routes (const CsGpuRoutes *self, const CsStructureScope *site, double share, GArray *routes)
{
  const GArray *to_caller = self->functions[site->function].routes;
  g_autoptr (GArray) steps = g_array_new (FALSE, FALSE, sizeof (CsDraftStep));

  if (to_caller == NULL || routes->len + to_caller->len > CS_MAX_GPU_ROUTES)
    return FALSE;

  cs_structure_scope_add_steps (site, steps);
  for (guint i = 0; i < to_caller->len; i++)
    {
      const CsGpuRoute *route = &g_array_index (to_caller, CsGpuRoute, i);

      g_array_append_vals (routes,
                           &(CsGpuRoute){ cs_draft_add_steps (self->draft, route->caller, steps),
                                          route->share * share },
                           1);
    }
  return TRUE;
}

static void
route_through_callers (const CsGpuRoutes *self, Function *function, const GPtrArray *all_sites)
{
  g_autoptr (GArray) routes = g_array_new (FALSE, FALSE, sizeof (CsGpuRoute));
  g_autoptr (GPtrArray) sites = g_ptr_array_new ();
  double total = 0;

  for (guint i = 0; i < all_sites->len; i++)
    if (self->functions[((const CsStructureScope *) all_sites->pdata[i])->function].is_reached)
      {
        g_ptr_array_add (sites, all_sites->pdata[i]);
        total += count_instructions (self, all_sites->pdata[i]);
      }

  function->is_reached = sites->len > 0;
  for (guint i = 0; i < sites->len; i++)
    {
      const double share =
        total > 0 ? count_instructions (self, sites->pdata[i]) / total : 1.0 / sites->len;

      if (share > 0 && !extend_routes (self, sites->pdata[i], share, routes))
        return;
    }
  if (function->is_reached)
    function->routes = g_steal_pointer (&routes);
}

/* If only some launches of a kernel were sampled, their samples stand for all. */
static void
begin_route (const CsGpuRoutes *self, Function *kernel)
{
  const CsGpuRoute route = { self->launch, kernel->n_sampled_launches >= 1
                                             ? kernel->n_launches / kernel->n_sampled_launches
                                             : 1 };

  kernel->is_reached = TRUE;
  kernel->routes = g_array_append_vals (g_array_new (FALSE, FALSE, sizeof route), &route, 1);
}

static void
work_out (CsGpuRoutes *self)
{
  const guint *order = (const guint *) self->graph->order->data;

  for (guint i = self->graph->n_functions; i-- > 0;)
    {
      const GPtrArray *sites = self->graph->callers->pdata[order[i]];

      for (guint j = 0; self->functions[order[i]].is_needed && j < sites->len; j++)
        self->functions[((const CsStructureScope *) sites->pdata[j])->function].is_needed = TRUE;
    }

  for (guint i = 0; i < self->graph->n_functions; i++)
    {
      const GPtrArray *sites = self->graph->callers->pdata[order[i]];
      Function *function = &self->functions[order[i]];

      if (sites->len == 0 && function->n_launches > 0)
        begin_route (self, function);
      else if (function->is_needed)
        route_through_callers (self, function, sites);
    }
  self->is_worked_out = TRUE;
}

const GArray *
cs_gpu_routes_find (CsGpuRoutes *self, guint function)
{
  if (!self->is_worked_out)
    work_out (self);
  return self->functions[function].routes;
}
