#include "report/charts/cs-png.h"

#include <png.h>

#include "model/cs-error.h"

GBytes *
cs_png_encode (const guint8 *rgb, int width, int height, GError **error)
{
  png_image png = {
    .version = PNG_IMAGE_VERSION,
    .width = width,
    .height = height,
    .format = PNG_FORMAT_RGB,
    .flags = PNG_IMAGE_FLAG_FAST,
  };
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX (png);
  g_autofree guint8 *data = g_malloc (size);

  if (png_image_write_to_memory (&png, data, &size, FALSE, rgb, 0, NULL))
    return g_bytes_new_take (g_steal_pointer (&data), size);

  cs_fail (error, CS_ERROR_LIMIT, "%s", png.message);
  return NULL;
}
