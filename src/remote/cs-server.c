#include "remote/cs-server.h"

#include "config.h"
#include "model/cs-error.h"
#include "remote/cs-catalog.h"
#include "remote/cs-served-object.h"
#include "rpc/cs-packing.h"

/* Enough that a quick call need not wait for slow ones, and few enough for a login node. */
#define MOST_RUNNING_CALLS 8

#define PROGRESS_INTERVAL (200 * G_TIME_SPAN_MILLISECOND)

typedef struct
{
  GOutputStream *output;
  GMutex output_lock;

  GHashTable *objects; /* by id; only the reading thread uses it */
  GThreadPool *pool;

  GMutex lock;
  GCond ended;
  gboolean has_ended;
  GHashTable *running; /* from the id of a call to its CsProgress */
} Server;

typedef struct
{
  guint32 id;
  const CsRemoteCall *call;
  CsServedObject *target;
  GVariant *arguments;
  CsProgress *progress;
} Job;

/* A client that is gone shows as the end of the input, so only encoding can fail. */
static gboolean
send_frame (Server *self, CsFrameKind kind, guint32 id, GVariant *body, GError **error)
{
  g_autoptr (CsFrame) frame = cs_frame_new (kind, id, body);
  g_autoptr (GBytes) bytes = cs_frame_encode (frame, error);
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&self->output_lock);

  if (bytes != NULL)
    g_output_stream_write_all (self->output, g_bytes_get_data (bytes, NULL),
                               g_bytes_get_size (bytes), NULL, NULL, NULL);
  return bytes != NULL;
}

static gboolean
send_reply (Server *self, const Job *job, gboolean has_succeeded, GVariant *result, GError **error)
{
  return send_frame (
    self, CS_FRAME_REPLY, job->id,
    g_variant_new ("(bv*)", has_succeeded, result, cs_served_object_list_warnings (job->target)),
    error);
}

static GVariant *
run_call (const Job *job, GError **error)
{
  gpointer target = NULL;

  if (!cs_progress_update (job->progress, 0, 1, error)
      || (job->target != NULL
          && (target = cs_served_object_get (job->target, job->call->get_target_type (),
                                             job->progress, error))
               == NULL))
    return NULL;
  return job->call->run (target, job->arguments, job->progress, error);
}

static void
run_job (gpointer data, gpointer server)
{
  Server *self = server;
  g_autofree Job *job = data;
  g_autoptr (GError) error = NULL;
  GVariant *result = run_call (job, &error);

  if (result == NULL || !send_reply (self, job, TRUE, result, &error))
    send_reply (
      self, job, FALSE,
      g_variant_new ("(bi*)", error->domain == CS_ERROR,
                     error->domain == CS_ERROR || error->domain == G_IO_ERROR ? error->code : 0,
                     cs_pack_text (error->message)),
      NULL);

  g_mutex_lock (&self->lock);
  g_hash_table_remove (self->running, GUINT_TO_POINTER (job->id));
  g_mutex_unlock (&self->lock);

  g_clear_pointer (&job->target, cs_served_object_unref);
  g_variant_unref (job->arguments);
  g_object_unref (job->progress);
}

static gboolean
start_call (Server *self,
            guint32 id,
            CsServedObject *target,
            const CsRemoteCall *call,
            GVariant *arguments)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&self->lock);
  Job *job;

  if (call == NULL || (target == NULL) != (call->get_target_type == NULL)
      || !g_variant_is_of_type (arguments, G_VARIANT_TYPE (call->arguments_type))
      || g_hash_table_contains (self->running, GUINT_TO_POINTER (id)))
    return FALSE;

  job = g_new (Job, 1);
  *job = (Job){ id, call, target != NULL ? cs_served_object_ref (target) : NULL,
                g_variant_ref (arguments), cs_progress_new (cancellable) };
  g_hash_table_insert (self->running, GUINT_TO_POINTER (id), job->progress);
  return g_thread_pool_push (self->pool, job, NULL);
}

static gboolean
define (Server *self,
        guint32 id,
        CsServedObject *base,
        const CsRemoteStep *step,
        GVariant *arguments)
{
  CsServedObject *object = step != NULL ? cs_served_object_new (id, base, step, arguments) : NULL;

  return object != NULL && g_hash_table_insert (self->objects, GUINT_TO_POINTER (id), object);
}

static void
cancel (Server *self, guint32 id)
{
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&self->lock);

  g_cancellable_cancel (
    cs_progress_get_cancellable (g_hash_table_lookup (self->running, GUINT_TO_POINTER (id))));
}

/* FALSE if the frame makes no sense. */
static gboolean
handle_frame (Server *self, const CsFrame *frame)
{
  g_autoptr (GVariant) arguments = NULL;
  CsServedObject *object;
  const char *name;
  guint32 object_id;

  if (frame->kind == CS_FRAME_FORGET)
    return g_hash_table_remove (self->objects, GUINT_TO_POINTER (frame->id));
  if (frame->kind == CS_FRAME_CANCEL)
    cancel (self, frame->id);
  if (frame->kind != CS_FRAME_DEFINE && frame->kind != CS_FRAME_CALL)
    return frame->kind == CS_FRAME_CANCEL;

  g_variant_get (frame->body, "(u&sv)", &object_id, &name, &arguments);
  object = g_hash_table_lookup (self->objects, GUINT_TO_POINTER (object_id));
  return frame->kind == CS_FRAME_DEFINE
           ? define (self, frame->id, object, cs_find_step (name), arguments)
           : start_call (self, frame->id, object, cs_find_call (name), arguments);
}

typedef struct
{
  guint32 id;
  double fraction;
} Report;

static void
add_report (gpointer id, gpointer progress, gpointer reports)
{
  g_array_append_vals (reports,
                       &(Report){ GPOINTER_TO_UINT (id), cs_progress_get_fraction (progress) }, 1);
}

/* After a while, how far each call has come; NULL once the input has ended. */
static GArray *
wait_for_reports (Server *self)
{
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&self->lock);
  GArray *reports;

  if (!self->has_ended)
    g_cond_wait_until (&self->ended, &self->lock, g_get_monotonic_time () + PROGRESS_INTERVAL);
  if (self->has_ended)
    return NULL;

  reports = g_array_new (FALSE, FALSE, sizeof (Report));
  g_hash_table_foreach (self->running, add_report, reports);
  return reports;
}

static gpointer
report_progress (gpointer server)
{
  for (guint tick = 1;; tick++)
    {
      g_autoptr (GArray) reports = wait_for_reports (server);

      if (reports == NULL)
        return NULL;

      if (tick % (CS_HEARTBEAT_SECONDS * G_TIME_SPAN_SECOND / PROGRESS_INTERVAL) == 0)
        g_array_append_vals (reports, &(Report){ 0 }, 1);
      for (guint i = 0; i < reports->len; i++)
        send_frame (server, CS_FRAME_PROGRESS, g_array_index (reports, Report, i).id,
                    g_variant_new_double (g_array_index (reports, Report, i).fraction), NULL);
    }
}

static void
cancel_cb (gpointer id, gpointer progress, gpointer user_data)
{
  g_cancellable_cancel (cs_progress_get_cancellable (progress));
}

static void
end (Server *self)
{
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&self->lock);

  self->has_ended = TRUE;
  g_hash_table_foreach (self->running, cancel_cb, NULL);
  g_cond_signal (&self->ended);
}

static gboolean
read_frames (Server *self, GInputStream *input, GError **error)
{
  for (;;)
    {
      g_autoptr (GError) failure = NULL;
      g_autoptr (CsFrame) frame = cs_frame_read (input, NULL, &failure);

      if (failure != NULL)
        {
          g_propagate_error (error, g_steal_pointer (&failure));
          return FALSE;
        }
      if (frame == NULL)
        return TRUE;
      if (!handle_frame (self, frame))
        return cs_fail_as_malformed (error);
    }
}

gboolean
cs_serve (GInputStream *input, GOutputStream *output, GError **error)
{
  g_autoptr (GHashTable) objects =
    g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) cs_served_object_unref);
  g_autoptr (GHashTable) running = g_hash_table_new (NULL, NULL);
  Server self = { output, .objects = objects, .running = running };
  gboolean has_succeeded;
  GThread *reporter;

  g_mutex_init (&self.output_lock);
  g_mutex_init (&self.lock);
  g_cond_init (&self.ended);
  send_frame (&self, CS_FRAME_HELLO, CS_PROTOCOL_VERSION,
              g_variant_new ("(sy)", PACKAGE_VERSION, G_BYTE_ORDER == G_BIG_ENDIAN), NULL);
  self.pool = g_thread_pool_new (run_job, &self, MOST_RUNNING_CALLS, FALSE, NULL);
  reporter = g_thread_new ("progress", report_progress, &self);

  has_succeeded = read_frames (&self, input, error);

  end (&self);
  g_thread_join (reporter);
  g_thread_pool_free (self.pool, FALSE, TRUE);
  g_cond_clear (&self.ended);
  g_mutex_clear (&self.lock);
  g_mutex_clear (&self.output_lock);
  return has_succeeded;
}
