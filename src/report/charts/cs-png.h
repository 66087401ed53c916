#pragma once

#include <cairo.h>
#include <glib.h>

G_BEGIN_DECLS

/* Puts an RGB24 image into @bytes as a PNG, and spoils it. Cairo tries every filter on every row,
 * which takes several times as long and gains little on flat colours. */
cairo_status_t cs_png_encode (cairo_surface_t *image, GString *bytes);

G_END_DECLS
