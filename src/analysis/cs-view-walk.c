#include "analysis/cs-view-walk.h"

#include "analysis/cs-hot-path.h"
#include "analysis/spread/cs-view-spread.h"

/* How many rows get their figures of spread at once, where rows are dropped as they are passed. */
#define READ_AHEAD 100000

/* So many levels of callers take no more memory than the tree. */
#define KEPT_DEPTH 2

typedef enum
{
  ENTER, /* the row */
  FOLD,  /* its small children */
  LEAVE, /* it, and drop the rows below */
} Action;

typedef struct
{
  Action action;
  CsRow row;
  guint depth;
  CsFold *fold;
} Step;

struct _CsViewWalk
{
  CsView *view;
  CsWalkOptions options;
  GArray *path_states; /* of CsPathState, by depth */
  GArray *pending;     /* of Step, the next one last */
  CsFold *fold;        /* the one that was given last */
  gboolean is_unsorted;
  GError *error;
};

static gboolean
is_small (const CsViewWalk *self, CsRow row)
{
  const CsWalkOptions *options = &self->options;

  return options->min_share > 0 && options->share_metric != NULL
         && fabs (cs_view_get_share (self->view, row, options->share_metric)) < options->min_share;
}

static void
plan (CsViewWalk *self, Step step)
{
  g_array_append_val (self->pending, step);
}

static void
plan_hot_path (CsViewWalk *self)
{
  g_autoptr (GArray) path =
    cs_view_find_hot_path (self->view, self->options.start, self->options.hot_path_metric,
                           self->options.hot_path_threshold);
  guint length = 1;

  while (length < path->len && length <= self->options.max_depth
         && !is_small (self, g_array_index (path, CsRow, length)))
    length++;
  while (length-- > 0)
    plan (self, (Step){ ENTER, g_array_index (path, CsRow, length), length });
}

/* The children to enter, in no order. The rest go to @small (optional). */
static GArray *
list_children (const CsViewWalk *self, Step parent, GArray *small)
{
  GArray *children = self->options.hot_path_metric == NULL && parent.depth < self->options.max_depth
                       ? cs_view_list_children (self->view, parent.row)
                       : g_array_new (FALSE, FALSE, sizeof (CsRow));
  guint n_kept = 0;

  for (guint i = 0; i < children->len; i++)
    {
      const CsRow child = g_array_index (children, CsRow, i);

      if (!is_small (self, child))
        g_array_index (children, CsRow, n_kept++) = child;
      else if (small != NULL)
        g_array_append_val (small, child);
    }
  return g_array_set_size (children, n_kept);
}

static gboolean
plan_chain (CsViewWalk *self, Step head)
{
  const CsChain chain = self->options.gives_folds && self->options.folds_chains
                          ? cs_view_find_chain (self->view, head.row, NULL, NULL)
                          : (CsChain){ 0 };

  if (chain.length == 0 || is_small (self, chain.end))
    return FALSE;

  plan (self, (Step){ ENTER, chain.end, head.depth + 2 });
  plan (self, (Step){ FOLD, CS_NO_ROW, head.depth + 1,
                      cs_fold_new_for_chain (self->view, head.row, &chain) });
  return TRUE;
}

static void
plan_children (CsViewWalk *self, Step parent)
{
  g_autoptr (GArray) small =
    self->options.gives_folds ? g_array_new (FALSE, FALSE, sizeof (CsRow)) : NULL;
  g_autoptr (GArray) children = list_children (self, parent, small);

  if (self->options.drops_rows && parent.depth > 0)
    plan (self, (Step){ LEAVE, parent.row });
  if (small != NULL && small->len > 0)
    plan (self, (Step){ FOLD, CS_NO_ROW, parent.depth + 1, cs_fold_new (self->view, small) });

  if (!self->is_unsorted)
    cs_view_sort_rows (self->view, children, children->len, &self->options.order);
  for (guint i = children->len; i-- > 0;)
    plan (self, (Step){ ENTER, g_array_index (children, CsRow, i), parent.depth + 1 });
}

static CsViewWalk *
new_without_steps (CsView *view, const CsWalkOptions *options)
{
  CsViewWalk *self = g_new (CsViewWalk, 1);

  *self =
    (CsViewWalk){ g_object_ref (view), *options, g_array_new (FALSE, FALSE, sizeof (CsPathState)),
                  g_array_new (FALSE, FALSE, sizeof (Step)) };
  return self;
}

CsViewWalk *
cs_view_walk_new (CsView *view, const CsWalkOptions *options)
{
  CsViewWalk *self = new_without_steps (view, options);

  self->options.gives_folds &= options->path == NULL && options->condition == NULL;
  self->options.folds_chains &=
    options->min_share > 0 && options->max_depth == G_MAXUINT && options->hot_path_metric == NULL;
  self->options.drops_rows &= cs_view_get_query (view)->kind == CS_VIEW_BOTTOM_UP
                              && options->max_depth > KEPT_DEPTH
                              && options->hot_path_metric == NULL;
  if (options->hot_path_metric != NULL)
    plan_hot_path (self);
  else
    plan (self, (Step){ ENTER, options->start });
  return self;
}

void
cs_view_walk_free (CsViewWalk *self)
{
  for (guint i = 0; i < self->pending->len; i++)
    g_clear_pointer (&g_array_index (self->pending, Step, i).fold, cs_fold_unref);
  g_clear_pointer (&self->fold, cs_fold_unref);
  g_clear_error (&self->error);
  g_object_unref (self->view);
  g_array_unref (self->path_states);
  g_array_unref (self->pending);
  g_free (self);
}

static CsPathState
follow_path (CsViewWalk *self, Step step)
{
  CsPathState state = cs_path_pattern_start (self->options.path);

  if (step.depth > 0)
    {
      const CsScope scope = cs_view_get_scope (self->view, step.row);
      g_autofree char *name = cs_scope_dup_name (&scope);

      state = cs_path_pattern_step (
        self->options.path, g_array_index (self->path_states, CsPathState, step.depth - 1), name);
    }

  g_array_set_size (self->path_states, step.depth);
  g_array_append_val (self->path_states, state);
  return state;
}

static gboolean
meets_condition (const CsViewWalk *self, CsRow row)
{
  return self->options.condition == NULL
         || fabs (cs_view_get_value (self->view, row, self->options.condition)) > 0;
}

static Step
peek (const CsViewWalk *self)
{
  return g_array_index (self->pending, Step, self->pending->len - 1);
}

/* Returns whether the step has something to give. */
static gboolean
take_step (CsViewWalk *self)
{
  const CsPathPattern *path = self->options.path;
  const Step step = peek (self);
  CsPathState state = CS_PATH_DEAD_END;

  g_array_set_size (self->pending, self->pending->len - 1);
  g_clear_pointer (&self->fold, cs_fold_unref);
  self->fold = step.fold;
  if (step.action == LEAVE)
    cs_view_drop_descendants (self->view, step.row);
  if (step.action != ENTER)
    return step.action == FOLD && cs_fold_has_cost (step.fold);

  if (path != NULL && (state = follow_path (self, step)) == CS_PATH_DEAD_END)
    return FALSE;
  if (step.depth < self->options.max_depth && cs_view_has_children (self->view, step.row)
      && !plan_chain (self, step))
    plan_children (self, step);
  return (path == NULL || cs_path_pattern_accepts (path, state))
         && meets_condition (self, step.row);
}

static gboolean
is_ordered_by_figure (const CsViewWalk *self)
{
  const CsMetric *metric = self->options.order.metric;

  return metric != NULL && cs_view_reads_figures (self->view, metric);
}

/* A walk that takes the same steps from here on, but changes nothing and reads no figure. Where a
 * figure decides the order, it gives all rows, since those passed over are sorted too. */
static CsViewWalk *
new_lookahead (const CsViewWalk *self)
{
  CsViewWalk *lookahead = new_without_steps (self->view, &self->options);

  /* Unless rows are dropped, it goes to the end, in whichever order. */
  lookahead->is_unsorted = !self->options.drops_rows;
  lookahead->options.gives_folds = lookahead->options.drops_rows = FALSE;
  if (is_ordered_by_figure (self))
    {
      lookahead->options.order.metric = cs_metric_get_info (self->options.order.metric)->spread_of;
      lookahead->options.path = NULL;
      lookahead->options.condition = NULL;
    }

  g_array_append_vals (lookahead->path_states, self->path_states->data, self->path_states->len);
  for (guint i = 0; i < self->pending->len; i++)
    if (g_array_index (self->pending, Step, i).action == ENTER)
      plan (lookahead, g_array_index (self->pending, Step, i));
  return lookahead;
}

/* Works out the figures of @row (optional) and of the rows to come, since many rows cost little
 * more than one. */
static gboolean
read_ahead (const CsViewWalk *self, CsRow row, CsProgress *progress, GError **error)
{
  g_autoptr (GArray) rows = g_array_new (FALSE, FALSE, sizeof (CsRow));
  g_autoptr (CsViewWalk) lookahead = new_lookahead (self);

  g_array_append_vals (rows, &row, row != CS_NO_ROW);
  for (guint i = 0; lookahead->pending->len > 0 && (i < READ_AHEAD || !self->options.drops_rows);
       i++)
    {
      const CsRow next = peek (lookahead).row;

      if (take_step (lookahead))
        g_array_append_val (rows, next);
    }
  for (guint i = 0; is_ordered_by_figure (self) && i < lookahead->pending->len; i++)
    g_array_append_val (rows, g_array_index (lookahead->pending, Step, i).row);
  return cs_view_prepare_rows (self->view, rows, progress, error);
}

static gboolean
can_sort_children (const CsViewWalk *self, Step step)
{
  g_autoptr (GArray) children =
    step.action == ENTER && is_ordered_by_figure (self) ? list_children (self, step, NULL) : NULL;

  for (guint i = 0; children != NULL && i < children->len; i++)
    if (!cs_view_is_row_ready (self->view, g_array_index (children, CsRow, i)))
      return FALSE;
  return TRUE;
}

gboolean
cs_view_walk_next (CsViewWalk *self, CsRow *row, guint *depth)
{
  /* Otherwise cs_view_prepare_walk() has read all figures, if they are needed at all. */
  const gboolean reads_figures = self->options.drops_rows;

  while (self->pending->len > 0 && self->error == NULL)
    {
      const Step step = peek (self);

      if (reads_figures && !can_sort_children (self, step)
          && !read_ahead (self, CS_NO_ROW, NULL, &self->error))
        return FALSE;
      if (!take_step (self))
        continue;

      *row = step.row;
      *depth = step.depth;
      return !reads_figures || step.action == FOLD || cs_view_is_row_ready (self->view, step.row)
             || read_ahead (self, step.row, NULL, &self->error);
    }
  return FALSE;
}

gboolean
cs_view_walk_drops_rows (const CsViewWalk *self)
{
  return self->options.drops_rows;
}

const CsFold *
cs_view_walk_get_fold (const CsViewWalk *self)
{
  return self->fold;
}

gboolean
cs_view_walk_finish (CsViewWalk *self, GError **error)
{
  if (self->error == NULL)
    return TRUE;

  g_propagate_error (error, g_steal_pointer (&self->error));
  return FALSE;
}

gboolean
cs_view_prepare_walk (CsView *view,
                      const CsWalkOptions *options,
                      CsProgress *progress,
                      GError **error)
{
  const GPtrArray *metrics = cs_view_get_metrics (view);

  for (guint i = 0; i < metrics->len; i++)
    if (cs_view_reads_figures (view, g_ptr_array_index (metrics, i)))
      {
        g_autoptr (CsViewWalk) walk = cs_view_walk_new (view, options);

        return read_ahead (walk, CS_NO_ROW, progress, error);
      }
  return TRUE;
}
