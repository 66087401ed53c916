#include "app/export/cs-picture-export.h"

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <glib/gi18n.h>

#include "model/cs-error.h"
#include "report/charts/cs-chart-export.h"

/* The usual 75 leaves specks around text and thin lines. */
#define JPEG_QUALITY "95"

static GBytes *
encode_jpeg (const guint8 *rgb, int width, int height, GError **error)
{
  g_autoptr (GdkPixbuf) pixbuf = gdk_pixbuf_new_from_data (rgb, GDK_COLORSPACE_RGB, FALSE, 8, width,
                                                           height, 3 * width, NULL, NULL);
  char *data;
  gsize size;

  if (!gdk_pixbuf_save_to_buffer (pixbuf, &data, &size, "jpeg", error, "quality", JPEG_QUALITY,
                                  NULL))
    return NULL;
  return g_bytes_new_take (data, size);
}

gboolean
cs_picture_export_save (CsChart *chart,
                        const char *path,
                        const CsPictureOptions *options,
                        CsProgress *progress,
                        GError **error)
{
  g_autofree char *lower = g_ascii_strdown (path, -1);
  const gboolean is_jpeg = g_str_has_suffix (lower, ".jpg") || g_str_has_suffix (lower, ".jpeg");
  g_autoptr (CsChart) adapted = NULL;

  if (!is_jpeg && !cs_chart_check_export_path (path, NULL))
    return cs_fail_in_file (
      error, CS_ERROR_USAGE, path,
      _ ("The name of a picture must end in .svg, .pdf, .png, .jpg or .jpeg."));

  adapted = cs_chart_adapt (chart, options, progress, error);
  if (adapted == NULL)
    return FALSE;
  return is_jpeg ? cs_chart_export_pixels (adapted, path, options, encode_jpeg, error)
                 : cs_chart_export (adapted, path, options, error);
}
