#pragma once

#include "rpc/cs-proxy.h"

G_BEGIN_DECLS

/* Look up the calls and steps that a server knows. They return NULL for an unknown name. */
const CsRemoteCall *cs_find_call (const char *name);
const CsRemoteStep *cs_find_step (const char *name);

G_END_DECLS
