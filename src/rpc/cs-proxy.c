#include "rpc/cs-proxy.h"

#include "model/cs-error.h"
#include "model/cs-printable.h"

struct _CsProxy
{
  GObject parent_instance;

  CsHost *host;
  CsProxy *base;
  const CsRemoteStep *step;
  guint32 id; /* 0 for the machine */
  GVariant *definition;
  CsWarnings *warnings;
};

typedef struct
{
  CsProxy *proxy;
  guint group;
} Attachment;

G_DEFINE_FINAL_TYPE (CsProxy, cs_proxy, G_TYPE_OBJECT)

static GQuark
get_attachments_key (void)
{
  return g_quark_from_static_string ("cs-proxies");
}

static void
cs_proxy_finalize (GObject *object)
{
  CsProxy *self = CS_PROXY (object);

  cs_host_forget (self->host, self->id);
  g_clear_pointer (&self->definition, g_variant_unref);
  g_clear_object (&self->warnings);
  g_clear_object (&self->base);
  g_clear_object (&self->host);

  G_OBJECT_CLASS (cs_proxy_parent_class)->finalize (object);
}

static void
cs_proxy_class_init (CsProxyClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cs_proxy_finalize;
}

static void
cs_proxy_init (CsProxy *self)
{
  self->warnings = cs_warnings_new ();
}

void
cs_proxy_set_arguments (CsProxy *self, GVariant *arguments)
{
  g_return_if_fail (g_variant_is_of_type (arguments, G_VARIANT_TYPE (self->step->arguments_type)));

  g_clear_pointer (&self->definition, g_variant_unref);
  self->definition = g_variant_ref_sink (
    g_variant_new ("(usv)", self->base != NULL ? self->base->id : 0, self->step->name, arguments));
}

static CsProxy *
new_proxy (CsHost *host, CsProxy *base, const CsRemoteStep *step, GVariant *arguments)
{
  static _Atomic guint32 last_id;
  CsProxy *self = g_object_new (CS_TYPE_PROXY, NULL);

  self->host = g_object_ref (host);
  cs_host_use (host);
  self->step = step;
  g_set_object (&self->base, base);
  if (step != NULL)
    {
      self->id = ++last_id;
      cs_proxy_set_arguments (self, arguments);
    }
  return self;
}

CsProxy *
cs_proxy_new (CsHost *host, const CsRemoteStep *step, GVariant *arguments)
{
  return new_proxy (host, NULL, step, arguments);
}

CsProxy *
cs_proxy_derive (CsProxy *base, const CsRemoteStep *step, GVariant *arguments)
{
  return new_proxy (base->host, base, step, arguments);
}

CsHost *
cs_proxy_get_host (const CsProxy *self)
{
  return self->host;
}

CsWarnings *
cs_proxy_get_warnings (const CsProxy *self)
{
  return self->warnings;
}

/* Each after its base. */
static void
define (CsProxy *self, CsChannel *channel)
{
  g_autoptr (GSList) chain = NULL;

  for (CsProxy *proxy = self; proxy != NULL && proxy->id != 0; proxy = proxy->base)
    chain = g_slist_prepend (chain, proxy);
  for (const GSList *link = chain; link != NULL; link = link->next)
    cs_channel_define (channel, CS_PROXY (link->data)->id, CS_PROXY (link->data)->definition);
}

static GVariant *
exchange (CsProxy *self, GVariant *call, CsProgress *progress, GError **error)
{
  for (;;)
    {
      g_autoptr (CsChannel) channel =
        cs_host_dup_channel (self->host, self->step != NULL, progress, error);
      GVariant *reply;

      if (channel == NULL)
        return NULL;

      /* If it is cancelled or cut off, the host knows what comes next. */
      define (self, channel);
      reply = cs_channel_call (channel, call, progress, NULL);
      if (reply != NULL)
        return reply;
    }
}

static void
take_warnings (CsProxy *self, GVariantIter *warnings)
{
  const char *message;
  guint32 flags;
  guint32 id;

  while (g_variant_iter_next (warnings, "(uu&s)", &id, &flags, &message))
    for (const CsProxy *proxy = self; proxy != NULL; proxy = proxy->base)
      if (proxy->id == id)
        cs_warnings_add (proxy->warnings, flags & (CS_WARNING_DAMAGE | CS_WARNING_TRACE), "%s",
                         message);
}

/* A message that begins with a path gets the machine's name before that. */
static void
take_error (const CsProxy *self, GVariant *described, GError **error)
{
  g_autofree char *origin = cs_address_dup_origin (cs_host_get_address (self->host));
  g_autofree char *printable = NULL;
  const char *message;
  gboolean is_ours;
  gint32 code;

  if (!g_variant_is_of_type (described, G_VARIANT_TYPE ("(bis)")))
    {
      cs_fail_as_malformed (error);
      return;
    }

  g_variant_get (described, "(bi&s)", &is_ours, &code, &message);
  is_ours &= code >= 0 && code < CS_ERROR_CHECK;
  printable = cs_text_dup_printable (message);
  g_set_error (error, is_ours ? CS_ERROR : G_IO_ERROR,
               is_ours || code == G_IO_ERROR_NOT_FOUND ? code : G_IO_ERROR_FAILED, "%s%s",
               *message == '/' ? origin : "", printable);
}

GVariant *
cs_proxy_call (CsProxy *self,
               const CsRemoteCall *call,
               GVariant *arguments,
               CsProgress *progress,
               GError **error)
{
  g_autoptr (GVariant) request = g_variant_ref_sink (g_variant_new (
    "(usv)", self->id, call->name, arguments != NULL ? arguments : g_variant_new ("()")));
  g_autoptr (GVariant) reply = exchange (self, request, progress, error);
  g_autoptr (GVariantIter) warnings = NULL;
  g_autoptr (GVariant) result = NULL;
  gboolean has_succeeded;

  if (reply == NULL)
    return NULL;

  g_variant_get (reply, "(bva(uus))", &has_succeeded, &result, &warnings);
  take_warnings (self, warnings);
  if (!has_succeeded)
    take_error (self, result, error);
  else if (!g_variant_is_of_type (result, G_VARIANT_TYPE (call->result_type)))
    cs_fail_as_malformed (error);
  else
    return g_steal_pointer (&result);
  return NULL;
}

static GArray *
get_attachments (gconstpointer object)
{
  return g_object_get_qdata ((GObject *) object, get_attachments_key ());
}

static void
clear_attachment (gpointer attachment)
{
  g_object_unref (((Attachment *) attachment)->proxy);
}

void
cs_proxy_attach (CsProxy *self, gpointer object, guint group)
{
  GArray *attachments = get_attachments (object);

  if (attachments == NULL)
    {
      attachments = g_array_new (FALSE, FALSE, sizeof (Attachment));
      g_array_set_clear_func (attachments, clear_attachment);
      g_object_set_qdata_full (object, get_attachments_key (), attachments,
                               (GDestroyNotify) g_array_unref);
    }
  g_array_append_vals (attachments, &(Attachment){ g_object_ref (self), group }, 1);
}

CsProxy *
cs_proxy_find (gconstpointer object, guint group)
{
  const GArray *attachments = get_attachments (object);

  for (guint i = 0; attachments != NULL && i < attachments->len; i++)
    {
      const Attachment *attachment = &g_array_index (attachments, Attachment, i);

      if (attachment->group == group || attachment->group == CS_ALL_VALUES)
        return attachment->proxy;
    }
  return NULL;
}

gboolean
cs_has_proxies (gconstpointer object)
{
  return get_attachments (object) != NULL;
}

void
cs_derive_proxies (gconstpointer base,
                   gpointer derived,
                   const CsRemoteStep *step,
                   GVariant *arguments)
{
  g_autoptr (GVariant) shared = g_variant_ref_sink (arguments);
  const GArray *attachments = get_attachments (base);

  for (guint i = 0; attachments != NULL && i < attachments->len; i++)
    {
      const Attachment *attachment = &g_array_index (attachments, Attachment, i);
      g_autoptr (CsProxy) proxy = cs_proxy_derive (attachment->proxy, step, shared);

      cs_proxy_attach (proxy, derived, attachment->group);
    }
}
