#pragma once

#include "model/cs-metric.h"

G_BEGIN_DECLS

/* Finds the column that a user means among an array of CsMetric. Case, unit and statistic may be
 * left out, and a bare name is the inclusive sum. An unknown or ambiguous name is a
 * CS_ERROR_USAGE that lists the choices. */
CsMetric *cs_metrics_find (const GPtrArray *metrics, const char *name, GError **error);

/* "PAPI_TOT_CYC.[0,0] (us)" becomes "PAPI_TOT_CYC". */
char *cs_quantity_dup_bare_name (const char *quantity);

G_END_DECLS
