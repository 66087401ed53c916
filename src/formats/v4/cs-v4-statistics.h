#pragma once

#include "formats/v4/cs-v4-database.h"
#include "model/cs-summary-source.h"

G_BEGIN_DECLS

/* Computes inputs from the values of each thread, over the threads that reached a row. The stored
 * statistics cannot be used: a line's cannot be separated from its calls, and hpcprof stores the
 * plain sum in place of the sum of squares. With @is_root_only, each request has room for one
 * value. */
gboolean cs_v4_compute_statistics (const CsV4Database *database,
                                   const CsColumnRequest *requests,
                                   guint n_requests,
                                   gboolean is_root_only,
                                   CsProgress *progress,
                                   GError **error);

G_END_DECLS
