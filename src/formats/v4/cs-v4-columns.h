#pragma once

#include "formats/v4/cs-v4-database.h"
#include "model/cs-warnings.h"

G_BEGIN_DECLS

/* An array of CsMetric, still without totals: the columns that the YAML file at @path describes,
 * then the sums that it leaves out. Problems with the file go to @warnings. */
GPtrArray *cs_v4_read_columns (CsV4Database *database, const char *path, CsWarnings *warnings);

G_END_DECLS
