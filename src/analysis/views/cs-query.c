#include "analysis/views/cs-query.h"

CsQuery *
cs_query_new (void)
{
  CsQuery *self = g_new0 (CsQuery, 1);

  self->metrics = g_ptr_array_new_with_free_func (g_object_unref);
  self->filters = g_ptr_array_new_with_free_func (g_object_unref);
  return self;
}

static GPtrArray *
copy_objects (const GPtrArray *objects)
{
  GPtrArray *copy = g_ptr_array_new_full (objects->len, g_object_unref);

  for (guint i = 0; i < objects->len; i++)
    g_ptr_array_add (copy, g_object_ref (g_ptr_array_index (objects, i)));
  return copy;
}

CsQuery *
cs_query_copy (const CsQuery *self)
{
  CsQuery *copy = g_memdup2 (self, sizeof *self);

  copy->metrics = copy_objects (self->metrics);
  copy->filters = copy_objects (self->filters);
  if (copy->selection != NULL)
    g_object_ref (copy->selection);
  return copy;
}

void
cs_query_free (CsQuery *self)
{
  g_ptr_array_unref (self->metrics);
  g_ptr_array_unref (self->filters);
  g_clear_object (&self->selection);
  g_free (self);
}

void
cs_query_add_metric (CsQuery *self, const CsMetric *metric)
{
  if (metric != NULL && !g_ptr_array_find (self->metrics, metric, NULL))
    g_ptr_array_add (self->metrics, g_object_ref ((CsMetric *) metric));
}

gboolean
cs_query_has_same_filters (const CsQuery *self, const CsQuery *other)
{
  gboolean are_same =
    !self->is_frames_only == !other->is_frames_only && self->filters->len == other->filters->len;

  for (guint i = 0; are_same && i < self->filters->len; i++)
    are_same = g_ptr_array_index (self->filters, i) == g_ptr_array_index (other->filters, i);
  return are_same;
}
