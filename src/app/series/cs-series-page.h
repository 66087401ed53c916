#pragma once

#include "app/widgets/cs-pane.h"

G_BEGIN_DECLS

/* The overview of a series: its curve, its points, and the choice of its runs. */
#define CS_TYPE_SERIES_PAGE (cs_series_page_get_type ())
G_DECLARE_FINAL_TYPE (CsSeriesPage, cs_series_page, CS, SERIES_PAGE, CsPane)

G_END_DECLS
