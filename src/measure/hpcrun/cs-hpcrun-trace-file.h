#pragma once

#include "measure/database/cs-thread-store.h"
#include "measure/hpcrun/cs-hpcrun-contexts.h"
#include <gio/gio.h>

G_BEGIN_DECLS

/* Adds to @thread the records of the .hpctrace file at @path, which belongs to @profile. If the
 * file is damaged, the records before the damage are still added. */
gboolean cs_hpcrun_store_trace (const char *path,
                                const CsHpcrunProfile *profile,
                                CsHpcrunContexts *contexts,
                                CsStoredThread *thread,
                                GCancellable *cancellable,
                                GError **error);

G_END_DECLS
