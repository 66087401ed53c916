#pragma once

#include "analysis/series/cs-series-functions.h"
#include "cli/cs-invocation.h"
#include "report/cs-series-report.h"

G_BEGIN_DECLS

/* These print text or a table, or draw, as the invocation asks. */

gboolean cs_show_points (CsInvocation *invocation,
                         const CsSeriesReport *report,
                         CsCurveKind curve,
                         GError **error);

/* @functions is an array of CsSeriesFunction, of which @top are shown; 0 for all. */
gboolean cs_show_functions (CsInvocation *invocation,
                            const CsSeriesReport *report,
                            const GArray *functions,
                            guint top,
                            GError **error);

G_END_DECLS
