#include "formats/v4/cs-v4-empty-lines.h"

#include <stdatomic.h>

#define IDS_PER_GROWTH 65536

enum
{
  HAS_OWN_COST = 1 << 0,
  HAS_COST_BELOW = 1 << 1,
};

struct _CsV4EmptyLines
{
  GThread *thread;
  atomic_bool is_abandoned;
  CsV4Scan *scan;
  guint32 max_id;
  gboolean is_blind; /* the summary lacks some sums, so no line is known to be empty */
  guint8 costs_by_key[CS_V4_N_KEYS];
  GArray *costs_by_id;
};

static gpointer
scan_worker (gpointer data)
{
  CsV4EmptyLines *self = data;
  CsV4Scan *scan = self->scan;

  while (cs_v4_scan_next_context (scan) && scan->id <= self->max_id
         && !atomic_load_explicit (&self->is_abandoned, memory_order_relaxed))
    {
      guint8 costs = 0;
      CsV4Key key;
      double value;

      while (cs_v4_scan_next_value (scan, &key, &value))
        costs |= value != 0 ? self->costs_by_key[key] : 0;

      if (scan->id >= self->costs_by_id->len)
        g_array_set_size (self->costs_by_id,
                          MIN ((guint64) scan->id + IDS_PER_GROWTH, G_MAXUINT32));
      g_array_index (self->costs_by_id, guint8, scan->id) = costs;
    }
  return NULL;
}

CsV4EmptyLines *
cs_v4_empty_lines_start (const CsV4Database *database)
{
  CsV4EmptyLines *self = g_new0 (CsV4EmptyLines, 1);

  for (guint i = 0; i < database->metrics->len; i++)
    for (CsV4Scope scope = 0; scope < CS_V4_N_SCOPES; scope++)
      {
        const CsV4Metric *metric = cs_v4_database_get_metric (database, i);
        const CsV4Key key = metric->summary_keys[CS_V4_SUM][scope];

        if (key != CS_V4_NO_KEY)
          self->costs_by_key[key] = scope == CS_V4_EXECUTION ? HAS_COST_BELOW : HAS_OWN_COST;
        else if (metric->thread_keys[scope] != CS_V4_NO_KEY)
          self->is_blind = TRUE;
      }

  self->max_id = database->max_id;
  self->costs_by_id = g_array_new (FALSE, TRUE, sizeof (guint8));
  self->scan = cs_v4_scan_new (database->profiles);
  cs_v4_scan_begin (self->scan, database->profiles, CS_V4_SUMMARY_PROFILE);
  self->thread = g_thread_new ("empty-lines", scan_worker, self);
  return self;
}

void
cs_v4_empty_lines_free (CsV4EmptyLines *self)
{
  self->is_abandoned = TRUE;
  g_clear_pointer (&self->thread, g_thread_join);
  cs_v4_scan_free (self->scan);
  g_array_unref (self->costs_by_id);
  g_free (self);
}

/* Sets @new_rows to CS_NO_ROW for each empty line. */
static void
mark_empty_lines (const CsV4EmptyLines *self, const CsV4Database *database, CsRow *new_rows)
{
  const CsTree *tree = database->tree;

  /* Until its turn comes, a line's entry says whether a child that stays has any cost. */
  for (CsRow row = tree->n_rows - 1; row > CS_ROOT_ROW; row--)
    {
      const gboolean is_line = tree->kind[row] == CS_KIND_LINE;
      const gboolean is_in_line = tree->kind[tree->parent[row]] == CS_KIND_LINE;
      guint8 costs;

      if (!is_line && !is_in_line)
        continue;

      costs = tree->id[row] < self->costs_by_id->len
                ? g_array_index (self->costs_by_id, guint8, tree->id[row])
                : 0;
      if (database->row_flags[row] & CS_V4_ROW_SPLIT)
        costs &= HAS_OWN_COST;

      if (costs != 0 || new_rows[row] != 0)
        new_rows[tree->parent[row]] = TRUE;
      else if (is_line)
        new_rows[row] = CS_NO_ROW;
    }
}

gboolean
cs_v4_empty_lines_remove (CsV4EmptyLines *self, CsV4Database *database, GError **error)
{
  CsTree *tree = database->tree;
  const guint32 n_contexts = tree->n_rows;
  g_autofree CsRow *new_rows = g_new0 (CsRow, n_contexts);

  g_clear_pointer (&self->thread, g_thread_join);
  if (!cs_v4_scan_check (self->scan, error))
    return FALSE;

  if (!self->is_blind)
    mark_empty_lines (self, database, new_rows);
  cs_tree_remove_rows (tree, new_rows);
  cs_tree_finish (tree);

  for (guint32 id = 0; id < database->rows_by_id->len; id++)
    {
      CsRow *row = &g_array_index (database->rows_by_id, CsRow, id);

      *row = new_rows[*row];
    }

  for (CsRow old = 1; old < n_contexts; old++)
    if (new_rows[old] != CS_NO_ROW)
      {
        const CsRow row = new_rows[old];

        database->row_flags[row] = database->row_flags[old];
        if (database->row_flags[tree->parent[row]] & CS_V4_ROW_SPLIT)
          database->row_flags[row] |= CS_V4_ROW_BELOW_SPLIT;
      }
  return TRUE;
}
