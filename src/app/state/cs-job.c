#include "app/state/cs-job.h"

struct _CsJob
{
  GObject parent_instance;

  const CsJobFuncs *funcs;
  gpointer owner;
  GCancellable *cancellable;
  CsProgress *progress;
  gboolean is_busy;
};

typedef struct
{
  const CsJobFuncs *funcs;
  gpointer request;
  CsProgress *progress;
} Work;

G_DEFINE_FINAL_TYPE (CsJob, cs_job, G_TYPE_OBJECT)

static void
update_busy (CsJob *self)
{
  if (self->is_busy == (self->progress != NULL))
    return;
  self->is_busy = !self->is_busy;
  g_object_notify (G_OBJECT (self), "busy");
}

static void
abandon_request (CsJob *self)
{
  g_cancellable_cancel (self->cancellable);
  g_clear_object (&self->cancellable);
  g_clear_object (&self->progress);
}

static void
cs_job_dispose (GObject *object)
{
  abandon_request (CS_JOB (object));

  G_OBJECT_CLASS (cs_job_parent_class)->dispose (object);
}

static void
cs_job_class_init (CsJobClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = cs_job_dispose;

  cs_class_add_field (klass, "busy", G_TYPE_BOOLEAN, offsetof (CsJob, is_busy));
}

static void
cs_job_init (CsJob *self)
{
}

CsJob *
cs_job_new (const CsJobFuncs *funcs, gpointer owner)
{
  CsJob *self = g_object_new (CS_TYPE_JOB, NULL);

  self->funcs = funcs;
  self->owner = owner;
  return self;
}

static void
free_work (gpointer data)
{
  Work *work = data;

  work->funcs->free_request (work->request);
  g_object_unref (work->progress);
  g_free (work);
}

static void
job_worker (GTask *task, gpointer source, gpointer task_data, GCancellable *cancellable)
{
  const Work *work = task_data;
  GError *error = NULL;
  gpointer result;

  if (g_task_return_error_if_cancelled (task))
    return;

  result = work->funcs->work (work->request, work->progress, &error);
  if (result != NULL)
    g_task_return_pointer (task, result, work->funcs->free_result);
  else
    g_task_return_error (task, error);
}

static void
job_done_cb (GObject *source, GAsyncResult *task, gpointer user_data)
{
  g_autoptr (CsJob) self = NULL;
  g_autoptr (GError) error = NULL;
  gpointer result;

  /* Then the job may be gone too. */
  if (g_cancellable_is_cancelled (g_task_get_cancellable (G_TASK (task))))
    return;

  self = g_object_ref (user_data);
  result = g_task_propagate_pointer (G_TASK (task), &error);
  g_clear_object (&self->cancellable);
  g_clear_object (&self->progress);
  update_busy (self);
  self->funcs->done (self->owner, result, error);
}

void
cs_job_start (CsJob *self, gpointer request)
{
  g_autoptr (GTask) task = NULL;
  Work *work = g_new (Work, 1);

  abandon_request (self);
  self->cancellable = g_cancellable_new ();
  self->progress = cs_progress_new (self->cancellable);
  *work = (Work){ self->funcs, request, g_object_ref (self->progress) };

  task = g_task_new (NULL, self->cancellable, job_done_cb, self);
  g_task_set_source_tag (task, cs_job_start);
  g_task_set_task_data (task, work, free_work);
  g_task_run_in_thread (task, job_worker);

  update_busy (self);
}

void
cs_job_cancel (CsJob *self)
{
  abandon_request (self);
  update_busy (self);
}

CsProgress *
cs_job_get_progress (CsJob *self)
{
  return self->progress;
}

gboolean
cs_job_is_busy (const CsJob *self)
{
  return self->is_busy;
}
