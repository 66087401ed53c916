#pragma once

#include "formats/reports/cs-vtune-columns.h"

G_BEGIN_DECLS

/* Gives the builder the rows of a report, in whichever layout its keys imply. */
gboolean cs_vtune_add_rows (const CsGrid *grid,
                            const CsVtuneColumns *columns,
                            CsReportBuilder *builder,
                            GError **error);

/* "VTune by function", "VTune top-down" and so on; not translated. */
char *cs_vtune_dup_layout_name (const CsGrid *grid, const CsVtuneColumns *columns);

G_END_DECLS
