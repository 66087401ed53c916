#pragma once

#include <gtk/gtk.h>

#include "analysis/cs-thread-values.h"

G_BEGIN_DECLS

/* The text below a chart: how many threads it has, their imbalance and their range. */
#define CS_TYPE_THREAD_FIGURES (cs_thread_figures_get_type ())
G_DECLARE_FINAL_TYPE (CsThreadFigures, cs_thread_figures, CS, THREAD_FIGURES, GtkBox)

/* At least one of @values must be defined. */
void cs_thread_figures_show (CsThreadFigures *self, const CsThreadValues *values);

G_END_DECLS
