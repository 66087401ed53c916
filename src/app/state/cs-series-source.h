#pragma once

#include "app/state/cs-series-plan.h"
#include "app/state/cs-view-source.h"
#include "report/cs-series-report.h"

G_BEGIN_DECLS

/* A series of runs as a source of views, with a column for each point. */
#define CS_TYPE_SERIES_SOURCE (cs_series_source_get_type ())
G_DECLARE_FINAL_TYPE (CsSeriesSource, cs_series_source, CS, SERIES_SOURCE, CsViewSource)

/* Takes ownership of @plan. */
CsViewSource *cs_series_source_new (CsSeriesPlan *plan);
CsViewSource *cs_series_source_new_for_files (GFile *const *files, guint n_files);

const CsSeriesPlan *cs_series_source_get_plan (const CsSeriesSource *self);

/* The remaining functions need a source with an opening. */
const CsSeriesReport *cs_series_source_get_report (const CsSeriesSource *self);

/* The x of the plan's @entry in the series; NaN if it is not included. */
double cs_series_source_get_x (const CsSeriesSource *self, guint entry);

G_END_DECLS
