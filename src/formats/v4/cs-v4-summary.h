#pragma once

#include "formats/v4/cs-v4-database.h"
#include "model/cs-summary-source.h"

G_BEGIN_DECLS

#define CS_TYPE_V4_SUMMARY (cs_v4_summary_get_type ())
G_DECLARE_FINAL_TYPE (CsV4Summary, cs_v4_summary, CS, V4_SUMMARY, GObject)

CsV4Summary *cs_v4_summary_new (CsV4Database *database);

/* Each input's value at the root. */
double *cs_v4_summary_read_totals (const CsV4Summary *self, CsProgress *progress, GError **error);

G_END_DECLS
