#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* A CsEncodeFunc for PNG. Cairo's encoder tries every filter on every row, which takes several
 * times as long and gains little on flat colors. */
GBytes *cs_png_encode (const guint8 *rgb, int width, int height, GError **error);

G_END_DECLS
