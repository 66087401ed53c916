#include "analysis/cs-view-walk.h"

#include "analysis/cs-hot-path.h"
#include "analysis/spread/cs-view-spread.h"

typedef struct
{
  CsRow row;
  guint depth;
} Visit;

struct _CsViewWalk
{
  CsView *view;
  CsWalkOptions options;
  GArray *path_states; /* of CsPathState, by depth */
  GArray *pending;     /* of Visit, the next one last */
};

static gboolean
is_wanted (const CsViewWalk *self, CsRow row, guint depth)
{
  const CsWalkOptions *options = &self->options;

  if (depth == 0)
    return TRUE;
  if (depth > options->max_depth)
    return FALSE;
  return options->min_share == 0 || options->share_metric == NULL
         || !(fabs (cs_view_get_share (self->view, row, options->share_metric))
              < options->min_share);
}

static void
plan_hot_path (CsViewWalk *self)
{
  g_autoptr (GArray) path =
    cs_view_find_hot_path (self->view, self->options.start, self->options.hot_path_metric,
                           self->options.hot_path_threshold);
  guint length = 0;

  while (length < path->len && is_wanted (self, g_array_index (path, CsRow, length), length))
    length++;
  while (length-- > 0)
    g_array_append_vals (self->pending, &(Visit){ g_array_index (path, CsRow, length), length }, 1);
}

static void
plan_children (CsViewWalk *self, Visit parent)
{
  g_autoptr (GArray) children =
    cs_view_list_sorted_children (self->view, parent.row, &self->options.order);

  for (guint i = children->len; i-- > 0;)
    {
      const Visit child = { g_array_index (children, CsRow, i), parent.depth + 1 };

      if (is_wanted (self, child.row, child.depth))
        g_array_append_vals (self->pending, &child, 1);
    }
}

CsViewWalk *
cs_view_walk_new (CsView *view, const CsWalkOptions *options)
{
  CsViewWalk *self = g_new (CsViewWalk, 1);

  *self =
    (CsViewWalk){ g_object_ref (view), *options, g_array_new (FALSE, FALSE, sizeof (CsPathState)),
                  g_array_new (FALSE, FALSE, sizeof (Visit)) };
  if (options->hot_path_metric != NULL)
    plan_hot_path (self);
  else
    g_array_append_vals (self->pending, &(Visit){ options->start, 0 }, 1);
  return self;
}

void
cs_view_walk_free (CsViewWalk *self)
{
  g_object_unref (self->view);
  g_array_unref (self->path_states);
  g_array_unref (self->pending);
  g_free (self);
}

static CsPathState
follow_path (CsViewWalk *self, Visit visit)
{
  CsPathState state = cs_path_pattern_start (self->options.path);

  if (visit.depth > 0)
    {
      const CsScope scope = cs_view_get_scope (self->view, visit.row);
      g_autofree char *name = cs_scope_dup_name (&scope);

      state = cs_path_pattern_step (
        self->options.path, g_array_index (self->path_states, CsPathState, visit.depth - 1), name);
    }

  g_array_set_size (self->path_states, visit.depth);
  g_array_append_val (self->path_states, state);
  return state;
}

static gboolean
meets_condition (const CsViewWalk *self, CsRow row)
{
  const double value = self->options.condition != NULL
                         ? cs_view_get_value (self->view, row, self->options.condition)
                         : 1;

  return value != 0 && !isnan (value);
}

gboolean
cs_view_walk_next (CsViewWalk *self, CsRow *row, guint *depth)
{
  const CsWalkOptions *options = &self->options;

  while (self->pending->len > 0)
    {
      const Visit visit = g_array_index (self->pending, Visit, self->pending->len - 1);
      const CsPathState state =
        options->path != NULL ? follow_path (self, visit) : CS_PATH_DEAD_END;

      g_array_set_size (self->pending, self->pending->len - 1);
      if (options->path != NULL && state == CS_PATH_DEAD_END)
        continue;

      if (options->hot_path_metric == NULL && visit.depth < options->max_depth
          && cs_view_has_children (self->view, visit.row))
        plan_children (self, visit);

      if ((options->path == NULL || cs_path_pattern_accepts (options->path, state))
          && meets_condition (self, visit.row))
        {
          *row = visit.row;
          *depth = visit.depth;
          return TRUE;
        }
    }
  return FALSE;
}

/* Which rows a walk gives does not depend on their order, so it can be made before that is known.
 */
gboolean
cs_view_prepare_walk (CsView *view,
                      const CsWalkOptions *options,
                      CsProgress *progress,
                      GError **error)
{
  const GPtrArray *metrics = cs_view_get_metrics (view);
  g_autoptr (GArray) rows = g_array_new (FALSE, FALSE, sizeof (CsRow));
  g_autoptr (CsViewWalk) walk = NULL;
  CsWalkOptions unordered = *options;
  gboolean has_figures = FALSE;
  CsRow row;
  guint depth;

  for (guint i = 0; i < metrics->len; i++)
    has_figures |= cs_metric_get_info (g_ptr_array_index (metrics, i))->figure != CS_FIGURE_NONE;
  if (!has_figures)
    return TRUE;

  /* Rows that are passed over still decide the order of what lies below them. */
  if (options->order.metric != NULL
      && cs_metric_get_info (options->order.metric)->figure != CS_FIGURE_NONE)
    {
      unordered.order.metric = cs_metric_get_info (options->order.metric)->spread_of;
      unordered.path = NULL;
      unordered.condition = NULL;
    }

  walk = cs_view_walk_new (view, &unordered);
  while (cs_view_walk_next (walk, &row, &depth))
    g_array_append_val (rows, row);
  return cs_view_prepare_rows (view, rows, progress, error);
}
