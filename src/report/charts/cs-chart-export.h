#pragma once

#include "report/charts/cs-chart.h"

G_BEGIN_DECLS

/* These put @chart on a page, under its title, and lay it out again. The chart must come from
 * cs_chart_adapt() with the same @options. */

/* Fails with CS_ERROR_USAGE unless @path ends in .svg, .pdf or .png. */
gboolean cs_chart_check_export_path (const char *path, GError **error);

/* Gives @chart the layout that it will have in a file. */
void cs_chart_lay_out_for_export (CsChart *chart, const CsPictureOptions *options);

/* The page as it will be in a file, scaled so that its longer side has @length pixels. */
cairo_surface_t *
cs_chart_draw_preview (CsChart *chart, const CsPictureOptions *options, int length);

/* Writes the format that the extension of @path names. On failure, an existing file is left
 * unchanged. */
gboolean
cs_chart_export (CsChart *chart, const char *path, const CsPictureOptions *options, GError **error);

/* Encodes @rgb, which has three bytes for each pixel and no gaps between rows, as a file's
 * contents. */
typedef GBytes *(*CsEncodeFunc) (const guint8 *rgb, int width, int height, GError **error);

/* Like cs_chart_export(), in the format of @encode whatever the extension. The picture is
 * opaque. */
gboolean cs_chart_export_pixels (CsChart *chart,
                                 const char *path,
                                 const CsPictureOptions *options,
                                 CsEncodeFunc encode,
                                 GError **error);

G_END_DECLS
