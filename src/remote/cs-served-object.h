#pragma once

#include "rpc/cs-proxy.h"

G_BEGIN_DECLS

/* What a proxy stands for, on the server. Any thread may use it. */
typedef struct _CsServedObject CsServedObject;

/* NULL if @arguments are not those of @step, or if @base (optional) has too many before it. */
CsServedObject *cs_served_object_new (guint32 id,
                                      CsServedObject *base,
                                      const CsRemoteStep *step,
                                      GVariant *arguments);
CsServedObject *cs_served_object_ref (CsServedObject *self);
void cs_served_object_unref (CsServedObject *self);

/* Makes it on first use, after its bases. It fails unless it is of @type. */
gpointer
cs_served_object_get (CsServedObject *self, GType type, CsProgress *progress, GError **error);

/* Its warnings and those of its bases, as in a reply. @self may be NULL. */
GVariant *cs_served_object_list_warnings (CsServedObject *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsServedObject, cs_served_object_unref)

G_END_DECLS
