#pragma once

#include "report/charts/cs-chart.h"

G_BEGIN_DECLS

/* Adapts @chart to @options and exports it. Call it in a worker thread. It can also write JPEG, for
 * which only the window has a library. */
gboolean cs_picture_export_save (CsChart *chart,
                                 const char *path,
                                 const CsPictureOptions *options,
                                 CsProgress *progress,
                                 GError **error);

G_END_DECLS
