#include "formats/v4/cs-v4-cells.h"

#include "model/cs-tally.h"

/* The operands that the values under one key feed, counted from 1; 0 for none. */
typedef struct
{
  guint32 operands[2]; /* by CsCost */
  CsV4Scope scope;
  gboolean lacks_function;
} Target;

typedef struct
{
  const CsV4Database *database;
  const CsScanRequest *request;
  Target *targets;
  GArray *cells; /* with room to spare until a thread is done */
  guint n_cells;
  gboolean feeds_parents; /* a loop or line is requested, whose value depends on its children */

  /* For each operand, a loop's "function" value and that of the loops inside it. They are kept
   * apart so that they can cancel exactly. */
  CsTally *loops;
} Scatter;

static Target *
aim (const CsV4Database *database, const GArray *inputs)
{
  Target *targets = g_new0 (Target, CS_V4_N_KEYS);

  for (guint i = 0; i < inputs->len; i++)
    {
      const CsV4Input *input =
        cs_v4_database_get_input (database, g_array_index (inputs, CsInput, i));
      const CsV4Key *keys = cs_v4_database_get_metric (database, input->metric)->thread_keys;

      for (CsV4Scope scope = CS_V4_EXECUTION; scope <= CS_V4_FUNCTION; scope++)
        if (keys[scope] != CS_V4_NO_KEY)
          {
            Target *target = &targets[keys[scope]];

            target->operands[input->cost] = i + 1;
            target->scope = scope;
            target->lacks_function = keys[CS_V4_FUNCTION] == CS_V4_NO_KEY;
          }
    }
  return targets;
}

static inline void
emit (Scatter *self, CsRow row, guint32 operand, double value)
{
  if (value == 0 || (self->request->is_requested != NULL && !self->request->is_requested[row]))
    return;

  if (self->n_cells == self->cells->len)
    g_array_set_size (self->cells, 2 * self->n_cells + 64);
  g_array_index (self->cells, CsCell, self->n_cells++) = (CsCell){ row, operand, value };
}

static inline void
scatter_inclusive (Scatter *self, const Target *target, CsRow row, double value)
{
  for (CsRow to = row; to != CS_NO_ROW; to = cs_v4_database_get_split_parent (self->database, to))
    {
      const int weight = cs_v4_database_weigh (self->database, row, target->scope, to);

      if (target->lacks_function && (self->database->row_flags[to] & CS_V4_ROW_SPLIT))
        emit (self, to, target->operands[CS_COST_INCLUSIVE] - 1, NAN);
      else if (weight != 0)
        emit (self, to, target->operands[CS_COST_INCLUSIVE] - 1, weight * value);
    }
}

/* On a thread, even "lex_aware" includes the loops inside a loop. */
static inline void
scatter_exclusive (Scatter *self, const Target *target, CsRow row, double value)
{
  const CsTree *tree = self->database->tree;
  const guint32 operand = target->operands[CS_COST_EXCLUSIVE] - 1;

  if (target->scope != (row == CS_ROOT_ROW ? CS_V4_EXECUTION : CS_V4_FUNCTION))
    return;

  if (tree->kind[row] != CS_KIND_LOOP)
    {
      emit (self, row, operand, value);
      return;
    }

  if (self->loops == NULL)
    self->loops = cs_tally_new (tree->n_rows, 2 * self->request->inputs->len);
  cs_tally_add (self->loops, row, 2 * operand, value);
  if (tree->kind[tree->parent[row]] == CS_KIND_LOOP)
    cs_tally_add (self->loops, tree->parent[row], 2 * operand + 1, value);
}

static void
emit_loops (Scatter *self)
{
  for (guint32 i = 0; i < self->loops->n_touched; i++)
    for (gsize operand = 0; operand < self->request->inputs->len; operand++)
      {
        const double *sums = cs_tally_get (self->loops, self->loops->touched[i]) + 2 * operand;

        emit (self, self->loops->touched[i], operand, cs_value_add (sums[0], -sums[1]));
      }
  cs_tally_clear (self->loops);
}

static inline gboolean
may_be_requested (const Scatter *self, CsRow row)
{
  const guint8 *is_requested = self->request->is_requested;
  const CsTree *tree = self->database->tree;

  return is_requested == NULL || is_requested[row]
         || (self->feeds_parents
             && (tree->kind[row] == CS_KIND_LOOP
                 || (self->database->row_flags[row] & CS_V4_ROW_BELOW_SPLIT)));
}

static gboolean
wants_statements (const CsTree *tree, const guint8 *is_requested)
{
  for (CsRow row = 0; is_requested != NULL && row < tree->n_rows; row++)
    if (is_requested[row] && cs_kind_is_statement (tree->kind[row]))
      return TRUE;
  return FALSE;
}

static void
scatter_thread (Scatter *self, CsV4Scan *scan, gboolean is_root_only)
{
  self->n_cells = 0;
  while (cs_v4_scan_next_context (scan) && !(is_root_only && scan->id != 0))
    {
      const CsRow row = cs_v4_database_find_row (self->database, scan->id);
      CsV4Pairs pairs;

      while (row != CS_NO_ROW && may_be_requested (self, row)
             && cs_v4_scan_next_pairs (scan, &pairs))
        for (const guint8 *pair = pairs.start; pair < pairs.end; pair += CS_V4_VALUE_SIZE)
          {
            const Target *target = &self->targets[cs_v4_pair_get_key (pair)];

            if (target->operands[CS_COST_INCLUSIVE] != 0)
              scatter_inclusive (self, target, row, cs_v4_pair_get_value (pair));
            if (target->operands[CS_COST_EXCLUSIVE] != 0)
              scatter_exclusive (self, target, row, cs_v4_pair_get_value (pair));
          }
    }

  if (self->loops != NULL)
    emit_loops (self);
  g_array_set_size (self->cells, self->n_cells);
}

gboolean
cs_v4_read_cells (const CsV4Database *database,
                  const CsScanRequest *request,
                  gboolean is_root_only,
                  CsProgress *progress,
                  GError **error)
{
  g_autoptr (CsV4Scan) scan = cs_v4_scan_new (database->profiles);
  g_autofree Target *targets = aim (database, request->inputs);
  g_autoptr (GArray) cells = g_array_new (FALSE, FALSE, sizeof (CsCell));
  Scatter scatter = { database, request, targets, cells,
                      .feeds_parents = wants_statements (database->tree, request->is_requested) };
  guint step = 0;

  for (; step < request->threads->len
         && cs_progress_update (progress, step, request->threads->len, error);
       step++)
    {
      cs_v4_scan_begin (scan, database->profiles,
                        cs_thread_list_get (database->profiles->threads,
                                            g_array_index (request->threads, guint, step))
                          ->slot);
      scatter_thread (&scatter, scan, is_root_only);
      request->func (step, cells, request->user_data);
    }

  g_clear_pointer (&scatter.loops, cs_tally_free);
  return step == request->threads->len && cs_v4_scan_check (scan, error);
}
