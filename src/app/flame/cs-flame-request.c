#include "app/flame/cs-flame-request.h"

#include "analysis/cs-default-metrics.h"
#include "report/flame/cs-flame-parts.h"

struct _CsFlameRequest
{
  CsView *view;
  char *search;
  CsFlameOptions options;
};

CsFlameRequest *
cs_flame_request_new (CsView *view, const CsFlameOptions *options)
{
  CsFlameRequest *self = g_new (CsFlameRequest, 1);

  *self = (CsFlameRequest){ g_object_ref (view), g_strdup (options->search), *options };
  self->options.search = self->search;
  if (cs_flame_find_metric (view, options->metric, NULL) == NULL)
    self->options.metric = cs_find_default_metric (cs_view_get_experiment (view));
  g_object_ref (self->options.metric);
  if (options->comparison != NULL)
    g_object_ref (options->comparison);
  if (options->colors != NULL)
    cs_procedure_colors_ref (options->colors);
  return self;
}

void
cs_flame_request_free (gpointer request)
{
  CsFlameRequest *self = request;

  g_object_unref (self->view);
  g_object_unref (self->options.metric);
  g_clear_object (&self->options.comparison);
  g_clear_pointer (&self->options.colors, cs_procedure_colors_unref);
  g_free (self->search);
  g_free (self);
}

gpointer
cs_flame_request_run (gconstpointer request, CsProgress *progress, GError **error)
{
  const CsFlameRequest *self = request;

  return cs_flame_new (self->view, &self->options, progress, error);
}
