#include "analysis/narrowing/cs-recursion-fold.h"

#include "analysis/cs-function.h"
#include "model/cs-bulk.h"

/* A row that the walk is in, and what entering it overwrote. */
typedef struct
{
  CsRow row;
  guint32 depth; /* the length of its folded stack */
  gboolean has_pushed;
  CsRow covered_frame;
  guint32 covered_position;
} Step;

/* The folded call stack of the row that a walk has reached. Folding only cuts it short, and leaves
 * the rest in place for when the walk comes back. */
typedef struct
{
  const CsTree *tree;
  const CsProcedureId *functions;
  CsRow *frames;      /* from position 1 */
  guint32 *positions; /* by function; stale unless the frame there is of that function */
  GArray *steps;      /* of Step */
} Stack;

static CsProcedureId
get_function (const Stack *self, CsRow row)
{
  return self->functions[self->tree->procedure[row]];
}

/* Gives the depth of @parent. */
static guint32
go_back_to (const Stack *self, CsRow parent)
{
  const Step *step = &g_array_index (self->steps, Step, self->steps->len - 1);

  for (; step->row != parent; step--)
    if (step->has_pushed)
      {
        self->frames[step->depth] = step->covered_frame;
        self->positions[get_function (self, step->row)] = step->covered_position;
      }
  g_array_set_size (self->steps, step - &g_array_index (self->steps, Step, 0) + 1);
  return g_array_index (self->steps, Step, self->steps->len - 1).depth;
}

/* Gives the frame that @row folds into, or the root if there is none. */
static CsRow
enter (const Stack *self, CsRow row)
{
  const CsProcedureId function = get_function (self, row);
  Step step = { row, go_back_to (self, self->tree->parent[row]) };
  const guint32 position = self->positions[function];
  const gboolean is_frame = cs_kind_is_frame (self->tree->kind[row]);
  const gboolean is_recursive = is_frame && position > 0 && position <= step.depth
                                && get_function (self, self->frames[position]) == function;

  if (is_recursive)
    step.depth = position;
  else if (is_frame)
    {
      step = (Step){ row, step.depth + 1, TRUE, self->frames[step.depth + 1], position };
      self->frames[step.depth] = row;
      self->positions[function] = step.depth;
    }
  g_array_append_val (self->steps, step);
  return is_recursive ? self->frames[position] : CS_ROOT_ROW;
}

/* For each row, the frame that it folds into, or the root. */
static CsRow *
find_targets (const CsTree *tree, const CsProcedureId *functions)
{
  const guint n_procedures = cs_symbols_get_n_procedures (tree->symbols);
  g_autofree CsRow *frames = g_new0 (CsRow, n_procedures + 1);
  g_autofree guint32 *positions = g_new0 (guint32, n_procedures);
  g_autoptr (GArray) steps = g_array_set_size (g_array_new (FALSE, TRUE, sizeof (Step)), 1);
  const Stack stack = { tree, functions, frames, positions, steps };
  CsRow *targets = cs_bulk_new0 (CsRow, tree->n_rows);

  for (CsRow row = 1; row < tree->n_rows; row++)
    targets[row] = enter (&stack, row);
  return targets;
}

/* The folded tree before it is put in pre-order. A node goes by the number of its first row. */
typedef struct
{
  CsContext *contexts; /* by node; the parent is a node too */
  CsRow *nodes;        /* by row */
  GArray *order;       /* of CsRow: the nodes, each after its parent */
  GHashTable *known;   /* of CsContext: the nodes that a moved row may merge with */
} Draft;

static guint
hash_node (gconstpointer context)
{
  return cs_context_hash (context) + ((const CsContext *) context)->parent * 2246822519U;
}

static gboolean
nodes_equal (gconstpointer a, gconstpointer b)
{
  return ((const CsContext *) a)->parent == ((const CsContext *) b)->parent
         && cs_context_equal (a, b);
}

/* These come first, so that they keep their ids whatever merges with them. */
static void
add_unmoved_rows (const Draft *self, const CsTree *tree, const CsRow *targets)
{
  g_autofree guint8 *may_receive = g_new0 (guint8, tree->n_rows);

  for (CsRow row = 1; row < tree->n_rows; row++)
    may_receive[targets[row]] = targets[row] != CS_ROOT_ROW;

  for (CsRow row = 0; row < tree->n_rows;)
    if (targets[row] != CS_ROOT_ROW)
      row = tree->end[row];
    else
      {
        self->contexts[row] = cs_tree_get_context (tree, row);
        self->nodes[row] = row;
        g_array_append_val (self->order, row);
        if (row != CS_ROOT_ROW && may_receive[tree->parent[row]])
          {
            may_receive[row] = TRUE;
            if (!g_hash_table_contains (self->known, &self->contexts[row]))
              g_hash_table_add (self->known, &self->contexts[row]);
          }
        row++;
      }
}

static CsRow
merge_row (const Draft *self, const CsTree *tree, const CsProcedureId *functions, CsRow row)
{
  CsContext context = cs_tree_get_context (tree, row);
  const CsProcedureId host = self->contexts[self->nodes[context.parent]].procedure;
  const CsContext *alike;

  /* The loops and lines of an inlined copy become those of the frame that it has merged into. */
  context.parent = self->nodes[context.parent];
  if (cs_kind_is_statement (context.kind) && functions[context.procedure] == functions[host])
    context.procedure = host;

  alike = g_hash_table_lookup (self->known, &context);
  if (alike != NULL)
    return alike - self->contexts;

  self->contexts[row] = context;
  g_hash_table_add (self->known, &self->contexts[row]);
  g_array_append_val (self->order, row);
  return row;
}

static void
build_tree (CsRecursionFold *self, const Draft *draft)
{
  const CsTree *old = self->old_tree;
  const CsRow *order = &g_array_index (draft->order, CsRow, 0);
  const guint32 n_nodes = draft->order->len;
  g_autofree guint32 *n_below = cs_bulk_new0 (guint32, old->n_rows);
  g_autofree guint32 *n_placed = cs_bulk_new0 (guint32, old->n_rows);

  self->new_rows = cs_bulk_new0 (CsRow, old->n_rows);
  self->old_rows = g_new0 (CsRow, n_nodes);
  for (guint32 i = n_nodes - 1; i > 0; i--)
    n_below[draft->contexts[order[i]].parent] += n_below[order[i]] + 1;
  for (guint32 i = 1; i < n_nodes; i++)
    {
      const CsRow parent = draft->contexts[order[i]].parent;

      self->new_rows[order[i]] = self->new_rows[parent] + 1 + n_placed[parent];
      self->old_rows[self->new_rows[order[i]]] = order[i];
      n_placed[parent] += n_below[order[i]] + 1;
    }
  for (CsRow row = 1; row < old->n_rows; row++)
    self->new_rows[row] = self->new_rows[draft->nodes[row]];

  /* Only the root of the copy stays. A new tree would write to the symbols, which are shared. */
  self->tree = cs_tree_copy (old);
  self->tree->n_rows = 1;
  for (CsRow row = 1; row < n_nodes; row++)
    {
      CsContext context = draft->contexts[self->old_rows[row]];

      context.parent = self->new_rows[context.parent];
      cs_tree_append (self->tree, &context);
    }
  cs_tree_finish (self->tree);
}

static void
fold (CsRecursionFold *self, const CsProcedureId *functions, const CsRow *targets)
{
  const CsTree *tree = self->old_tree;
  g_autofree CsContext *contexts = cs_bulk_new0 (CsContext, tree->n_rows);
  g_autofree CsRow *nodes = cs_bulk_new0 (CsRow, tree->n_rows);
  g_autoptr (GArray) order = g_array_new (FALSE, FALSE, sizeof (CsRow));
  g_autoptr (GHashTable) known = g_hash_table_new (hash_node, nodes_equal);
  const Draft draft = { contexts, nodes, order, known };

  add_unmoved_rows (&draft, tree, targets);
  for (CsRow row = 1; row < tree->n_rows; row++)
    if (self->is_folded[row])
      nodes[row] = nodes[targets[row]];
    else if (nodes[row] != row)
      nodes[row] = merge_row (&draft, tree, functions, row);
  build_tree (self, &draft);
}

CsRecursionFold *
cs_recursion_fold_new (CsTree *tree)
{
  g_autofree CsProcedureId *functions = cs_identify_functions (tree);
  g_autofree CsRow *targets = find_targets (tree, functions);
  CsRecursionFold *self = g_atomic_rc_box_new0 (CsRecursionFold);

  self->old_tree = cs_tree_ref (tree);
  self->is_folded = g_new0 (guint8, tree->n_rows);
  for (CsRow row = 0; row < tree->n_rows; row++)
    {
      self->is_folded[row] = targets[row] != CS_ROOT_ROW;
      self->n_folded += self->is_folded[row];
    }

  if (self->n_folded > 0)
    fold (self, functions, targets);
  else
    g_clear_pointer (&self, cs_recursion_fold_unref);
  return self;
}

CsRecursionFold *
cs_recursion_fold_ref (CsRecursionFold *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_fold (gpointer data)
{
  CsRecursionFold *self = data;

  cs_tree_unref (self->old_tree);
  g_clear_pointer (&self->tree, cs_tree_unref);
  g_free (self->new_rows);
  g_free (self->old_rows);
  g_free (self->is_folded);
}

void
cs_recursion_fold_unref (CsRecursionFold *self)
{
  g_atomic_rc_box_release_full (self, clear_fold);
}
