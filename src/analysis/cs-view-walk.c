#include "analysis/cs-view-walk.h"

#include "analysis/cs-hot-path.h"

typedef struct
{
  CsRow row;
  guint depth;
} Visit;

struct _CsViewWalk
{
  CsView *view;
  CsWalkOptions options;
  GArray *pending; /* of Visit, the next one last */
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

  *self = (CsViewWalk){ g_object_ref (view), *options, g_array_new (FALSE, FALSE, sizeof (Visit)) };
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
  g_array_unref (self->pending);
  g_free (self);
}

gboolean
cs_view_walk_next (CsViewWalk *self, CsRow *row, guint *depth)
{
  Visit visit;

  if (self->pending->len == 0)
    return FALSE;

  visit = g_array_index (self->pending, Visit, self->pending->len - 1);
  g_array_set_size (self->pending, self->pending->len - 1);
  if (self->options.hot_path_metric == NULL && visit.depth < self->options.max_depth
      && cs_view_has_children (self->view, visit.row))
    plan_children (self, visit);

  *row = visit.row;
  *depth = visit.depth;
  return TRUE;
}
