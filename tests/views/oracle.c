#include "views/oracle.h"

#include <string.h>

typedef struct
{
  const CsSketchContext *stored;
  char *name;
  guint parent; /* once calls have moved beside their lines */
  gboolean is_shown;
  gboolean hides_below;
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
  while (context > ancestor)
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
matches (const Oracle *self, guint context, CsHiding hiding)
{
  const char *glob = self->scenario->hidden[hiding];

  return glob != NULL && g_pattern_match_simple (glob, self->contexts[context].name);
}

static void
hide (const Oracle *self, guint position)
{
  Context *context = &self->contexts[position];
  const gboolean is_row = !is_empty_line (self, position);
  const gboolean is_cut_off = self->contexts[context->parent].hides_below;
  const gboolean hides_subtree = matches (self, position, CS_HIDE_SUBTREE);

  context->hides_below =
    is_cut_off || (is_row && (hides_subtree || matches (self, position, CS_HIDE_BELOW)));
  context->is_shown =
    is_row && !is_cut_off && !hides_subtree && !matches (self, position, CS_HIDE_SELF)
    && !(self->scenario->is_frames_only && cs_kind_is_statement (context->stored->kind));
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

      self->contexts[i] =
        (Context){ stored, dup_name (stored), moves ? parent->parent : stored->parent, TRUE };
    }
  for (guint i = 1; i < n_contexts; i++)
    hide (self, i);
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

static guint
find_shown_parent (const Oracle *self, guint context)
{
  do
    context = self->contexts[context].parent;
  while (!self->contexts[context].is_shown);
  return context;
}

static guint
find_stored_frame (const Oracle *self, guint context)
{
  while (cs_kind_is_statement (get_kind (self, context)))
    context = self->contexts[context].parent;
  return context;
}

/* For a @context within @row. A loop's or line's own cost stops at the next of its kind. */
static gboolean
is_own (const Oracle *self, guint context, guint row)
{
  for (; context != row && row != 0; context = self->contexts[context].parent)
    if (self->contexts[context].is_shown
        && (cs_kind_is_frame (get_kind (self, context))
            || get_kind (self, context) == get_kind (self, row)))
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

      while (frame != 0
             && !(self->contexts[frame].is_shown && cs_kind_is_frame (get_kind (self, frame))))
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
  g_array_append_val (row->contexts, context);
  return row;
}

/* The procedure that @context is or lies in, and the place of @place if that is a statement. */
static char *
dup_key (const Oracle *self, guint context, guint place)
{
  const Context *frame = &self->contexts[find_stored_frame (self, context)];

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

static void
add_callers (const Oracle *self, GHashTable *rows, const OracleRow *root, guint frame)
{
  const OracleRow *row =
    feed (enter (rows, root, dup_key (self, frame, 0), self->contexts[frame].name), frame);

  for (guint callee = frame, caller; cs_kind_is_frame (get_kind (self, callee)); callee = caller)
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
  const gboolean is_frame = cs_kind_is_frame (stored->kind);
  OracleRow *row = NULL;

  if (above != NULL)
    {
      const guint place = is_frame ? find_call_site (self, context) : context;

      row = feed (enter (rows, above, dup_key (self, context, place), name), context);
    }
  if (!is_frame)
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
  for (guint i = 1; i < self->n_contexts; i++)
    {
      OracleRow *above = homes[find_shown_parent (self, i)];

      if (!self->contexts[i].is_shown)
        continue;
      if (kind == CS_VIEW_TOP_DOWN)
        homes[i] = feed (enter (rows, above, g_strdup_printf ("%u", i), self->contexts[i].name), i);
      else if (kind == CS_VIEW_FLAT)
        homes[i] = add_flat (self, rows, root, above, i);
      else if (cs_kind_is_frame (get_kind (self, i)))
        add_callers (self, rows, root, i);
    }
  return rows;
}
