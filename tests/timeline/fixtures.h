#pragma once

#include "model/cs-trace.h"
#include "report/charts/cs-chart-style.h"

#define SECOND G_GINT64_CONSTANT (1000000000)

/* For 100 s, a thread runs solve (id 3) and then, from 60 s, print (id 4). A GPU stream runs kernel
 * (id 5) for a microsecond at 37.5 s. */
char *write_example (void);

CsTrace *open_trace (const char *path);

/* Its fonts last as long as the program. */
CsChartStyle make_style (gboolean is_dark);

CsColor get_pixel (cairo_surface_t *surface, double x, double y);
guint count_pixels (cairo_surface_t *surface, CsColor color);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (cairo_surface_t, cairo_surface_destroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (cairo_t, cairo_destroy)
