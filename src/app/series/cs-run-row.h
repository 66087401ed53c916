#pragma once

#include "app/state/cs-series-plan.h"
#include <gtk/gtk.h>

G_BEGIN_DECLS

/* One run of a series, with the user's choices for it. It emits "changed" when one is made. */
#define CS_TYPE_RUN_ROW (cs_run_row_get_type ())
G_DECLARE_FINAL_TYPE (CsRunRow, cs_run_row, CS, RUN_ROW, GtkBox)

/* @x is the one that it has in the series, or NaN. */
void cs_run_row_show (CsRunRow *self, const CsSeriesEntry *entry, double x);

/* Puts the choices into @entry, and gives whether the user has typed another x. */
gboolean cs_run_row_read (const CsRunRow *self, CsSeriesEntry *entry);

G_END_DECLS
