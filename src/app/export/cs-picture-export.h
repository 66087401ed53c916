#pragma once

#include "report/charts/cs-chart.h"

G_BEGIN_DECLS

#define CS_PICTURE_WIDTH 1600
#define CS_PICTURE_HEIGHT 900

/* As cs_chart_export() at that size, and also as JPEG, for which only the window has a library. */
gboolean cs_picture_export_save (CsChart *chart, const char *path, GError **error);

G_END_DECLS
