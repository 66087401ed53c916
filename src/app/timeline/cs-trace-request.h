#pragma once

#include "analysis/trace/cs-trace-raster.h"
#include "report/charts/cs-chart-style.h"
#include "report/colors/cs-procedure-colors.h"

G_BEGIN_DECLS

/* A worker's request for any picture or figure of a region. It holds references. */
typedef struct
{
  CsTraceRegion *region;
  CsStackCut *cut;
  CsRasterOptions options;
  CsProcedureColors *colors; /* NULL, like the palette, unless the result is in color */
  const CsPalette *palette;
} CsTraceRequest;

CsTraceRequest *cs_trace_request_copy (const CsTraceRequest *self);
void cs_trace_request_free (gpointer data);

/* Makes *@asked, which may be NULL, a copy of @requested. Returns FALSE if they were equal
 * already. */
gboolean cs_trace_request_update (CsTraceRequest **asked, const CsTraceRequest *requested);

G_END_DECLS
