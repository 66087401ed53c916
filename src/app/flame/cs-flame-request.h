#pragma once

#include "report/flame/cs-flame.h"

G_BEGIN_DECLS

/* All that a worker thread needs to build a flame graph. */
typedef struct _CsFlameRequest CsFlameRequest;

/* Keeps copies. A metric that cannot give widths, such as a ratio, gives way to the default one. */
CsFlameRequest *cs_flame_request_new (CsView *view, const CsFlameOptions *options);
void cs_flame_request_free (gpointer request);

/* The work of a CsJob. Its result is a CsFlame. */
gpointer cs_flame_request_run (gconstpointer request, CsProgress *progress, GError **error);

G_END_DECLS
