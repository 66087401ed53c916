#pragma once

#include "report/charts/cs-chart.h"

G_BEGIN_DECLS

/* Fails with CS_ERROR_USAGE unless @path ends in .svg, .pdf or .png. */
gboolean cs_chart_check_export_path (const char *path, GError **error);

/* Gives @chart the layout that it will have in a file of that size. */
void cs_chart_lay_out_for_export (CsChart *chart, int width, int height);

/* Lays out @chart under its title and writes it in the format that the ending of @path names. If
 * that fails, an existing file stays as it was. */
gboolean cs_chart_export (CsChart *chart, const char *path, int width, int height, GError **error);

/* Makes a file's contents of @rgb, which has three bytes for each pixel and no gaps between rows.
 */
typedef GBytes *(*CsEncodeFunc) (const guint8 *rgb, int width, int height, GError **error);

/* As cs_chart_export(), in the format of @encode whatever the ending. The picture is opaque. */
gboolean cs_chart_export_pixels (CsChart *chart,
                                 const char *path,
                                 int width,
                                 int height,
                                 CsEncodeFunc encode,
                                 GError **error);

G_END_DECLS
