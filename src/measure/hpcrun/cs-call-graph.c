#include "measure/hpcrun/cs-call-graph.h"

/* Of Tarjan's search for strongly connected components, which here goes through callers. */
typedef struct
{
  guint number; /* in the order of meeting, from 1 */
  guint lowest;
  guint next_caller;
  gboolean is_placed;
} Visit;

typedef struct
{
  CsCallGraph *graph;
  Visit *visits;
  guint n_met;
  GArray *path;
  GArray *unplaced;
} Search;

static void
meet (Search *self, guint function)
{
  self->n_met++;
  self->visits[function] = (Visit){ self->n_met, self->n_met };
  g_array_append_val (self->path, function);
  g_array_append_val (self->unplaced, function);
}

/* The cycle of @first is all that was met since. Callers from outside it are placed already. */
static void
place_cycle (Search *self, guint first)
{
  GPtrArray *const *callers = (GPtrArray *const *) self->graph->callers->pdata;
  guint start = self->unplaced->len - 1;

  while (g_array_index (self->unplaced, guint, start) != first)
    start--;
  for (guint i = start; i < self->unplaced->len; i++)
    {
      GPtrArray *sites = callers[g_array_index (self->unplaced, guint, i)];
      guint n_kept = 0;

      for (guint j = 0; j < sites->len; j++)
        if (self->visits[((const CsStructureScope *) sites->pdata[j])->function].is_placed)
          sites->pdata[n_kept++] = sites->pdata[j];
      g_ptr_array_set_size (sites, (int) n_kept);
      if (i > start)
        g_ptr_array_extend (sites, callers[first], NULL, NULL);
    }

  for (guint i = start; i < self->unplaced->len; i++)
    self->visits[g_array_index (self->unplaced, guint, i)].is_placed = TRUE;
  g_array_append_vals (self->graph->order, &g_array_index (self->unplaced, guint, start),
                       self->unplaced->len - start);
  g_array_set_size (self->unplaced, start);
}

static void
advance (Search *self)
{
  const guint function = g_array_index (self->path, guint, self->path->len - 1);
  const GPtrArray *sites = self->graph->callers->pdata[function];
  Visit *visit = &self->visits[function];
  guint caller;

  if (visit->next_caller == sites->len)
    {
      g_array_set_size (self->path, self->path->len - 1);
      if (visit->lowest == visit->number)
        place_cycle (self, function);
      return;
    }

  caller = ((const CsStructureScope *) sites->pdata[visit->next_caller])->function;
  if (self->visits[caller].number == 0)
    {
      meet (self, caller);
      return;
    }

  if (!self->visits[caller].is_placed)
    visit->lowest = MIN (visit->lowest, self->visits[caller].lowest);
  visit->next_caller++;
}

static void
break_cycles (CsCallGraph *graph)
{
  g_autofree Visit *visits = g_new0 (Visit, graph->n_functions);
  g_autoptr (GArray) path = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autoptr (GArray) unplaced = g_array_new (FALSE, FALSE, sizeof (guint));
  Search search = { graph, visits, 0, path, unplaced };

  for (guint function = 0; function < graph->n_functions; function++)
    if (visits[function].number == 0)
      for (meet (&search, function); path->len > 0;)
        advance (&search);
}

CsCallGraph *
cs_call_graph_new (const CsStructure *structure)
{
  const GArray *calls = cs_structure_get_calls (structure);
  CsCallGraph *self;

  if (calls == NULL)
    return NULL;

  self = g_new (CsCallGraph, 1);
  *self = (CsCallGraph){ cs_structure_get_n_functions (structure),
                         g_array_new (FALSE, FALSE, sizeof (guint)),
                         g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref) };
  for (guint i = 0; i < self->n_functions; i++)
    g_ptr_array_add (self->callers, g_ptr_array_new ());
  for (guint i = 0; i < calls->len; i++)
    {
      const CsStructureCall *call = &g_array_index (calls, CsStructureCall, i);

      g_ptr_array_add (self->callers->pdata[call->callee], (gpointer) call->site);
    }
  break_cycles (self);
  return self;
}

void
cs_call_graph_free (CsCallGraph *self)
{
  g_array_unref (self->order);
  g_ptr_array_unref (self->callers);
  g_free (self);
}
