#include "app/state/cs-group-finder.h"

#include <glib/gi18n.h>

struct _CsGroupFinder
{
  GObject parent_instance;

  CsViewSource *source; /* until they are asked for */
  CsJob *job;
  CsGroups *groups;
  char *failure;
};

G_DEFINE_FINAL_TYPE (CsGroupFinder, cs_group_finder, G_TYPE_OBJECT)

static gpointer
find_worker (gconstpointer data, CsProgress *progress, GError **error)
{
  CsViewSource *source = (CsViewSource *) data;

  return cs_groups_new (cs_view_source_get_experiment (source),
                        cs_view_source_get_opening (source)->metric, NULL, progress, error);
}

static void
found_cb (gpointer owner, gpointer result, const GError *error)
{
  CsGroupFinder *self = owner;

  self->groups = result;
  self->failure = error != NULL ? g_strdup (error->message) : NULL;
  g_signal_emit_by_name (self, "found");
}

static void
cs_group_finder_finalize (GObject *object)
{
  CsGroupFinder *self = CS_GROUP_FINDER (object);

  g_clear_object (&self->job);
  g_clear_object (&self->source);
  g_clear_object (&self->groups);
  g_free (self->failure);

  G_OBJECT_CLASS (cs_group_finder_parent_class)->finalize (object);
}

static void
cs_group_finder_class_init (CsGroupFinderClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cs_group_finder_finalize;
  cs_class_add_signal (klass, "found", G_TYPE_NONE);
}

static void
cs_group_finder_init (CsGroupFinder *self)
{
  static const CsJobFuncs funcs = { find_worker, found_cb, g_object_unref, g_object_unref };

  self->job = cs_job_new (&funcs, self);
}

CsGroupFinder *
cs_group_finder_new (CsViewSource *source)
{
  CsGroupFinder *self = g_object_new (CS_TYPE_GROUP_FINDER, NULL);

  if (cs_view_source_has (source, CS_FEATURE_THREADS)
      && cs_view_source_get_opening (source)->metric != NULL)
    self->source = g_object_ref (source);
  else
    self->failure = g_strdup (_ ("Only a single run with a metric has groups."));
  return self;
}

CsGroups *
cs_group_finder_ask (CsGroupFinder *self)
{
  if (self->source != NULL)
    cs_job_start (self->job, g_steal_pointer (&self->source));
  return self->groups;
}

const char *
cs_group_finder_get_failure (const CsGroupFinder *self)
{
  return self->failure;
}
