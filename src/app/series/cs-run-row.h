#pragma once

#include "app/state/cs-series-plan.h"
#include <gtk/gtk.h>

G_BEGIN_DECLS

/* A row for one run of a series, with the user's choices. It emits "changed" when one changes. */
#define CS_TYPE_RUN_ROW (cs_run_row_get_type ())
G_DECLARE_FINAL_TYPE (CsRunRow, cs_run_row, CS, RUN_ROW, GtkBox)

/* @x is the run's x in the series, or NaN. */
void cs_run_row_show (CsRunRow *self, const CsSeriesEntry *entry, double x);

/* Copies the choices into @entry, and returns whether the user has typed another x. */
gboolean cs_run_row_read (const CsRunRow *self, CsSeriesEntry *entry);

G_END_DECLS
