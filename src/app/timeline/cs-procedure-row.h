#pragma once

#include <gtk/gtk.h>

#include "analysis/trace/cs-trace-statistics.h"
#include "app/state/cs-timeline-state.h"

G_BEGIN_DECLS

/* A procedure's color and name, with its place in a stack or its time. */
#define CS_TYPE_PROCEDURE_ROW (cs_procedure_row_get_type ())
G_DECLARE_FINAL_TYPE (CsProcedureRow, cs_procedure_row, CS, PROCEDURE_ROW, GtkBox)

void cs_procedure_row_show_frame (CsProcedureRow *self,
                                  const CsTimelineState *state,
                                  CsRow frame,
                                  guint depth);
void cs_procedure_row_show_time (CsProcedureRow *self,
                                 const CsTimelineState *state,
                                 const CsTraceStatistics *statistics,
                                 guint position);

G_END_DECLS
