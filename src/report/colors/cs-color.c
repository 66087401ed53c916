#include "report/colors/cs-color.h"

#include <math.h>

#define LEGIBLE_CONTRAST 4.5

enum
{
  RED = 24,
  GREEN = 16,
  BLUE = 8,
};

guint32
cs_hash_for_color (const char *name)
{
  guint32 hash = 2166136261U;

  for (; *name != '\0'; name++)
    hash = (hash ^ (guchar) *name) * 16777619U;
  return hash ^ hash >> 16;
}

gboolean
cs_palette_is_dark (const CsPalette *self)
{
  return self == cs_palette_get (TRUE);
}

CsColor
cs_palette_get_text_on (const CsPalette *self, CsColor color)
{
  const CsColor other = cs_palette_get (!cs_palette_is_dark (self))->text;
  const double contrast = cs_color_get_contrast (self->text, color);

  return contrast >= LEGIBLE_CONTRAST || contrast >= cs_color_get_contrast (other, color)
           ? self->text
           : other;
}

CsColor
cs_color_mix (CsColor color, CsColor ground, double strength)
{
  CsColor mixed = 0xff;

  for (guint shift = BLUE; shift <= RED; shift += 8)
    mixed |= (CsColor) lrint (strength * (color >> shift & 0xff)
                              + (1 - strength) * (ground >> shift & 0xff))
             << shift;
  return mixed;
}

static double
decode_channel (CsColor color, guint shift)
{
  const double value = (color >> shift & 0xff) / 255.0;

  return value > 0.04045 ? pow ((value + 0.055) / 1.055, 2.4) : value / 12.92;
}

static double
get_luminance (CsColor color)
{
  return 0.2126 * decode_channel (color, RED) + 0.7152 * decode_channel (color, GREEN)
         + 0.0722 * decode_channel (color, BLUE);
}

double
cs_color_get_contrast (CsColor color, CsColor ground)
{
  const double ratio = (get_luminance (cs_color_mix (color, ground, (color & 0xff) / 255.0)) + 0.05)
                       / (get_luminance (ground) + 0.05);

  return fmax (ratio, 1 / ratio);
}

typedef struct
{
  double lightness;
  double a;
  double b;
} Oklab;

/* In linear RGB. From Machado, Oliveira and Fernandes (2009), at full severity. */
static const double visions[CS_N_VISIONS][3][3] = {
  [CS_VISION_NORMAL] = { { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } },
  [CS_VISION_PROTANOPIA] = { { 0.152286, 1.052583, -0.204868 },
                             { 0.114503, 0.786281, 0.099216 },
                             { -0.003882, -0.048116, 1.051998 } },
  [CS_VISION_DEUTERANOPIA] = { { 0.367322, 0.860646, -0.227968 },
                               { 0.280085, 0.672501, 0.047413 },
                               { -0.011820, 0.042940, 0.968881 } },
  [CS_VISION_TRITANOPIA] = { { 1.255528, -0.076749, -0.178779 },
                             { -0.078411, 0.930809, 0.147602 },
                             { 0.004733, 0.691367, 0.303900 } },
};

static double
see_channel (const double weights[3], const double channels[3])
{
  return CLAMP (weights[0] * channels[0] + weights[1] * channels[1] + weights[2] * channels[2], 0,
                1);
}

static Oklab
convert_to_oklab (CsColor color, CsVision vision)
{
  const double channels[] = { decode_channel (color, RED), decode_channel (color, GREEN),
                              decode_channel (color, BLUE) };
  const double red = see_channel (visions[vision][0], channels);
  const double green = see_channel (visions[vision][1], channels);
  const double blue = see_channel (visions[vision][2], channels);
  const double l = cbrt (0.4122215 * red + 0.5363325 * green + 0.0514460 * blue);
  const double m = cbrt (0.2119035 * red + 0.6806995 * green + 0.1073970 * blue);
  const double s = cbrt (0.0883025 * red + 0.2817188 * green + 0.6299787 * blue);

  return (Oklab){ 0.2104543 * l + 0.7936178 * m - 0.0040720 * s,
                  1.9779985 * l - 2.4285922 * m + 0.4505937 * s,
                  0.0259040 * l + 0.7827718 * m - 0.8086758 * s };
}

double
cs_color_get_distance_for (CsColor first, CsColor second, CsVision vision)
{
  const Oklab p = convert_to_oklab (first, vision);
  const Oklab q = convert_to_oklab (second, vision);

  return hypot (p.lightness - q.lightness, hypot (p.a - q.a, p.b - q.b));
}

double
cs_color_get_distance (CsColor first, CsColor second)
{
  return cs_color_get_distance_for (first, second, CS_VISION_NORMAL);
}

double
cs_color_get_least_distance (CsColor first, CsColor second)
{
  double least = INFINITY;

  for (CsVision vision = 0; vision < CS_N_VISIONS; vision++)
    least = fmin (least, cs_color_get_distance_for (first, second, vision));
  return least;
}

gboolean
cs_color_parse (const char *text, CsColor *color)
{
  PangoColor parsed;

  if (!pango_color_parse (&parsed, text))
    return FALSE;

  *color = (CsColor) (parsed.red >> 8) << RED | (CsColor) (parsed.green >> 8) << GREEN
           | (CsColor) (parsed.blue >> 8) << BLUE | 0xff;
  return TRUE;
}

char *
cs_color_to_string (CsColor color)
{
  return g_strdup_printf ("#%06x", color >> 8);
}
