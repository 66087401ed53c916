#pragma once

#include <adwaita.h>

#include "app/state/cs-page-state.h"
#include "report/findings/cs-finding-words.h"

G_BEGIN_DECLS

/* A row for one finding. Activating it goes to the evidence. */
#define CS_TYPE_FINDING_ROW (cs_finding_row_get_type ())
G_DECLARE_FINAL_TYPE (CsFindingRow, cs_finding_row, CS, FINDING_ROW, GtkListBoxRow)

GtkWidget *cs_finding_row_new (CsPageState *state,
                               const CsFindings *findings,
                               const CsFinding *finding,
                               const CsTitler *titler);

G_END_DECLS
