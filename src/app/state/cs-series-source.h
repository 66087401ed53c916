#pragma once

#include "app/state/cs-series-plan.h"
#include "app/state/cs-view-source.h"
#include "report/cs-series-report.h"

G_BEGIN_DECLS

/* Several runs side by side, with a column for each point. */
#define CS_TYPE_SERIES_SOURCE (cs_series_source_get_type ())
G_DECLARE_FINAL_TYPE (CsSeriesSource, cs_series_source, CS, SERIES_SOURCE, CsViewSource)

/* It takes @plan. */
CsViewSource *cs_series_source_new (CsSeriesPlan *plan);
CsViewSource *cs_series_source_new_for_files (GFile *const *files, guint n_files);

const CsSeriesPlan *cs_series_source_get_plan (const CsSeriesSource *self);

/* The rest is for one with an opening. */
const CsSeriesReport *cs_series_source_get_report (const CsSeriesSource *self);

/* The x that an entry of the plan has in the series; NaN if it takes no part. */
double cs_series_source_get_x (const CsSeriesSource *self, guint entry);

G_END_DECLS
