#include <glib/gi18n.h>

#include "formats/v4/cs-v4-profiles.h"
#include "measure/database/cs-v4-blocks.h"
#include "model/cs-compare.h"
#include "model/cs-rollup.h"

#define TABLE_HEADER_SIZE 16
#define PROFILE_SIZE 48
#define TUPLES_SECTION ((CsV4Section) 1)
#define IS_SUMMARY 1

/* One metric of one context. */
typedef struct
{
  CsNode context;
  guint32 metric;
  double amounts[CS_N_SCOPES];
} Costs;

static int
compare_metrics (gconstpointer a, gconstpointer b)
{
  return CS_COMPARE (((const CsDraftCost *) a)->metric, ((const CsDraftCost *) b)->metric);
}

static int
compare_contexts (gconstpointer a, gconstpointer b)
{
  return CS_COMPARE (((const Costs *) a)->context, ((const Costs *) b)->context);
}

static void
add_rolled (GArray *all, const GArray *rolled, guint metric)
{
  for (guint i = 0; i < rolled->len; i++)
    {
      const CsRolledCost *cost = &g_array_index (rolled, CsRolledCost, i);
      const Costs costs = {
        cost->row,
        metric,
        {
          [CS_SCOPE_POINT] = cost->own,
          [CS_SCOPE_FUNCTION] = cost->lexical,
          [CS_SCOPE_LEX_AWARE] =
            cost->row != CS_DRAFT_ROOT ? cost->costs[CS_COST_EXCLUSIVE] : cost->lexical,
          [CS_SCOPE_EXECUTION] = cost->costs[CS_COST_INCLUSIVE],
        },
      };

      g_array_append_val (all, costs);
    }
}

/* Every value that is not zero, by context and key. GLib's sort is stable. */
static GArray *
dup_cells (const CsNumbering *numbering, guint thread, CsRollup *rollup)
{
  const double *units = cs_numbering_get_amounts_per_unit (numbering);
  g_autoptr (GArray) own = cs_numbering_dup_costs (numbering, thread);
  g_autoptr (GArray) all = g_array_new (FALSE, FALSE, sizeof (Costs));
  GArray *cells = g_array_new (FALSE, FALSE, sizeof (CsV4Cell));

  g_array_sort (own, compare_metrics);
  for (guint i = 0; i < own->len; i++)
    {
      const CsDraftCost *cost = &g_array_index (own, CsDraftCost, i);

      cs_rollup_add (rollup, cost->context, cost->amount);
      if (i + 1 == own->len || cost[1].metric != cost->metric)
        add_rolled (all, cs_rollup_finish (rollup), cost->metric);
    }

  g_array_sort (all, compare_contexts);
  for (guint i = 0; i < all->len; i++)
    for (CsWrittenScope scope = 0; scope < CS_N_SCOPES; scope++)
      {
        const Costs *costs = &g_array_index (all, Costs, i);
        const CsV4Cell cell = { costs->context, cs_v4_make_key (costs->metric, scope),
                                costs->amounts[scope] / units[costs->metric] };

        g_array_append_vals (cells, &cell, cell.value != 0);
      }
  return cells;
}

static CsV4Block
put_profile (CsV4Output *out, guint32 profile, const GArray *array)
{
  const CsV4Cell *cells = (const CsV4Cell *) array->data;
  CsV4Block block = { profile, 0, array->len,
                      cs_v4_output_align (out, CS_BLOCK_ALIGNMENT,
                                          (guint64) array->len * CS_V4_VALUE_SIZE) };

  for (guint i = 0; i < array->len; i++)
    {
      CS_V4_PUT (out, "H", cells[i].key);
      cs_v4_output_put_double (out, cells[i].value);
    }

  block.index = out->at;
  for (guint i = 0; i < array->len; i++)
    if (i == 0 || cells[i].owner != cells[i - 1].owner)
      {
        CS_V4_PUT (out, "IQ", cells[i].owner, i);
        block.n_runs++;
      }
  return block;
}

/* Adds to the @counts of each context's values. */
static gboolean
write_threads (const CsV4Job *job, GArray *blocks, guint64 *counts, guint64 *end, GError **error)
{
  const CsNumbering *numbering = job->numbering;
  const guint n_threads = cs_numbering_get_n_threads (numbering);
  g_autoptr (CsRollup) rollup =
    cs_rollup_new (cs_numbering_get_parents (numbering), cs_numbering_get_kinds (numbering),
                   cs_numbering_get_n_contexts (numbering));
  CsV4Output scratch;

  cs_progress_begin (job->progress, _ ("Writing the values of each thread"));
  cs_v4_output_open_scratch (&scratch, job->folder);
  for (guint i = 0; i < n_threads && cs_progress_update (job->progress, i, n_threads, error); i++)
    {
      g_autoptr (GArray) cells = dup_cells (numbering, i, rollup);
      const CsV4Block block =
        put_profile (&scratch, cs_numbering_get_profile (numbering, i), cells);

      g_array_append_val (blocks, block);
      for (guint j = 0; j < cells->len; j++)
        counts[g_array_index (cells, CsV4Cell, j).owner]++;
    }
  return cs_v4_join_blocks (job, CS_V4_PROFILES, &scratch, blocks, end, error);
}

/* Gives the offset of each profile's tuple. */
static guint64 *
put_tuples (CsV4Output *out, const CsDatabasePlan *plan)
{
  const CsProfileId *ids = (const CsProfileId *) plan->ids->data;
  guint64 *tuples = g_new0 (guint64, plan->n_profiles + 1);

  cs_v4_output_begin_section (out);
  for (guint profile = 1, start = 0, end = 0; profile <= plan->n_profiles; profile++)
    {
      while (end < plan->ids->len && ids[end].profile == profile)
        end++;

      tuples[profile] = out->at;
      CS_V4_PUT (out, "H......", end - start);
      for (; start < end; start++)
        CS_V4_PUT (out, "B.HIQ", ids[start].kind, ids[start].is_physical, ids[start].logical,
                   ids[start].physical);
    }
  cs_v4_output_end_section (out, TUPLES_SECTION);
  return tuples;
}

static void
put_tables (CsV4Output *out, const CsDatabasePlan *plan, const GArray *blocks)
{
  g_autofree guint64 *tuples = put_tuples (out, plan);

  CS_V4_PUT (out, "QIB...", cs_v4_output_begin_section (out) + TABLE_HEADER_SIZE, blocks->len,
             PROFILE_SIZE);
  for (guint i = 0; i < blocks->len; i++)
    {
      const CsV4Block *block = &g_array_index (blocks, CsV4Block, i);

      CS_V4_PUT (out, "QQI....QQI....", block->n_values, block->values, block->n_runs, block->index,
                 tuples[i], i == CS_V4_SUMMARY_PROFILE ? IS_SUMMARY : 0);
    }
  cs_v4_output_end_section (out, CS_V4_PROFILES_BLOCKS);
}

gboolean
cs_v4_write_values (const CsV4Job *job, const CsDatabasePlan *plan, GError **error)
{
  const guint n_contexts = cs_numbering_get_n_contexts (job->numbering);
  g_autofree guint64 *counts = g_new0 (guint64, n_contexts);
  g_autoptr (GArray) blocks = g_array_new (FALSE, FALSE, sizeof (CsV4Block));
  g_autoptr (GArray) summary = g_array_new (FALSE, FALSE, sizeof (CsV4Cell));
  g_autoptr (GVariant) shared = NULL;
  const CsV4Block *profiles;
  gsize n_profiles;
  guint64 end;

  if (!write_threads (job, blocks, counts, &end, error))
    return FALSE;

  cs_team_add_up (job->team, counts, n_contexts);
  shared = cs_team_broadcast_records (job->team, blocks->data, blocks->len, sizeof (CsV4Block));
  profiles = cs_records_unpack (shared, &n_profiles);
  if (!cs_v4_write_contexts (job, profiles, n_profiles, counts, summary, error))
    return FALSE;

  if (cs_team_is_leader (job->team))
    {
      CsV4Output out;
      CsV4Block block;

      cs_v4_output_open_rest (&out, job->folder, CS_V4_PROFILES, end);
      block = put_profile (&out, CS_V4_SUMMARY_PROFILE, summary);
      put_tables (&out, plan, g_array_prepend_val (blocks, block));
      cs_v4_output_finish (&out, CS_V4_PROFILES, error);
    }
  return cs_team_agree (job->team, error);
}
