#pragma once

#include "formats/reports/cs-vtune-columns.h"

G_BEGIN_DECLS

/* The rows of a report as names and numbers, whatever its layout. Rows and metrics count from 0. */
typedef struct _CsVtuneRows CsVtuneRows;

/* Reads the rows of @grid, and adds its columns to @builder. The arguments must outlive the result.
 * Errors name no file. */
CsVtuneRows *
cs_vtune_rows_read (CsGrid *grid, const CsVtuneHeader *header, CsBuilder *builder, GError **error);
void cs_vtune_rows_free (CsVtuneRows *self);

const CsGrid *cs_vtune_rows_get_grid (const CsVtuneRows *self);
const CsVtuneHeader *cs_vtune_rows_get_header (const CsVtuneRows *self);

guint cs_vtune_rows_get_n_metrics (const CsVtuneRows *self);
const CsVtuneMetric *cs_vtune_rows_get_metric (const CsVtuneRows *self, guint metric);

/* A row's text for @key; empty if the report has no such column. */
const char *cs_vtune_rows_get_key (const CsVtuneRows *self, guint row, CsVtuneKey key);

/* A cell's value. NaN for an empty cell, or for CS_VTUNE_NO_COLUMN. */
double cs_vtune_rows_get_value (const CsVtuneRows *self, guint row, guint column);

/* The largest error that VTune's rounding can have caused in that value. */
double cs_vtune_rows_get_rounding (CsVtuneRows *self, guint row, guint column);

/* The row's self cost; 0 if it has none, or if @metric is not a sum. */
double cs_vtune_rows_get_cost (const CsVtuneRows *self, guint row, guint metric);
gboolean cs_vtune_rows_has_cost (const CsVtuneRows *self, guint row);

/* Whether ":Total" or ":Children" says that a row of a list costs more than its own cost. */
gboolean cs_vtune_rows_has_callees (CsVtuneRows *self, guint row, guint metric);

gboolean cs_vtune_rows_is_blank (const CsVtuneRows *self, guint row);

/* Whether the row is called "Total" or similar, and whether it really sums up the others. */
gboolean cs_vtune_rows_is_called_total (const CsVtuneRows *self, guint row);
gboolean cs_vtune_rows_is_total (const CsVtuneRows *self, guint row);

/* Whether the row continues a chain of callers in a report of call stacks. */
gboolean cs_vtune_rows_is_caller (const CsVtuneRows *self, guint row);

/* The function that @row names. An overload has its name with the parameters. */
CsFunctionInfo cs_vtune_rows_get_function (const CsVtuneRows *self, guint row);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsVtuneRows, cs_vtune_rows_free)

G_END_DECLS
