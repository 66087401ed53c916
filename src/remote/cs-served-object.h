#pragma once

#include "rpc/cs-proxy.h"

G_BEGIN_DECLS

/* The object on the server that a proxy stands for. Any thread may use it. */
typedef struct _CsServedObject CsServedObject;

/* NULL if @arguments do not suit @step, or if the chain of bases from @base (optional) is too
 * long. */
CsServedObject *cs_served_object_new (guint32 id,
                                      CsServedObject *base,
                                      const CsRemoteStep *step,
                                      GVariant *arguments);
CsServedObject *cs_served_object_ref (CsServedObject *self);
void cs_served_object_unref (CsServedObject *self);

/* The real object, made on first use after its bases. Fails unless it is of @type. */
gpointer
cs_served_object_get (CsServedObject *self, GType type, CsProgress *progress, GError **error);

/* The warnings of the object and its bases, as in a reply. @self may be NULL. */
GVariant *cs_served_object_list_warnings (CsServedObject *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsServedObject, cs_served_object_unref)

G_END_DECLS
