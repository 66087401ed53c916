#pragma once

#include "analysis/findings/cs-findings.h"
#include "report/cs-table-writer.h"

G_BEGIN_DECLS

/* Writes the findings in a machine format: finding, name, value, percent and detail. */
gboolean cs_findings_write_table (const CsFindings *self, const CsTableSink *sink, GError **error);

G_END_DECLS
