#pragma once

#include <gtk/gtk.h>

#include "analysis/trace/cs-trace-position.h"

G_BEGIN_DECLS

/* A row with a saved position's name, and its description or error. Its button and the Delete key
 * emit "remove". */
#define CS_TYPE_POSITION_ROW (cs_position_row_get_type ())
G_DECLARE_FINAL_TYPE (CsPositionRow, cs_position_row, CS, POSITION_ROW, GtkListBoxRow)

/* The arguments after @name are those of cs_trace_position_parse(). */
GtkWidget *cs_position_row_new (const char *name,
                                GVariant *stored,
                                const CsTrace *trace,
                                const char *fingerprint);

const char *cs_position_row_get_name (const CsPositionRow *self);

/* The position, or NULL once the row has an error. The row then cannot be activated either. */
const CsTracePosition *cs_position_row_get_position (const CsPositionRow *self);
void cs_position_row_set_error (CsPositionRow *self, const GError *error);

G_END_DECLS
