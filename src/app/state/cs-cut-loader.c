#include "app/state/cs-cut-loader.h"

struct _CsCutLoader
{
  GObject parent_instance;

  CsExperiment *profile;
  CsJob *job;
  guint depth;
  gboolean is_by_activity;
  CsFiltering *filtering; /* that of the requested cut */
  CsStackCut *cut;
};

typedef struct
{
  CsExperiment *profile;
  guint depth;
  gboolean is_by_activity;
  CsFiltering *filtering;
} CutRequest;

G_DEFINE_FINAL_TYPE (CsCutLoader, cs_cut_loader, G_TYPE_OBJECT)

static void
free_cut_request (gpointer data)
{
  CutRequest *request = data;

  g_object_unref (request->profile);
  g_clear_pointer (&request->filtering, cs_filtering_unref);
  g_free (request);
}

static gpointer
cut_worker (gconstpointer data, CsProgress *progress, GError **error)
{
  const CutRequest *request = data;

  if (request->is_by_activity)
    return cs_stack_cut_new_by_activity (request->profile, request->filtering);
  return cs_stack_cut_new (cs_experiment_get_tree (request->profile), request->depth,
                           request->filtering);
}

static void
cut_made_cb (gpointer owner, gpointer cut, const GError *error)
{
  CsCutLoader *self = owner;

  cs_stack_cut_unref (self->cut);
  self->cut = cut;
  g_object_notify (G_OBJECT (self), "cut");
}

static void
request_cut (CsCutLoader *self)
{
  CutRequest *request = g_new (CutRequest, 1);

  *request = (CutRequest){ g_object_ref (self->profile), self->depth, self->is_by_activity,
                           self->filtering != NULL ? cs_filtering_ref (self->filtering) : NULL };
  cs_job_start (self->job, request);
}

static void
follow_filters (CsCutLoader *self, GParamSpec *pspec, CsViewLoader *views)
{
  CsFiltering *filtering = cs_view_get_filtering (cs_view_loader_get_view (views));

  if (filtering == self->filtering)
    return;

  g_clear_pointer (&self->filtering, cs_filtering_unref);
  self->filtering = filtering != NULL ? cs_filtering_ref (filtering) : NULL;
  request_cut (self);
}

static void
cs_cut_loader_finalize (GObject *object)
{
  CsCutLoader *self = CS_CUT_LOADER (object);

  g_clear_object (&self->job);
  g_clear_object (&self->profile);
  g_clear_pointer (&self->filtering, cs_filtering_unref);
  g_clear_pointer (&self->cut, cs_stack_cut_unref);

  G_OBJECT_CLASS (cs_cut_loader_parent_class)->finalize (object);
}

static void
cs_cut_loader_class_init (CsCutLoaderClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cs_cut_loader_finalize;

  cs_class_add_field (klass, "depth", G_TYPE_UINT, offsetof (CsCutLoader, depth));
  cs_class_add_field (klass, "is-by-activity", G_TYPE_BOOLEAN,
                      offsetof (CsCutLoader, is_by_activity));
  cs_class_add_field (klass, "cut", G_TYPE_POINTER, offsetof (CsCutLoader, cut));
}

static void
cs_cut_loader_init (CsCutLoader *self)
{
  static const CsJobFuncs funcs = { cut_worker, cut_made_cb, free_cut_request,
                                    (GDestroyNotify) cs_stack_cut_unref };

  self->job = cs_job_new (&funcs, self);
}

CsCutLoader *
cs_cut_loader_new (CsViewLoader *views, CsStackCut *cut)
{
  CsCutLoader *self = g_object_new (CS_TYPE_CUT_LOADER, NULL);

  self->profile = g_object_ref (cs_view_loader_get_profile (views));
  self->cut = cs_stack_cut_ref (cut);
  self->depth = cut->depth;
  self->filtering = cut->filtering != NULL ? cs_filtering_ref (cut->filtering) : NULL;
  cs_follow (views, "notify::view", follow_filters, self);
  follow_filters (self, NULL, views);
  return self;
}

guint
cs_cut_loader_get_depth (const CsCutLoader *self)
{
  return self->depth;
}

void
cs_cut_loader_set_depth (CsCutLoader *self, guint depth)
{
  if (depth == self->depth)
    return;

  self->depth = depth;
  if (!self->is_by_activity)
    request_cut (self);
  g_object_notify (G_OBJECT (self), "depth");
}

gboolean
cs_cut_loader_is_by_activity (const CsCutLoader *self)
{
  return self->is_by_activity;
}

void
cs_cut_loader_set_by_activity (CsCutLoader *self, gboolean is_by_activity)
{
  if (is_by_activity == self->is_by_activity)
    return;

  self->is_by_activity = is_by_activity;
  request_cut (self);
  g_object_notify (G_OBJECT (self), "is-by-activity");
}

CsStackCut *
cs_cut_loader_get_cut (const CsCutLoader *self)
{
  return self->cut;
}
