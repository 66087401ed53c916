#pragma once

#include "model/cs-warnings.h"
#include "rpc/cs-host.h"

G_BEGIN_DECLS

/* Work that reads many values runs on the machine that has the files. The function that does it
 * finds a proxy on its experiment, and makes a call. On the server, that call runs the same
 * function on the real experiment.
 *
 * GVariants that are returned are floating, and those that are passed in are sunk. */

/* A call that a server can answer. The arguments have the right type, but are otherwise
 * unchecked. */
typedef struct
{
  const char *name;
  GType (*get_target_type) (void); /* NULL for a call about the machine itself */
  const char *arguments_type;
  const char *result_type;
  GVariant *(*run) (gpointer target, GVariant *arguments, CsProgress *progress, GError **error);
} CsRemoteCall;

/* A step by which a server makes one object from another, such as a filtered experiment. */
typedef struct
{
  const char *name;
  GType (*get_base_type) (void); /* NULL if the step needs no base */
  const char *arguments_type;
  gpointer (*make) (gpointer base, GVariant *arguments, CsProgress *progress, GError **error);
  CsWarnings *(*dup_warnings) (gpointer made); /* optional; every reply passes them on */
} CsRemoteStep;

/* A proxy for an object on a server. That object is made on the first call, and again after a lost
 * connection. Any thread may use the proxy. */
#define CS_TYPE_PROXY (cs_proxy_get_type ())
G_DECLARE_FINAL_TYPE (CsProxy, cs_proxy, CS, PROXY, GObject)

/* Without @step, the proxy stands for the machine, and its calls never wait for a lost
 * connection. */
CsProxy *cs_proxy_new (CsHost *host, const CsRemoteStep *step, GVariant *arguments);
CsProxy *cs_proxy_derive (CsProxy *base, const CsRemoteStep *step, GVariant *arguments);

/* Sets the arguments for the next time that the object is made. Call it before the proxy is
 * shared. */
void cs_proxy_set_arguments (CsProxy *self, GVariant *arguments);

CsHost *cs_proxy_get_host (const CsProxy *self);

/* The warnings from the proxy's step. */
CsWarnings *cs_proxy_get_warnings (const CsProxy *self);

/* Makes a call, and blocks. The result has the call's type, but is otherwise unchecked. */
GVariant *cs_proxy_call (CsProxy *self,
                         const CsRemoteCall *call,
                         GVariant *arguments,
                         CsProgress *progress,
                         GError **error);

/* A profile has one proxy for all its values. A comparison or a series has one for the per-thread
 * values of each remote run, which is an experiment group. */
#define CS_ALL_VALUES 0

/* Attaches the proxy to @object, which must not be shared yet. */
void cs_proxy_attach (CsProxy *self, gpointer object, guint group);

/* The proxy of @object that has the values of @group; NULL if they are on this machine. */
CsProxy *cs_proxy_find (gconstpointer object, guint group);

gboolean cs_has_proxies (gconstpointer object);

/* Gives @derived a proxy for each of those of @base. */
void cs_derive_proxies (gconstpointer base,
                        gpointer derived,
                        const CsRemoteStep *step,
                        GVariant *arguments);

G_END_DECLS
