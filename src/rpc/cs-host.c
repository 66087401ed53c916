#include "rpc/cs-host.h"

#include <glib/gi18n.h>

#define LINGER_SECONDS 60
#define POLL_INTERVAL (50 * G_TIME_SPAN_MILLISECOND)

struct _CsHost
{
  GObject parent_instance;

  CsAddress *address;

  GMutex lock;
  CsChannel *channel;
  int n_proxies;
  gboolean has_failed_call;
};

G_DEFINE_FINAL_TYPE (CsHost, cs_host, G_TYPE_OBJECT)

/* From an origin to a GWeakRef, which stays when its host goes. */
static GHashTable *hosts;
G_LOCK_DEFINE_STATIC (hosts);

static CsNotifyFunc watcher;

static gboolean
notify_cb (gpointer user_data)
{
  watcher ();
  return G_SOURCE_REMOVE;
}

static void
notify (void)
{
  if (watcher != NULL)
    g_idle_add_full (G_PRIORITY_DEFAULT, notify_cb, NULL, NULL);
}

void
cs_hosts_watch (CsNotifyFunc changed)
{
  watcher = changed;
}

static void
cs_host_finalize (GObject *object)
{
  CsHost *self = CS_HOST (object);

  cs_channel_close (self->channel);
  cs_channel_unref (self->channel);
  cs_address_free (self->address);
  g_mutex_clear (&self->lock);

  G_OBJECT_CLASS (cs_host_parent_class)->finalize (object);
}

static void
cs_host_class_init (CsHostClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cs_host_finalize;
}

static void
cs_host_init (CsHost *self)
{
  g_mutex_init (&self->lock);
}

static CsHost *
find_or_add (const CsAddress *address)
{
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&G_LOCK_NAME (hosts));
  g_autofree char *origin = cs_address_dup_origin (address);
  GWeakRef *known;
  CsHost *self;

  if (hosts == NULL)
    hosts = g_hash_table_new (g_str_hash, g_str_equal);
  if (!g_hash_table_contains (hosts, origin))
    g_hash_table_insert (hosts, g_strdup (origin), g_new0 (GWeakRef, 1));

  known = g_hash_table_lookup (hosts, origin);
  self = g_weak_ref_get (known);
  if (self != NULL)
    return self;

  self = g_object_new (CS_TYPE_HOST, NULL);
  self->address = g_new (CsAddress, 1);
  *self->address = (CsAddress){ g_strdup (address->destination), address->port };
  g_weak_ref_set (known, self);
  return self;
}

static CsChannel *
dup_channel (CsHost *self)
{
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&self->lock);

  return cs_channel_ref (self->channel);
}

static void
start_ssh (CsHost *self, gboolean replaces_login)
{
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&self->lock);

  if (self->channel != NULL && cs_channel_check (self->channel, NULL)
      && (!replaces_login || cs_channel_has_greeted (self->channel)))
    return;

  if (self->channel != NULL)
    cs_channel_close (self->channel);
  g_clear_pointer (&self->channel, cs_channel_unref);
  self->channel = cs_channel_open (self->address, notify);
  notify ();
}

void
cs_host_reconnect (CsHost *self)
{
  start_ssh (self, TRUE);
}

CsHost *
cs_host_connect (const CsAddress *address, CsProgress *progress, GError **error)
{
  g_autoptr (CsHost) self = find_or_add (address);

  start_ssh (self, FALSE);
  cs_progress_begin (progress, _ ("Connecting"));
  for (;;)
    {
      g_autoptr (CsChannel) channel = dup_channel (self);
      g_autoptr (CsChannel) latest = NULL;
      g_autoptr (GError) failure = NULL;

      if (cs_channel_wait_for_greeting (channel, progress, &failure))
        return g_steal_pointer (&self);

      /* The user may have begun the login again. */
      latest = dup_channel (self);
      if (latest == channel)
        {
          g_propagate_error (error, g_steal_pointer (&failure));
          return NULL;
        }
    }
}

const CsAddress *
cs_host_get_address (const CsHost *self)
{
  return self->address;
}

CsChannel *
cs_host_dup_channel (CsHost *self, gboolean may_wait, CsProgress *progress, GError **error)
{
  const gboolean waits = may_wait && watcher != NULL;

  g_return_val_if_fail (!g_main_context_is_owner (NULL), NULL);

  while (!g_cancellable_set_error_if_cancelled (cs_progress_get_cancellable (progress), error))
    {
      g_autoptr (CsChannel) channel = dup_channel (self);

      if (cs_channel_check (channel, waits ? NULL : error))
        return g_steal_pointer (&channel);
      if (!waits)
        {
          g_atomic_int_set (&self->has_failed_call, TRUE);
          break;
        }
      g_usleep (POLL_INTERVAL);
    }
  return NULL;
}

static gboolean
is_up (CsChannel *channel)
{
  return cs_channel_has_greeted (channel) && cs_channel_check (channel, NULL);
}

void
cs_host_use (CsHost *self)
{
  g_atomic_int_inc (&self->n_proxies);
}

void
cs_host_forget (CsHost *self, guint32 id)
{
  g_autoptr (CsChannel) channel = dup_channel (self);

  cs_channel_forget (channel, id);
  if (!g_atomic_int_dec_and_test (&self->n_proxies) || watcher == NULL)
    return;

  /* Listing a folder and then opening it must not take two passwords. */
  if (is_up (channel))
    g_timeout_add_seconds_full (G_PRIORITY_DEFAULT, LINGER_SECONDS, notify_cb, g_object_ref (self),
                                g_object_unref);
  notify ();
}

gboolean
cs_host_check (CsHost *self, GError **error)
{
  g_autoptr (CsChannel) channel = dup_channel (self);

  return !g_atomic_int_get (&self->has_failed_call) || cs_channel_check (channel, error);
}

static gboolean
is_lost (CsHost *self)
{
  g_autoptr (CsChannel) channel =
    g_atomic_int_get (&self->n_proxies) > 0 ? dup_channel (self) : NULL;

  return channel != NULL && !is_up (channel);
}

GPtrArray *
cs_hosts_list_lost (void)
{
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&G_LOCK_NAME (hosts));
  g_autoptr (GList) known = hosts != NULL ? g_hash_table_get_values (hosts) : NULL;
  GPtrArray *lost = g_ptr_array_new_with_free_func (g_object_unref);

  for (const GList *link = known; link != NULL; link = link->next)
    {
      g_autoptr (CsHost) host = g_weak_ref_get (link->data);

      if (host != NULL && is_lost (host))
        g_ptr_array_add (lost, g_steal_pointer (&host));
    }
  return lost;
}

char *
cs_host_dup_failure (CsHost *self)
{
  g_autoptr (CsChannel) channel = dup_channel (self);
  g_autoptr (GError) failure = NULL;

  return cs_channel_check (channel, &failure) ? NULL : g_strdup (failure->message);
}
