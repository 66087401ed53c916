#include "views/oracle.h"

#include <string.h>

typedef struct
{
  const CsSketchContext *stored;
  char *name;
  guint parent; /* once calls have moved beside their lines; if it has merged, the row it joined */
  guint frame;  /* that it is or lies in, hidden or not */
  gboolean is_shown;
  gboolean hides_below;
  gboolean is_moved; /* it is or lay below a recursive call that is folded */
} Context;

struct _Oracle
{
  const Scenario *scenario;
  guint n_contexts;
  Context *contexts;
};

static CsKind
get_kind (const Oracle *self, guint context)
{
  return self->contexts[context].stored->kind;
}

static char *
dup_name (const CsSketchContext *stored)
{
  if (stored->kind == CS_KIND_ROOT)
    return g_strdup ("Total");
  if (stored->kind == CS_KIND_ENTRY)
    return g_strdup (g_str_equal (stored->name, "main") ? "<program root>" : "<thread root>");
  if (stored->kind == CS_KIND_INSTRUCTION)
    return g_strdup_printf ("%s@%s", strrchr (stored->module, '/') + 1, stored->name);
  if (cs_kind_is_statement (stored->kind))
    return g_strdup_printf ("%s%s: %u", stored->kind == CS_KIND_LOOP ? "loop at " : "",
                            stored->file, stored->line);
  return g_strdup (stored->name);
}

static gboolean
is_within (const Oracle *self, guint context, guint ancestor)
{
  while (context != ancestor && context != 0)
    context = self->contexts[context].parent;
  return context == ancestor;
}

static double
get_point_cost (const Oracle *self, guint context, guint metric, guint thread)
{
  return cs_sketch_get_cost (self->scenario->sketch, context, CS_SKETCH_POINT, metric, thread);
}

static gboolean
is_empty_line (const Oracle *self, guint line)
{
  for (guint context = line; context < self->n_contexts; context++)
    for (guint metric = 0; metric < self->scenario->sketch->metrics->len; metric++)
      if (is_within (self, context, line)
          && get_point_cost (self, context, metric, CS_SKETCH_ALL_THREADS) != 0)
        return FALSE;
  return get_kind (self, line) == CS_KIND_LINE;
}

static gboolean
is_frame (const Oracle *self, guint context)
{
  return cs_kind_is_frame (get_kind (self, context));
}

/* In these profiles, a name tells the function. */
static gboolean
is_same_function (const Oracle *self, guint a, guint b)
{
  return is_frame (self, a) && is_frame (self, b)
         && g_str_equal (self->contexts[a].name, self->contexts[b].name);
}

/* The program is the module of main. */
static gboolean
is_own_code (const Oracle *self, guint context)
{
  const Context *frame = &self->contexts[self->contexts[context].frame];

  for (guint i = 0; i < self->n_contexts && cs_kind_is_frame (frame->stored->kind); i++)
    if (is_frame (self, i) && g_str_equal (self->contexts[i].name, "main"))
      return g_str_equal (self->contexts[i].stored->module, frame->stored->module);
  return FALSE;
}

static guint
find_foreign_hiding (const Oracle *self, guint context)
{
  if (is_own_code (self, context) || get_kind (self, context) == CS_KIND_ENTRY)
    return 0;
  for (guint below = context; below < self->n_contexts; below++)
    if (is_within (self, below, context) && is_own_code (self, below))
      return CS_HIDE_SELF;
  return is_own_code (self, self->contexts[context].parent) ? CS_HIDE_BELOW : CS_HIDE_SELF;
}

/* A CsHiding, or 0. */
static guint
find_hiding (const Oracle *self, guint context)
{
  const Scenario *scenario = self->scenario;
  const guint frame = self->contexts[context].frame;
  const CsSketchContext *stored = self->contexts[frame].stored;
  guint hiding = scenario->keeps_own_code ? find_foreign_hiding (self, context) : 0;

  for (CsHiding kind = CS_HIDE_SELF; kind < N_HIDINGS; kind++)
    if (scenario->hidden[kind] != NULL
        && g_pattern_match_simple (scenario->hidden[kind], self->contexts[context].name))
      hiding |= kind;
  if (!is_frame (self, frame))
    return hiding;

  if (context != frame && scenario->is_frames_only)
    hiding |= CS_HIDE_SELF;
  if (context == frame && scenario->hidden_modules != NULL
      && (g_pattern_match_simple (scenario->hidden_modules, stored->module)
          || g_pattern_match_simple (scenario->hidden_modules, strrchr (stored->module, '/') + 1)))
    hiding |= CS_HIDE_SELF;
  if (g_strcmp0 (scenario->hidden_library, stored->module) == 0)
    hiding |= CS_HIDE_SELF;
  if (scenario->function != NULL && g_str_equal (scenario->function->name, stored->name))
    hiding |= scenario->function_hiding;
  return hiding;
}

static void
hide (const Oracle *self, guint position)
{
  Context *context = &self->contexts[position];
  const gboolean is_row = !is_empty_line (self, position);
  const gboolean is_cut_off = self->contexts[context->parent].hides_below;
  const guint hiding = find_hiding (self, position);

  context->hides_below = is_cut_off || (is_row && (hiding & CS_HIDE_BELOW));
  context->is_shown = is_row && !is_cut_off && !(hiding & CS_HIDE_SELF);
}

static guint
find_shown_parent (const Oracle *self, guint context)
{
  do
    context = self->contexts[context].parent;
  while (!self->contexts[context].is_shown);
  return context;
}

/* The procedure that @context is or lies in, and the place of @place if that is a statement. */
static char *
dup_key (const Oracle *self, guint context, guint place)
{
  const Context *frame = &self->contexts[self->contexts[context].frame];

  return g_strdup_printf ("%d %d %s %s", get_kind (self, context), frame->stored->kind, frame->name,
                          cs_kind_is_statement (get_kind (self, place)) ? self->contexts[place].name
                                                                        : "");
}

static guint
find_call_site (const Oracle *self, guint frame)
{
  const guint parent = self->contexts[frame].stored->parent;

  return get_kind (self, parent) == CS_KIND_LINE ? parent : 0;
}

/* What tells @context from its siblings, but for its id. */
static char *
dup_sibling_key (const Oracle *self, guint context)
{
  return dup_key (self, context,
                  is_frame (self, context) ? find_call_site (self, context) : context);
}

/* The frame above @context that is of its function, or 0. */
static guint
find_enclosing_call (const Oracle *self, guint context)
{
  guint above = context;

  do
    above = find_shown_parent (self, above);
  while (above != 0 && !is_same_function (self, above, context));
  return above;
}

/* The row alike that a moved @context finds where it arrives, or 0. Unmoved rows come first.
 * The tree has a line's instructions before its calls, so with other seeds another id may survive.
 */
static guint
find_duplicate (const Oracle *self, guint context)
{
  g_autofree char *key = dup_sibling_key (self, context);

  for (guint i = 1; i < self->n_contexts + context; i++)
    {
      const guint other = i % self->n_contexts;
      g_autofree char *other_key = NULL;

      if (other == 0 || !self->contexts[other].is_shown
          || self->contexts[other].is_moved != (i > self->n_contexts)
          || find_shown_parent (self, other) != find_shown_parent (self, context))
        continue;
      other_key = dup_sibling_key (self, other);
      if (g_str_equal (key, other_key))
        return other;
    }
  return 0;
}

/* A context that merges becomes a hidden child of the row that it joins, which so gets its cost and
 * its children. */
static void
fold_recursion (const Oracle *self)
{
  for (guint i = 1; i < self->n_contexts; i++)
    self->contexts[i].is_moved = self->contexts[self->contexts[i].parent].is_moved
                                 || (self->contexts[i].is_shown && find_enclosing_call (self, i));

  for (guint i = 1; i < self->n_contexts; i++)
    if (self->contexts[i].is_moved && self->contexts[i].is_shown)
      {
        Context *context = &self->contexts[i];
        const guint host = self->contexts[find_shown_parent (self, i)].frame;
        guint joined = find_enclosing_call (self, i);

        if (context->frame != i && is_same_function (self, context->frame, host))
          context->frame = host;
        if (joined != 0 || (joined = find_duplicate (self, i)) != 0)
          {
            context->parent = joined;
            context->is_shown = FALSE;
          }
      }
}

Oracle *
oracle_new (const Scenario *scenario)
{
  const guint n_contexts = scenario->sketch->contexts->len;
  Oracle *self = g_new (Oracle, 1);

  *self = (Oracle){ scenario, n_contexts, g_new0 (Context, n_contexts) };
  for (guint i = 0; i < n_contexts; i++)
    {
      const CsSketchContext *stored = cs_sketch_get_context (scenario->sketch, i);
      const CsSketchContext *parent = cs_sketch_get_context (scenario->sketch, stored->parent);
      const gboolean moves = parent->kind == CS_KIND_LINE && stored->kind != CS_KIND_INSTRUCTION;
      const guint frame =
        cs_kind_is_statement (stored->kind) ? self->contexts[stored->parent].frame : i;

      self->contexts[i] = (Context){ stored, dup_name (stored),
                                     moves ? parent->parent : stored->parent, frame, TRUE };
    }
  for (guint i = 1; i < n_contexts; i++)
    hide (self, i);
  if (scenario->folds_recursion)
    fold_recursion (self);
  return self;
}

void
oracle_free (Oracle *self)
{
  for (guint i = 0; i < self->n_contexts; i++)
    g_free (self->contexts[i].name);
  g_free (self->contexts);
  g_free (self);
}

/* For a @context within @row. A loop's or line's own cost stops at the next of its kind. */
static gboolean
is_own (const Oracle *self, guint context, guint row)
{
  for (; context != row && row != 0; context = self->contexts[context].parent)
    if (self->contexts[context].is_shown
        && (is_frame (self, context) || get_kind (self, context) == get_kind (self, row)))
      return FALSE;
  return TRUE;
}

double
oracle_get_other_cost (const Oracle *self, guint metric, guint thread)
{
  double sum = 0;

  for (guint context = 0; context < self->n_contexts; context++)
    {
      guint frame = context;

      while (frame != 0 && !(self->contexts[frame].is_shown && is_frame (self, frame)))
        frame = self->contexts[frame].parent;
      sum += frame == 0 ? get_point_cost (self, context, metric, thread) : 0;
    }
  return sum;
}

double
oracle_get_cost (const Oracle *self,
                 const GArray *contexts,
                 CsCost cost,
                 guint metric,
                 guint thread)
{
  double sum = 0;

  for (guint context = 0; context < self->n_contexts; context++)
    for (guint i = 0; i < contexts->len; i++)
      {
        const guint member = g_array_index (contexts, guint, i);

        if (is_within (self, context, member)
            && (cost == CS_COST_INCLUSIVE || is_own (self, context, member)))
          {
            sum += get_point_cost (self, context, metric, thread);
            if (cost == CS_COST_INCLUSIVE)
              break;
          }
      }
  return sum;
}

static void
free_row (gpointer data)
{
  OracleRow *row = data;

  g_free (row->name);
  g_array_unref (row->contexts);
  g_free (row);
}

/* The child of @parent that has @key, which it takes. */
static OracleRow *
enter (GHashTable *rows, const OracleRow *parent, char *key, const char *name)
{
  char *path = g_strdup_printf ("%p %s", (gconstpointer) parent, key);
  OracleRow *row = g_hash_table_lookup (rows, path);

  g_free (key);
  if (row != NULL)
    {
      g_free (path);
      return row;
    }

  row = g_new (OracleRow, 1);
  *row = (OracleRow){ parent != NULL ? parent->depth + 1 : 0, g_strdup (name),
                      g_array_new (FALSE, FALSE, sizeof (guint)),
                      parent != NULL ? parent->contexts : NULL };
  g_hash_table_insert (rows, path, row);
  return row;
}

static OracleRow *
feed (OracleRow *row, guint context)
{
  g_array_sort (g_array_append_val (row->contexts, context), cs_row_compare);
  return row;
}

static void
add_callers (const Oracle *self, GHashTable *rows, const OracleRow *root, guint frame)
{
  const OracleRow *row =
    feed (enter (rows, root, dup_key (self, frame, 0), self->contexts[frame].name), frame);

  for (guint callee = frame, caller; is_frame (self, callee); callee = caller)
    {
      caller = find_shown_parent (self, callee);
      while (cs_kind_is_statement (get_kind (self, caller)))
        caller = find_shown_parent (self, caller);
      row = feed (enter (rows, row, dup_key (self, caller, find_call_site (self, callee)),
                         self->contexts[caller].name),
                  frame);
    }
}

/* Gives the row that holds what lies in @context, if any. @above is that of its parent. */
static OracleRow *
add_flat (const Oracle *self, GHashTable *rows, OracleRow *root, OracleRow *above, guint context)
{
  const CsSketchContext *stored = self->contexts[context].stored;
  const char *name = self->contexts[context].name;
  const char *file = *stored->file != '\0' ? stored->file : "<unknown file>";
  OracleRow *row = NULL;

  if (above != NULL)
    row = feed (enter (rows, above, dup_sibling_key (self, context), name), context);
  if (!is_frame (self, context))
    return row;

  row = feed (enter (rows, root, g_strdup (stored->module), stored->module), context);
  row = feed (enter (rows, row, g_strdup (file), file), context);
  return feed (enter (rows, row, dup_key (self, context, 0), name), context);
}

GHashTable *
oracle_list_rows (const Oracle *self, CsViewKind kind)
{
  GHashTable *rows = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_row);
  OracleRow *root = feed (enter (rows, NULL, g_strdup (""), self->contexts[0].name), 0);
  g_autofree OracleRow **homes = g_new0 (OracleRow *, self->n_contexts);

  homes[0] = kind == CS_VIEW_TOP_DOWN ? root : NULL;

  /* Moved contexts get their turn last, since they may have moved below a later one. */
  for (guint turn = 1; turn < 2 * self->n_contexts; turn++)
    {
      const guint i = turn % self->n_contexts;
      OracleRow *above = homes[find_shown_parent (self, i)];

      if (i == 0 || !self->contexts[i].is_shown || self->contexts[i].is_moved != (turn > i))
        continue;
      if (kind == CS_VIEW_TOP_DOWN)
        homes[i] = feed (enter (rows, above, g_strdup_printf ("%u", i), self->contexts[i].name), i);
      else if (kind == CS_VIEW_FLAT)
        homes[i] = add_flat (self, rows, root, above, i);
      else if (is_frame (self, i))
        add_callers (self, rows, root, i);
    }
  return rows;
}

static void
add_call (GHashTable *calls, const char *relation, const char *name, double cost)
{
  char *key = g_strconcat (relation, " ", name, NULL);
  const double *before = g_hash_table_lookup (calls, key);

  cost += before != NULL ? *before : 0;
  g_hash_table_replace (calls, key, g_memdup2 (&cost, sizeof cost));
}

/* Shares out @cost by the stack of @context, which it reads from the inside. */
static void
add_stack (const Oracle *self, GHashTable *calls, const char *glob, guint context, double cost)
{
  g_autoptr (GPtrArray) stack = g_ptr_array_new ();
  guint innermost = G_MAXUINT;
  guint outermost = 0;

  for (; context != 0; context = self->contexts[context].parent)
    if (self->contexts[context].is_shown && !cs_kind_is_statement (get_kind (self, context)))
      g_ptr_array_add (stack, self->contexts[context].name);
  g_ptr_array_add (stack, self->contexts[0].name);

  for (guint i = 0; i < stack->len; i++)
    if (g_pattern_match_simple (glob, stack->pdata[i]))
      {
        innermost = MIN (innermost, i);
        outermost = i;
      }
  if (innermost == G_MAXUINT)
    return;

  if (outermost + 1 < stack->len)
    add_call (calls, "caller", stack->pdata[outermost + 1], cost);
  if (innermost > 0)
    add_call (calls, "callee", stack->pdata[innermost - 1], cost);
  else
    add_call (calls, "self", stack->pdata[0], cost);
}

GHashTable *
oracle_list_calls (const Oracle *self, const char *glob, guint metric)
{
  const GArray *chosen = self->scenario->threads;
  const guint n_threads = chosen != NULL ? chosen->len : self->scenario->sketch->threads->len;
  GHashTable *calls = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);

  for (guint context = 0; context < self->n_contexts; context++)
    for (guint i = 0; i < n_threads; i++)
      {
        const guint thread = chosen != NULL ? g_array_index (chosen, guint, i) : i;
        const double cost = get_point_cost (self, context, metric, thread);

        if (cost != 0)
          add_stack (self, calls, glob, context, cost);
      }
  return calls;
}
