#include "formats/tau/cs-tau-tree.h"

#define ROUNDING 1e-9

/* The share by which paths may exceed their flat line, as timers that still run make them. */
#define EXCESS 0.01

/* Every timer and sample has a flat line, whose cost its path lines share out again. What they
 * leave was spent with no timer above it. */
typedef struct
{
  const CsTauName *name;
  CsTauLine flat;
  double calls_in_paths;
  double exclusive_in_paths;
  gboolean is_callee;
} Balance;

typedef struct
{
  CsBuilder *builder;
  GHashTable *balances; /* by CsTauName */
  GPtrArray *in_order;
  GArray *costs;
  guint longest;        /* of the paths of timers */
  guint longest_caller; /* of those that call further timers */
  gboolean has_excess;
} Placing;

static void
placing_clear (Placing *self)
{
  g_hash_table_unref (self->balances);
  g_ptr_array_unref (self->in_order);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Placing, placing_clear)

static const CsTauName *
get_last (const GPtrArray *path)
{
  return path->pdata[path->len - 1];
}

static Balance *
get_balance (const Placing *self, const CsTauName *name)
{
  Balance *balance = g_hash_table_lookup (self->balances, name);

  if (balance == NULL)
    {
      balance = g_new0 (Balance, 1);
      balance->name = name;
      g_hash_table_insert (self->balances, (gpointer) name, balance);
      g_ptr_array_add (self->in_order, balance);
    }
  return balance;
}

static void
enter_line (Placing *self, const CsTauLine *line, const GPtrArray *path)
{
  Balance *balance = get_balance (self, get_last (path));

  if (path->len == 1)
    {
      balance->flat.calls += line->calls;
      balance->flat.exclusive += line->exclusive;
      balance->flat.inclusive += line->inclusive;
      return;
    }

  balance->calls_in_paths += line->calls;
  balance->exclusive_in_paths += line->exclusive;
  balance->is_callee = TRUE;
  if (balance->name->kind != CS_TAU_TIMER)
    return;

  self->longest = MAX (self->longest, path->len);
  self->longest_caller = MAX (self->longest_caller, line->callees > 0 ? path->len : 0);
}

static gboolean
is_top_timer (const Balance *self)
{
  return self->name->kind == CS_TAU_TIMER && self->flat.calls > self->calls_in_paths;
}

/* If the calls went deeper than any path, a longest one that begins with a timer which others call
 * too may have lost its start. */
static gboolean
is_whole (const Placing *self, const GPtrArray *path)
{
  const Balance *first = get_balance (self, path->pdata[0]);

  return is_top_timer (first)
         && !(first->is_callee && self->longest_caller == self->longest
              && path->len >= self->longest);
}

static CsNode
add_path (const Placing *self, const CsTauName *const *names, guint length, gboolean starts_at_top)
{
  CsNode node = starts_at_top
                  ? CS_ROOT_ROW
                  : cs_builder_add_function (
                    self->builder, CS_ROOT_ROW,
                    &(CsFunctionInfo){ "<unknown callers>", .role = CS_ROLE_LIBRARY }, FALSE);
  const CsTauName *last = names[length - 1];

  for (guint i = 0; i < length; i++)
    {
      CsContext call = names[i]->call;

      if (i > 0)
        {
          call.file = names[i - 1]->file;
          call.line = names[i - 1]->line;
        }
      node = cs_builder_add_call (self->builder, node, call);
    }
  return last->line > 0 ? cs_builder_add_line (self->builder, node, last->file, last->line) : node;
}

static void
place_path (const Placing *self, const CsTauLine *line, const GPtrArray *path)
{
  const CsTauCost cost = {
    add_path (self, (const CsTauName *const *) path->pdata, path->len, is_whole (self, path)),
    get_last (path)->kind == CS_TAU_SAMPLE, line->calls, line->exclusive, line->inclusive
  };

  g_array_append_val (self->costs, cost);
}

static void
place_rest (Placing *self, const Balance *balance)
{
  const double calls = MAX (balance->flat.calls - balance->calls_in_paths, 0);
  const double rest = balance->flat.exclusive - balance->exclusive_in_paths;
  const gboolean has_rest = !balance->is_callee || rest > ROUNDING * balance->flat.exclusive;
  const gboolean is_top = balance->name->kind == CS_TAU_TIMER && (calls > 0 || !balance->is_callee);

  self->has_excess |= -rest > EXCESS * balance->flat.exclusive + 1;
  if (calls > 0 || (has_rest && rest != 0))
    g_array_append_vals (self->costs,
                         &(CsTauCost){ add_path (self, &balance->name, 1, is_top),
                                       balance->name->kind == CS_TAU_SAMPLE, calls,
                                       has_rest ? rest : 0,
                                       balance->is_callee ? NAN : balance->flat.inclusive },
                         1);
}

GArray *
cs_tau_place_lines (const CsTauFile *file, CsTauNames *names, CsBuilder *builder, CsTauShape *shape)
{
  const CsTauLine *lines = (gconstpointer) file->lines->data;
  g_autofree const GPtrArray **paths = g_new (const GPtrArray *, file->lines->len);
  g_auto (Placing) self = { builder, g_hash_table_new (NULL, NULL),
                            g_ptr_array_new_with_free_func (g_free),
                            g_array_new (FALSE, FALSE, sizeof (CsTauCost)) };

  for (guint i = 0; i < file->lines->len; i++)
    {
      paths[i] = cs_tau_names_split (names, &lines[i]);
      enter_line (&self, &lines[i], paths[i]);
      shape->has_calls |= lines[i].callees > 0;
    }
  for (guint i = 0; i < file->lines->len; i++)
    shape->has_cut_paths |=
      paths[i]->len > 1 && get_last (paths[i])->kind == CS_TAU_TIMER && !is_whole (&self, paths[i]);

  for (guint i = 0; i < self.in_order->len; i++)
    if (((const Balance *) self.in_order->pdata[i])->name->kind != CS_TAU_SAMPLE_CALLER)
      place_rest (&self, self.in_order->pdata[i]);
  for (guint i = 0; i < file->lines->len; i++)
    if (paths[i]->len > 1 && get_last (paths[i])->kind != CS_TAU_SAMPLE_CALLER)
      place_path (&self, &lines[i], paths[i]);

  shape->has_paths |= self.longest > 0;
  shape->has_excess |= self.has_excess;
  return self.costs;
}
