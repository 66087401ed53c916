#include "report/charts/cs-png.h"

#include <png.h>

/* Drops the unused byte of each pixel, in place. */
static void
pack_pixels (guint8 *data, gsize n_pixels)
{
  for (gsize i = 0; i < n_pixels; i++)
    {
      guint32 pixel;

      memcpy (&pixel, data + 4 * i, sizeof pixel);
      data[3 * i] = pixel >> 16;
      data[3 * i + 1] = pixel >> 8;
      data[3 * i + 2] = pixel;
    }
}

cairo_status_t
cs_png_encode (cairo_surface_t *image, GString *bytes)
{
  png_image png = {
    .version = PNG_IMAGE_VERSION,
    .width = cairo_image_surface_get_width (image),
    .height = cairo_image_surface_get_height (image),
    .format = PNG_FORMAT_RGB,
    .flags = PNG_IMAGE_FLAG_FAST,
  };
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX (png);
  guint8 *data;

  cairo_surface_flush (image);
  data = cairo_image_surface_get_data (image);
  pack_pixels (data, (gsize) png.width * png.height);

  g_string_set_size (bytes, size);
  if (!png_image_write_to_memory (&png, bytes->str, &size, FALSE, data, 0, NULL))
    return CAIRO_STATUS_PNG_ERROR;

  g_string_truncate (bytes, size);
  return CAIRO_STATUS_SUCCESS;
}
