#pragma once

#include <adwaita.h>

#include "analysis/findings/cs-findings.h"

G_BEGIN_DECLS

/* A small chart of an imbalance: a bar for each rank or thread, and a line at their mean. */
#define CS_TYPE_WORK_CHART (cs_work_chart_get_type ())
G_DECLARE_FINAL_TYPE (CsWorkChart, cs_work_chart, CS, WORK_CHART, GtkWidget)

GtkWidget *cs_work_chart_new (const CsFinding *finding);

G_END_DECLS
