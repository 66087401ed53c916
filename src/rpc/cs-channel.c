#include "rpc/cs-channel.h"

#include <glib/gi18n.h>

#include "config.h"
#include "model/cs-printable.h"
#include "rpc/cs-ssh.h"

/* A network that is gone says nothing, and neither does ssh. */
#define SILENCE_SECONDS (6 * CS_HEARTBEAT_SECONDS)

/* How often a waiting call looks whether it was cancelled. */
#define POLL_INTERVAL (20 * G_TIME_SPAN_MILLISECOND)

#define PROGRESS_STEPS 1000

typedef struct
{
  double fraction;
  GVariant *reply;
} Call;

struct _CsChannel
{
  CsSsh *ssh;
  char *destination;
  CsNotifyFunc notify;
  GThread *reader;
  GThread *writer;

  GMutex lock;
  GCond changed;
  gboolean has_greeted;
  char *failure;
  GQueue unsent;       /* of CsFrame */
  GHashTable *defined; /* the ids of objects */
  GHashTable *calls;   /* from an id to its Call */
  guint32 last_call;
};

CsChannel *
cs_channel_ref (CsChannel *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_channel (gpointer data)
{
  CsChannel *self = data;

  g_clear_pointer (&self->ssh, cs_ssh_free);
  g_queue_clear_full (&self->unsent, (GDestroyNotify) cs_frame_free);
  g_hash_table_unref (self->defined);
  g_hash_table_unref (self->calls);
  g_free (self->destination);
  g_free (self->failure);
  g_cond_clear (&self->changed);
  g_mutex_clear (&self->lock);
}

void
cs_channel_unref (CsChannel *self)
{
  g_atomic_rc_box_release_full (self, clear_channel);
}

/* The first cause counts. */
static void
fail (CsChannel *self, const char *cause)
{
  g_mutex_lock (&self->lock);
  if (self->failure == NULL)
    self->failure = cs_text_dup_printable (cause);
  g_cond_broadcast (&self->changed);
  g_mutex_unlock (&self->lock);

  if (self->ssh != NULL)
    cs_ssh_stop (self->ssh);
  self->notify ();
}

void
cs_channel_close (CsChannel *self)
{
  fail (self, "");
  g_clear_pointer (&self->reader, g_thread_join);
  g_clear_pointer (&self->writer, g_thread_join);
}

static gboolean
greet (CsChannel *self, const CsFrame *frame, GError **error)
{
  const char *version;
  guint8 is_big_endian;

  g_variant_get (frame->body, "(&sy)", &version, &is_big_endian);

  /* Both sides number rows and groups, each with its own code. */
  if (frame->id != CS_PROTOCOL_VERSION || !g_str_equal (version, PACKAGE_VERSION)
      || is_big_endian != (G_BYTE_ORDER == G_BIG_ENDIAN))
    {
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                   _ ("Callscope %.20s on the remote machine cannot work with Callscope %s here. "
                      "Install the same version on both machines."),
                   g_str_is_ascii (version) ? version : "?", PACKAGE_VERSION);
      return FALSE;
    }

  self->has_greeted = TRUE;
  cs_ssh_begin_session (self->ssh, SILENCE_SECONDS);
  self->notify ();
  return TRUE;
}

static gboolean
receive (CsChannel *self, const CsFrame *frame, GError **error)
{
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&self->lock);
  Call *call = g_hash_table_lookup (self->calls, GUINT_TO_POINTER (frame->id));

  g_cond_broadcast (&self->changed);
  if (frame->kind > CS_FRAME_REPLY || (frame->kind == CS_FRAME_HELLO) == self->has_greeted)
    return cs_fail_as_malformed (error);
  if (frame->kind == CS_FRAME_HELLO)
    return greet (self, frame, error);

  /* A call that was cancelled is gone. */
  if (call != NULL && frame->kind == CS_FRAME_PROGRESS)
    call->fraction = g_variant_get_double (frame->body);
  else if (call != NULL && call->reply == NULL)
    call->reply = g_variant_ref (frame->body);
  return TRUE;
}

static gpointer
read_frames (gpointer data)
{
  CsChannel *self = data;
  g_autoptr (GError) error = NULL;
  g_autoptr (GString) noise = g_string_new (NULL);
  g_autofree char *cause = NULL;

  for (;;)
    {
      g_autoptr (CsFrame) frame = cs_frame_read (
        cs_ssh_get_replies (self->ssh), cs_channel_has_greeted (self) ? NULL : noise, &error);

      if (frame == NULL || !receive (self, frame, &error))
        break;
    }

  if (!cs_channel_check (self, NULL))
    return NULL;

  if (error == NULL || g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CONNECTION_CLOSED)
      || g_error_matches (error, G_IO_ERROR, G_IO_ERROR_TIMED_OUT))
    cause = cs_ssh_explain_end (self->ssh, noise->str);
  else
    cause = g_strdup_printf ("%s: %s", self->destination, error->message);
  fail (self, cause);
  return NULL;
}

/* Nothing is sent before the greeting, since a login script could read it. */
static CsFrame *
take_unsent (CsChannel *self)
{
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&self->lock);

  while (self->failure == NULL && (!self->has_greeted || self->unsent.length == 0))
    g_cond_wait (&self->changed, &self->lock);
  return self->failure == NULL ? g_queue_pop_head (&self->unsent) : NULL;
}

static gpointer
write_frames (gpointer data)
{
  CsChannel *self = data;
  CsFrame *next;

  while ((next = take_unsent (self)) != NULL)
    {
      g_autoptr (CsFrame) frame = next;
      g_autoptr (GError) error = NULL;
      g_autoptr (GBytes) bytes = cs_frame_encode (frame, &error);

      if (bytes == NULL)
        fail (self, error->message);
      else if (!g_output_stream_write_all (cs_ssh_get_requests (self->ssh),
                                           g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes),
                                           NULL, NULL, NULL))
        cs_ssh_stop (self->ssh);
    }
  return NULL;
}

CsChannel *
cs_channel_open (const CsAddress *address, CsNotifyFunc notify)
{
  CsChannel *self = g_atomic_rc_box_new0 (CsChannel);
  g_autoptr (GError) error = NULL;

  g_mutex_init (&self->lock);
  g_cond_init (&self->changed);
  self->destination = g_strdup (address->destination);
  self->notify = notify;
  self->defined = g_hash_table_new (NULL, NULL);
  self->calls = g_hash_table_new (NULL, NULL);
  self->ssh = cs_ssh_start (address, &error);
  if (self->ssh == NULL)
    {
      fail (self, error->message);
      return self;
    }

  self->reader = g_thread_new ("ssh reader", read_frames, self);
  self->writer = g_thread_new ("ssh writer", write_frames, self);
  return self;
}

gboolean
cs_channel_has_greeted (CsChannel *self)
{
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&self->lock);

  return self->has_greeted;
}

/* These three need the lock. */
static gboolean
check (const CsChannel *self, GError **error)
{
  if (self->failure != NULL)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_CONNECTED, self->failure);
  return self->failure == NULL;
}

static gboolean
wait_a_little (CsChannel *self, double fraction, CsProgress *progress, GError **error)
{
  const guint done = fraction > 0 ? (guint) (MIN (fraction, 1) * PROGRESS_STEPS) : 0;

  if (!check (self, error) || !cs_progress_update (progress, done, PROGRESS_STEPS, error))
    return FALSE;

  g_cond_wait_until (&self->changed, &self->lock, g_get_monotonic_time () + POLL_INTERVAL);
  return TRUE;
}

static void
send_frame (CsChannel *self, CsFrameKind kind, guint32 id, GVariant *body)
{
  g_queue_push_tail (&self->unsent, cs_frame_new (kind, id, body));
  g_cond_broadcast (&self->changed);
}

gboolean
cs_channel_check (CsChannel *self, GError **error)
{
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&self->lock);

  return check (self, error);
}

gboolean
cs_channel_wait_for_greeting (CsChannel *self, CsProgress *progress, GError **error)
{
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&self->lock);

  while (!self->has_greeted)
    if (!wait_a_little (self, 0, progress, error))
      return FALSE;
  return TRUE;
}

void
cs_channel_define (CsChannel *self, guint32 id, GVariant *definition)
{
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&self->lock);

  if (g_hash_table_add (self->defined, GUINT_TO_POINTER (id)))
    send_frame (self, CS_FRAME_DEFINE, id, definition);
}

void
cs_channel_forget (CsChannel *self, guint32 id)
{
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&self->lock);

  if (g_hash_table_remove (self->defined, GUINT_TO_POINTER (id)))
    send_frame (self, CS_FRAME_FORGET, id, NULL);
}

GVariant *
cs_channel_call (CsChannel *self, GVariant *call, CsProgress *progress, GError **error)
{
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&self->lock);
  const guint32 id = ++self->last_call;
  Call state = { 0 };

  g_hash_table_insert (self->calls, GUINT_TO_POINTER (id), &state);
  send_frame (self, CS_FRAME_CALL, id, call);
  while (state.reply == NULL && wait_a_little (self, state.fraction, progress, error))
    continue;

  g_hash_table_remove (self->calls, GUINT_TO_POINTER (id));
  if (state.reply == NULL && self->failure == NULL)
    send_frame (self, CS_FRAME_CANCEL, id, NULL);
  return state.reply;
}
