#pragma once

#include "analysis/compare/cs-compared-hotspots.h"
#include "cli/cs-invocation.h"

G_BEGIN_DECLS

/* These print an array of CsComparedHotspot, with a column for each CsMetric. */
gboolean cs_write_compared_hotspots (CsInvocation *invocation,
                                     const CsComparison *comparison,
                                     const GArray *hotspots,
                                     const GPtrArray *metrics,
                                     GError **error);

/* The table ends with @folded, the sum of @n_folded more hotspots, unless that number is 0. */
gboolean cs_print_compared_hotspots (CsTerminal *terminal,
                                     const CsComparison *comparison,
                                     const GArray *hotspots,
                                     const CsComparedHotspot *folded,
                                     guint n_folded,
                                     const GPtrArray *metrics,
                                     GError **error);

G_END_DECLS
