#pragma once

#include "report/charts/cs-chart-style.h"

G_BEGIN_DECLS

/* Hashes @name with FNV-1a, since g_str_hash() may change between versions. */
guint32 cs_hash_for_color (const char *name);

gboolean cs_palette_is_dark (const CsPalette *self);

/* The palette's text color, or the other palette's if that is more legible on @color. */
CsColor cs_palette_get_text_on (const CsPalette *self, CsColor color);

/* An opaque color with @strength of @color, and the rest of @ground. */
CsColor cs_color_mix (CsColor color, CsColor ground, double strength);

/* WCAG's contrast ratio, from 1 to 21. */
double cs_color_get_contrast (CsColor color, CsColor ground);

/* The distance in the Oklab space, where 0.02 is just noticeable and black is 1 from white. */
double cs_color_get_distance (CsColor first, CsColor second);

typedef enum
{
  CS_VISION_NORMAL,
  CS_VISION_PROTANOPIA,
  CS_VISION_DEUTERANOPIA,
  CS_VISION_TRITANOPIA,
  CS_N_VISIONS,
} CsVision;

/* The distance for one kind of color vision, and the least distance over all kinds. */
double cs_color_get_distance_for (CsColor first, CsColor second, CsVision vision);
double cs_color_get_least_distance (CsColor first, CsColor second);

/* Parses "#3584e4", or the name of a color in CSS. */
gboolean cs_color_parse (const char *text, CsColor *color);
char *cs_color_to_string (CsColor color);

G_END_DECLS
