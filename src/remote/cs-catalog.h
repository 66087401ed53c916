#pragma once

#include "rpc/cs-proxy.h"

G_BEGIN_DECLS

/* All that a server can be asked. They give NULL for a name that is unknown. */
const CsRemoteCall *cs_find_call (const char *name);
const CsRemoteStep *cs_find_step (const char *name);

G_END_DECLS
