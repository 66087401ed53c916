#include "model/cs-progress.h"

#include <stdatomic.h>

struct _CsProgress
{
  GObject parent_instance;

  GCancellable *cancellable;
  const char *_Atomic stage;
  _Atomic double fraction;
};

G_DEFINE_FINAL_TYPE (CsProgress, cs_progress, G_TYPE_OBJECT)

static void
cs_progress_finalize (GObject *object)
{
  g_clear_object (&CS_PROGRESS (object)->cancellable);

  G_OBJECT_CLASS (cs_progress_parent_class)->finalize (object);
}

static void
cs_progress_class_init (CsProgressClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cs_progress_finalize;
}

static void
cs_progress_init (CsProgress *self)
{
}

CsProgress *
cs_progress_new (GCancellable *cancellable)
{
  CsProgress *self = g_object_new (CS_TYPE_PROGRESS, NULL);

  g_set_object (&self->cancellable, cancellable);
  return self;
}

void
cs_progress_begin (CsProgress *self, const char *stage)
{
  if (self == NULL)
    return;

  self->fraction = 0;
  self->stage = stage;
}

gboolean
cs_progress_update (CsProgress *self, guint64 done, guint64 total, GError **error)
{
  if (self == NULL)
    return TRUE;

  self->fraction = done < total ? (double) done / (double) total : 1;
  return !g_cancellable_set_error_if_cancelled (self->cancellable, error);
}

const char *
cs_progress_get_stage (CsProgress *self)
{
  return self->stage;
}

double
cs_progress_get_fraction (CsProgress *self)
{
  return self->fraction;
}

GCancellable *
cs_progress_get_cancellable (const CsProgress *self)
{
  return self != NULL ? self->cancellable : NULL;
}
