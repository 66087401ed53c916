#include "analysis/spread/cs-feeds.h"

/* Most contexts feed one row, so the first link of each list lies in the table itself. */
typedef struct
{
  guint32 slot; /* counted from 1 */
  guint32 next; /* in the further links, counted from 1 */
} Link;

struct _CsFeeds
{
  CsCost *costs;  /* by operand */
  Link *links[2]; /* by CsCost, then context; NULL for a cost that no operand has */
  GArray *further;
  guint8 *is_requested;
};

static void
add_links (CsFeeds *self, const CsView *view, CsRow row, guint32 slot)
{
  g_autoptr (CsContextSet) contexts = cs_view_list_contexts (view, row);

  for (CsCost cost = CS_COST_INCLUSIVE; cost <= CS_COST_EXCLUSIVE; cost++)
    {
      const GArray *members = cs_context_set_get_rows (contexts, cost);

      for (guint i = 0; self->links[cost] != NULL && i < members->len; i++)
        {
          const CsRow context = g_array_index (members, CsRow, i);
          Link *link = &self->links[cost][context];

          if (link->slot != 0)
            g_array_append_vals (self->further, link, 1);
          *link = (Link){ slot + 1, link->slot != 0 ? self->further->len : 0 };
          self->is_requested[context] = TRUE;
        }
    }
}

CsFeeds *
cs_feeds_new (const CsView *view, const GArray *rows, const GArray *inputs)
{
  const CsExperiment *experiment = cs_view_get_experiment (view);
  const guint32 n_contexts = cs_experiment_get_tree (experiment)->n_rows;
  CsFeeds *self = g_new0 (CsFeeds, 1);

  self->costs = g_new (CsCost, inputs->len);
  self->further = g_array_new (FALSE, FALSE, sizeof (Link));
  self->is_requested = g_new0 (guint8, n_contexts);
  for (guint i = 0; i < inputs->len; i++)
    {
      self->costs[i] =
        cs_experiment_get_input (experiment, g_array_index (inputs, CsInput, i))->cost;
      if (self->links[self->costs[i]] == NULL)
        self->links[self->costs[i]] = g_new0 (Link, n_contexts);
    }

  for (guint i = 0; i < rows->len; i++)
    add_links (self, view, g_array_index (rows, CsRow, i), i);
  add_links (self, view, CS_ROOT_ROW, rows->len);
  return self;
}

void
cs_feeds_free (CsFeeds *self)
{
  g_free (self->costs);
  g_free (self->links[CS_COST_INCLUSIVE]);
  g_free (self->links[CS_COST_EXCLUSIVE]);
  g_array_unref (self->further);
  g_free (self->is_requested);
  g_free (self);
}

const guint8 *
cs_feeds_get_requested (const CsFeeds *self)
{
  return self->is_requested;
}

void
cs_feeds_add_cells (const CsFeeds *self, const GArray *cells, CsTally *tally)
{
  for (guint i = 0; i < cells->len; i++)
    {
      const CsCell *cell = &g_array_index (cells, CsCell, i);

      for (Link link = self->links[self->costs[cell->operand]][cell->row]; link.slot != 0;
           link = link.next != 0 ? g_array_index (self->further, Link, link.next - 1) : (Link){ 0 })
        cs_tally_add (tally, link.slot - 1, cell->operand, cell->value);
    }
}
