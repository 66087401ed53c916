#pragma once

#include <pango/pangocairo.h>

G_BEGIN_DECLS

#define CS_N_SERIES_COLORS 8

/* 0xRRGGBBAA */
typedef guint32 CsColor;

typedef struct
{
  CsColor background; /* what a chart expects to be drawn on */
  CsColor text;
  CsColor dim_text;
  CsColor axis;
  CsColor grid;
  CsColor band;
  CsColor highlight;
  CsColor series[CS_N_SERIES_COLORS];
} CsPalette;

typedef struct
{
  const CsPalette *palette;
  PangoContext *fonts; /* its font description is the chart's font */
} CsChartStyle;

const CsPalette *cs_palette_get (gboolean is_dark);

void cs_color_apply (CsColor color, cairo_t *cr);

double cs_chart_style_get_line_height (const CsChartStyle *self);
double cs_chart_style_measure (const CsChartStyle *self, const char *text);

/* Draws one line of plain text, centered on @y. It starts at @x for an @align of 0, and ends there
 * for 1. */
void cs_chart_style_draw_text (const CsChartStyle *self,
                               cairo_t *cr,
                               const char *text,
                               double x,
                               double y,
                               double align);

G_END_DECLS
