#pragma once

#include "measure/database/cs-thread-store.h"
#include "measure/hpcrun/cs-hpcrun-contexts.h"
#include <gio/gio.h>

G_BEGIN_DECLS

/* Adds to @thread the records of the .hpctrace file at @path, which goes with @profile. If the file
 * is damaged, what comes before the damage is added all the same. */
gboolean cs_hpcrun_store_trace (const char *path,
                                const CsHpcrunProfile *profile,
                                CsHpcrunContexts *contexts,
                                CsStoredThread *thread,
                                GCancellable *cancellable,
                                GError **error);

G_END_DECLS
