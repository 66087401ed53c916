#include "analysis/compare/cs-matching.h"

#include <glib/gi18n.h>

#include "analysis/compare/cs-matched-symbols.h"
#include "model/cs-compare.h"

#define ROWS_PER_UPDATE 65536

/* Siblings with equal identities are told apart by line, which counts from the start of the
 * enclosing function so that it survives edits elsewhere in the file. */
typedef struct
{
  guint64 identity;
  gint64 line;
  guint32 stored_line; /* overloads share an identity, and their lines must stay apart */
  CsRow row;
} Sibling;

typedef struct
{
  CsRow parent;
  CsRow rows[CS_N_SIDES];
} Pair;

typedef struct
{
  CsMatching *matching;
  const CsTree *trees[CS_N_SIDES];
  CsMatchedSymbols names;
  GArray *siblings[CS_N_SIDES];
  CsRow *next_duplicates[CS_N_SIDES]; /* by row of that run; CS_NO_ROW after the last */
  GArray *pending;                    /* of Pair */
} Matcher;

static void
matcher_clear (Matcher *self)
{
  for (CsSide side = 0; side < CS_N_SIDES; side++)
    {
      g_array_unref (self->siblings[side]);
      g_free (self->next_duplicates[side]);
    }
  cs_matched_symbols_clear (&self->names);
  g_array_unref (self->pending);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Matcher, matcher_clear)

/* The line on which the function around @row starts, if the row's own line is in the same file. */
static guint32
get_origin (const CsTree *tree, CsRow row)
{
  const CsProcedure *around =
    cs_symbols_get_procedure (tree->symbols, tree->procedure[tree->parent[row]]);

  return around->file == tree->file[row] && tree->line[row] != 0 ? around->line : 0;
}

static int
compare_siblings (gconstpointer first, gconstpointer second)
{
  const Sibling *a = first;
  const Sibling *b = second;

  if (a->identity != b->identity)
    return CS_COMPARE (a->identity, b->identity);
  if (a->line != b->line)
    return CS_COMPARE (a->line, b->line);
  return a->stored_line != b->stored_line ? CS_COMPARE (a->stored_line, b->stored_line)
                                          : CS_COMPARE (a->row, b->row);
}

static gboolean
knows_start (const CsTree *tree, CsRow row)
{
  return row == CS_NO_ROW
         || cs_symbols_get_procedure (tree->symbols, tree->procedure[row])->line != 0;
}

/* Keeps the first of each run of duplicates in a sorted array, and chains the others to it. */
static void
join_duplicates (GArray *siblings, CsRow *next_duplicates)
{
  Sibling previous = { .row = CS_NO_ROW };
  guint n_kept = 0;

  for (guint i = 0; i < siblings->len; i++)
    {
      const Sibling sibling = g_array_index (siblings, Sibling, i);

      next_duplicates[sibling.row] = CS_NO_ROW;
      if (i > 0 && sibling.identity == previous.identity && sibling.line == previous.line
          && sibling.stored_line == previous.stored_line)
        next_duplicates[previous.row] = sibling.row;
      else
        g_array_index (siblings, Sibling, n_kept++) = sibling;
      previous = sibling;
    }
  g_array_set_size (siblings, n_kept);
}

static void
list_children (Matcher *self, CsSide side, CsRow row, gboolean is_relative)
{
  const CsTree *tree = self->trees[side];
  GArray *siblings = g_array_set_size (self->siblings[side], 0);
  CsRow *next_duplicates = self->next_duplicates[side];

  for (; row != CS_NO_ROW; row = next_duplicates[row])
    for (CsRow child = row + 1; child < tree->end[row]; child = tree->end[child])
      {
        const gboolean is_statement = cs_kind_is_statement (tree->kind[child]);
        const Sibling sibling = {
          .identity = is_statement ? (guint64) tree->kind[child] << 32
                                       | self->names.files[side][tree->file[child]]
                                   : self->names.procedures[side][tree->procedure[child]],
          .line = (gint64) tree->line[child] - (is_relative ? get_origin (tree, child) : 0),
          .stored_line = tree->line[child],
          .row = child,
        };

        g_array_append_vals (siblings, &sibling, 1);
      }
  g_array_sort (siblings, compare_siblings);
  join_duplicates (siblings, next_duplicates);
}

static void
add_pair (Matcher *self, CsRow parent, CsRow ref, CsRow dev)
{
  g_array_append_vals (self->pending, &(Pair){ parent, { ref, dev } }, 1);
}

static CsRow
take_row (Sibling *sibling)
{
  const CsRow row = sibling->row;

  sibling->row = CS_NO_ROW;
  return row;
}

/* Pairs siblings of one identity. As many calls or loops on both sides go in order, which survives
 * edits within the function. Otherwise equal lines pair first. Lines pair only so, since which of
 * them have samples is chance. */
static void
pair_alike (Matcher *self, CsRow parent, Sibling *ref, guint n_ref, Sibling *dev, guint n_dev)
{
  const gboolean are_lines = n_ref > 0 && ref->identity >> 32 == CS_KIND_LINE;
  guint r = 0;
  guint d = 0;

  while ((are_lines || n_ref != n_dev) && r < n_ref && d < n_dev)
    if (ref[r].line == dev[d].line)
      add_pair (self, parent, take_row (&ref[r++]), take_row (&dev[d++]));
    else if (ref[r].line < dev[d].line)
      r++;
    else
      d++;

  for (r = 0, d = 0; r < n_ref || d < n_dev;)
    if (r < n_ref && ref[r].row == CS_NO_ROW)
      r++;
    else if (d < n_dev && dev[d].row == CS_NO_ROW)
      d++;
    else if (r < n_ref)
      add_pair (self, parent, ref[r++].row, d < n_dev && !are_lines ? dev[d++].row : CS_NO_ROW);
    else
      add_pair (self, parent, CS_NO_ROW, dev[d++].row);
}

static guint
count_alike (const GArray *siblings, guint start, guint64 identity)
{
  guint end = start;

  while (end < siblings->len && g_array_index (siblings, Sibling, end).identity == identity)
    end++;
  return end - start;
}

static guint64
get_identity (const GArray *siblings, guint position)
{
  return position < siblings->len ? g_array_index (siblings, Sibling, position).identity
                                  : G_MAXUINT64;
}

static void
pair_children (Matcher *self, CsRow parent, const CsRow *rows)
{
  const gboolean is_relative = knows_start (self->trees[CS_SIDE_REF], rows[CS_SIDE_REF])
                               && knows_start (self->trees[CS_SIDE_DEV], rows[CS_SIDE_DEV]);
  const GArray *ref = self->siblings[CS_SIDE_REF];
  const GArray *dev = self->siblings[CS_SIDE_DEV];

  for (CsSide side = 0; side < CS_N_SIDES; side++)
    list_children (self, side, rows[side], is_relative);

  for (guint r = 0, d = 0; r < ref->len || d < dev->len;)
    {
      const guint64 identity = MIN (get_identity (ref, r), get_identity (dev, d));
      const guint n_ref = count_alike (ref, r, identity);
      const guint n_dev = count_alike (dev, d, identity);

      pair_alike (self, parent, n_ref > 0 ? &g_array_index (ref, Sibling, r) : NULL, n_ref,
                  n_dev > 0 ? &g_array_index (dev, Sibling, d) : NULL, n_dev);
      r += n_ref;
      d += n_dev;
    }
}

static void
link_rows (const Matcher *self, CsRow row, const CsRow *rows)
{
  CsMatching *matching = self->matching;

  for (CsSide side = 0; side < CS_N_SIDES; side++)
    {
      g_array_append_vals (matching->side_rows[side], &rows[side], 1);
      for (CsRow duplicate = rows[side]; duplicate != CS_NO_ROW;
           duplicate = self->next_duplicates[side][duplicate])
        matching->rows[side][duplicate] = row;
    }
}

/* A row has the place that it has in the reference. That of a new row is moved along with its
 * function, so that the flat view does not merge it with another line. */
static void
add_row (Matcher *self, const Pair *pair)
{
  const gboolean is_new = pair->rows[CS_SIDE_REF] == CS_NO_ROW;
  const CsSide side = is_new ? CS_SIDE_DEV : CS_SIDE_REF;
  const CsRow own = pair->rows[side];
  CsTree *tree = self->matching->tree;
  const guint32 start =
    cs_symbols_get_procedure (self->names.symbols, tree->procedure[pair->parent])->line;
  CsContext context = cs_tree_get_context (self->trees[side], own);
  CsRow row;

  context.parent = pair->parent;
  context.id = tree->n_rows;
  context.procedure = self->names.procedures[side][context.procedure];
  context.file = self->names.files[side][context.file];
  if (is_new && start != 0 && get_origin (self->trees[side], own) != 0)
    context.line = MAX ((gint64) context.line - get_origin (self->trees[side], own) + start, 1);
  if (context.kind == CS_KIND_ENTRY)
    context.kind = cs_symbols_get_procedure (self->names.symbols, context.procedure)->kind;

  row = cs_tree_append (tree, &context);
  link_rows (self, row, pair->rows);
  pair_children (self, row, pair->rows);
}

CsMatching *
cs_matching_new (const CsExperiment *ref_run,
                 const CsExperiment *dev_run,
                 gboolean is_root_only,
                 CsProgress *progress,
                 GError **error)
{
  const CsTree *ref = cs_experiment_get_tree (ref_run);
  const CsTree *dev = cs_experiment_get_tree (dev_run);
  static const CsRow roots[CS_N_SIDES] = { CS_ROOT_ROW, CS_ROOT_ROW };
  g_autoptr (CsMatching) self = g_new0 (CsMatching, 1);
  g_auto (Matcher) matcher = {
    .matching = self,
    .trees = { ref, dev },
    .names = { cs_symbols_new () },
    .pending = g_array_new (FALSE, FALSE, sizeof (Pair)),
  };

  self->tree =
    cs_tree_new (matcher.names.symbols, 0, is_root_only ? 1 : MAX (ref->n_rows, dev->n_rows));
  for (CsSide side = 0; side < CS_N_SIDES; side++)
    {
      const CsTree *tree = matcher.trees[side];

      matcher.siblings[side] = g_array_new (FALSE, FALSE, sizeof (Sibling));
      self->side_rows[side] = g_array_new (FALSE, FALSE, sizeof (CsRow));
      self->rows[side] = g_new0 (CsRow, tree->n_rows);
      matcher.next_duplicates[side] = g_new (CsRow, tree->n_rows);
      matcher.next_duplicates[side][CS_ROOT_ROW] = CS_NO_ROW;
    }

  cs_progress_begin (progress, _ ("Matching the two runs"));
  link_rows (&matcher, CS_ROOT_ROW, roots);
  if (!is_root_only)
    {
      cs_matched_symbols_fill (&matcher.names, ref_run, dev_run);
      pair_children (&matcher, CS_ROOT_ROW, roots);
    }

  while (!is_root_only && matcher.pending->len > 0)
    {
      const Pair pair = g_array_index (matcher.pending, Pair, matcher.pending->len - 1);

      if (self->tree->n_rows % ROWS_PER_UPDATE == 0
          && !cs_progress_update (progress, self->tree->n_rows, (guint64) ref->n_rows + dev->n_rows,
                                  error))
        return NULL;
      g_array_set_size (matcher.pending, matcher.pending->len - 1);
      add_row (&matcher, &pair);
    }

  cs_tree_finish (self->tree);
  return g_steal_pointer (&self);
}

void
cs_matching_free (CsMatching *self)
{
  cs_tree_unref (self->tree);
  for (CsSide side = 0; side < CS_N_SIDES; side++)
    {
      g_array_unref (self->side_rows[side]);
      g_free (self->rows[side]);
    }
  g_free (self);
}
