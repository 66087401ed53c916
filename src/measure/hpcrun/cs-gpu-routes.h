#pragma once

#include "measure/hpcrun/cs-call-graph.h"

G_BEGIN_DECLS

/* One call path from a kernel to a function. */
typedef struct
{
  CsNode caller; /* the context that the function goes below */
  double share;  /* of the function's samples */
} CsGpuRoute;

/* A GPU's samples have no stacks. This divides the samples below one launch among the calls that
 * could have led to them, by how often each calling instruction was sampled. */
typedef struct _CsGpuRoutes CsGpuRoutes;

/* The routes become contexts of @draft, below @launch. */
CsGpuRoutes *cs_gpu_routes_new (const CsCallGraph *graph, CsDraft *draft, CsNode launch);
void cs_gpu_routes_free (CsGpuRoutes *self);

/* Adds a value below the launch. Add all values before asking for routes. */
void cs_gpu_routes_add_value (CsGpuRoutes *self,
                              const CsStructureScope *line,
                              const char *metric,
                              double amount);

/* Each CsGpuRoute to @function, which must have a value. NULL if there is none, or more than
 * CS_MAX_GPU_ROUTES. */
const GArray *cs_gpu_routes_find (CsGpuRoutes *self, guint function);

#define CS_MAX_GPU_ROUTES 4096

G_END_DECLS
