#include "analysis/search/cs-search.h"

#include "analysis/search/cs-name-matcher.h"
#include "analysis/spread/cs-view-spread.h"

/* A first pass marks the matches and the paths to them. The second follows only those paths, and
 * sorts only where they fork. */

typedef struct
{
  const CsView *view;
  const CsSearch *search;
  CsProgress *progress;
  GArray *marks; /* of guint8, by row */
} Searcher;

static CsFound
get_mark (const Searcher *self, CsRow row)
{
  return row < self->marks->len ? g_array_index (self->marks, guint8, row) : 0;
}

static void
set_mark (Searcher *self, CsRow row, CsFound mark)
{
  if (row >= self->marks->len)
    g_array_set_size (self->marks, row + 1);
  g_array_index (self->marks, guint8, row) |= mark;
}

static void
mark_path (Searcher *self, CsRow row)
{
  for (; row != CS_NO_ROW && !(get_mark (self, row) & CS_FOUND_BELOW);
       row = cs_view_get_parent (self->view, row))
    set_mark (self, row, CS_FOUND_BELOW);
}

static CsRow
pop (GArray *rows)
{
  const CsRow row = g_array_index (rows, CsRow, rows->len - 1);

  g_array_set_size (rows, rows->len - 1);
  return row;
}

static gboolean
mark_matches (Searcher *self, GError **error)
{
  const gboolean is_shallow = cs_view_get_query (self->view)->kind == CS_VIEW_BOTTOM_UP;
  g_autoptr (CsNameMatcher) matcher = cs_name_matcher_new (self->search->text, error);
  g_autoptr (GArray) pending = g_array_new (FALSE, FALSE, sizeof (CsRow));

  if (matcher == NULL)
    return FALSE;

  g_array_append_vals (pending, &self->search->top, 1);
  while (pending->len > 0)
    {
      const CsRow row = pop (pending);
      const CsScope scope = cs_view_get_scope (self->view, row);

      if (!cs_progress_update (self->progress, 0, 1, error))
        return FALSE;

      if (row != CS_ROOT_ROW && cs_name_matcher_matches (matcher, &scope))
        {
          mark_path (self, cs_view_get_parent (self->view, row));
          set_mark (self, row, CS_FOUND_HERE);
        }

      if ((!is_shallow || row == self->search->top) && cs_view_has_children (self->view, row))
        {
          g_autoptr (GArray) children = cs_view_list_children (self->view, row);

          g_array_append_vals (pending, children->data, children->len);
        }
    }
  return TRUE;
}

/* A figure of spread orders only the rows that it has been worked out for. */
static gboolean
prepare_order (const Searcher *self, GError **error)
{
  const CsMetric *metric = self->search->order.metric;
  g_autoptr (GArray) rows = g_array_new (FALSE, FALSE, sizeof (CsRow));

  if (metric == NULL || !cs_view_reads_figures (self->view, metric))
    return TRUE;

  for (CsRow row = 0; row < self->marks->len; row++)
    if (get_mark (self, row) != 0)
      g_array_append_val (rows, row);
  return cs_view_prepare_rows (self->view, rows, self->progress, error);
}

static void
push_marked (const Searcher *self, const GArray *rows, GArray *pending)
{
  for (guint i = rows->len; i-- > 0;)
    if (get_mark (self, g_array_index (rows, CsRow, i)) != 0)
      g_array_append_val (pending, g_array_index (rows, CsRow, i));
}

static void
push_marked_children (const Searcher *self, CsRow row, GArray *pending)
{
  g_autoptr (GArray) children = cs_view_list_children (self->view, row);
  g_autoptr (GArray) sorted = NULL;
  const guint height = pending->len;

  push_marked (self, children, pending);
  if (pending->len - height < 2)
    return;

  sorted = cs_view_list_sorted_children (self->view, row, &self->search->order);
  g_array_set_size (pending, height);
  push_marked (self, sorted, pending);
}

static gboolean
list_matches (const Searcher *self, CsMatches *matches, GError **error)
{
  const gboolean is_shallow = cs_view_get_query (self->view)->kind == CS_VIEW_BOTTOM_UP;
  g_autoptr (GArray) pending = g_array_new (FALSE, FALSE, sizeof (CsRow));
  CsRow origin = self->search->origin;

  /* Callers lie below the rows that are searched, so an origin among them follows its procedure. */
  while (is_shallow && origin != CS_NO_ROW && origin != self->search->top
         && cs_view_get_parent (self->view, origin) != self->search->top)
    origin = cs_view_get_parent (self->view, origin);

  g_array_append_vals (pending, &self->search->top, 1);
  while (pending->len > 0)
    {
      const CsRow row = pop (pending);
      const gboolean is_match = (get_mark (self, row) & CS_FOUND_HERE) != 0;

      if (!cs_progress_update (self->progress, 0, 1, error))
        return FALSE;

      if (is_match)
        g_array_append_val (matches->rows, row);
      if (row == origin)
        {
          matches->is_at_match = is_match && row == self->search->origin;
          matches->n_before = matches->rows->len - (matches->is_at_match ? 1 : 0);
        }
      if ((!is_shallow || row == self->search->top) && cs_view_has_children (self->view, row))
        push_marked_children (self, row, pending);
    }
  return TRUE;
}

CsMatches *
cs_view_search (const CsView *view, const CsSearch *search, CsProgress *progress, GError **error)
{
  g_autoptr (GArray) marks = g_array_new (FALSE, TRUE, sizeof (guint8));
  g_autoptr (CsMatches) matches = g_new0 (CsMatches, 1);
  Searcher searcher = { view, search, progress, marks };

  matches->rows = g_array_new (FALSE, FALSE, sizeof (CsRow));
  if (!mark_matches (&searcher, error))
    return NULL;

  matches->found = g_array_copy (marks);
  mark_path (&searcher, search->origin);
  if (!prepare_order (&searcher, error) || !list_matches (&searcher, matches, error))
    return NULL;
  return g_steal_pointer (&matches);
}

void
cs_matches_free (CsMatches *self)
{
  g_clear_pointer (&self->found, g_array_unref);
  g_array_unref (self->rows);
  g_free (self);
}

gboolean
cs_matches_move_to (CsMatches *self, CsRow row)
{
  self->is_at_match = FALSE;
  for (guint i = 0; i < self->rows->len && !self->is_at_match; i++)
    if (g_array_index (self->rows, CsRow, i) == row)
      {
        self->n_before = i;
        self->is_at_match = TRUE;
      }
  return self->is_at_match;
}

CsRow
cs_matches_step (CsMatches *self, CsSearchStep step)
{
  const guint count = self->rows->len;

  if (count == 0)
    return CS_NO_ROW;

  if (step == CS_SEARCH_PREVIOUS)
    self->n_before += count - 1;
  else if (step == CS_SEARCH_NEXT && self->is_at_match)
    self->n_before++;
  self->n_before %= count;
  self->is_at_match = TRUE;
  return g_array_index (self->rows, CsRow, self->n_before);
}
