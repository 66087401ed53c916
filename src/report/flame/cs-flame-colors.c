#include "report/flame/cs-flame-colors.h"

#include "report/colors/cs-color.h"
#include "report/flame/cs-flame-change.h"

/* How much of its colour a box keeps; the rest is background. */
#define LOOP_STRENGTH 0.52
#define LINE_STRENGTH 0.33
#define MERGED_STRENGTH 0.55
#define UNMATCHED_STRENGTH 0.35

#define N_HUES 18
#define N_TONES 3
#define N_SHADES 4
#define SHADE_STEP 0.08

static const struct
{
  double start;
  CsColor light;
  CsColor dark;
} steps[CS_N_IMBALANCE_STEPS] = {
  { 1, 0xaecdf2ff, 0x2c5282ff },    { 1.1, 0xf9f0a8ff, 0x3d6655ff },
  { 1.25, 0xf9d96bff, 0x6e701cff }, { 1.5, 0xffb45eff, 0x9c5d0cff },
  { 2, 0xff8c55ff, 0xb8460fff },    { 4, 0xf4626aff, 0xcc1f3cff },
};

static CsColor
get_grey (const CsPalette *palette)
{
  return cs_palette_is_dark (palette) ? 0x505054ff : 0xd2d1cfff;
}

static CsColor
encode_channel (double linear)
{
  const double value = linear > 0.0031308 ? 1.055 * pow (linear, 1 / 2.4) - 0.055 : 12.92 * linear;

  return (CsColor) lround (255 * CLAMP (value, 0, 1));
}

/* In the Oklab space, all hues of one lightness give text the same contrast. */
static CsColor
convert_oklch (double lightness, double chroma, double hue)
{
  const double a = chroma * cos (hue);
  const double b = chroma * sin (hue);
  const double l = pow (lightness + 0.3963378 * a + 0.2158038 * b, 3);
  const double m = pow (lightness - 0.1055613 * a - 0.0638542 * b, 3);
  const double s = pow (lightness - 0.0894842 * a - 1.2914855 * b, 3);

  return encode_channel (4.0767417 * l - 3.3077116 * m + 0.2309699 * s) << 24
         | encode_channel (-1.2684380 * l + 2.6097574 * m - 0.3413194 * s) << 16
         | encode_channel (-0.0041961 * l - 0.7034186 * m + 1.7076147 * s) << 8 | 0xff;
}

CsColor
cs_color_for_module (const CsPalette *palette, const char *module)
{
  const guint32 hash = cs_hash_for_color (cs_path_get_base (module));
  const double hue = 2 * G_PI * (hash % N_HUES) / N_HUES;
  const guint tone = hash / N_HUES % N_TONES;

  if (*module == '\0')
    return get_grey (palette);
  return cs_palette_is_dark (palette)
           ? convert_oklch (0.42 + 0.055 * tone, 0.085 + 0.01 * tone, hue)
           : convert_oklch (0.87 - 0.055 * tone, 0.085 + 0.015 * tone, hue);
}

double
cs_imbalance_step_get_start (guint step)
{
  return steps[step].start;
}

CsColor
cs_color_for_imbalance (const CsPalette *palette, double imbalance)
{
  guint step = 0;

  if (isnan (imbalance))
    return get_grey (palette);

  while (step + 1 < CS_N_IMBALANCE_STEPS && imbalance >= steps[step + 1].start)
    step++;
  return cs_palette_is_dark (palette) ? steps[step].dark : steps[step].light;
}

static CsColor
fade (CsColor color, double strength)
{
  return (color & 0xffffff00) | (CsColor) lround (strength * (color & 0xff));
}

static double
get_statement_strength (CsKind kind)
{
  return kind == CS_KIND_LOOP ? LOOP_STRENGTH : LINE_STRENGTH;
}

/* Functions differ a little, so that a program of one module is not one flat colour. */
static double
get_strength (const CsScope *scope)
{
  if (cs_kind_is_statement (scope->kind))
    return get_statement_strength (scope->kind);
  return 1 - SHADE_STEP * (cs_hash_for_color (scope->procedure) % N_SHADES);
}

/* The root, entries, modules and files are no procedures. */
static CsColor
get_procedure_color (const CsFlame *self, const CsScope *scope, const CsPalette *palette)
{
  if (!cs_kind_is_code (scope->kind) || *scope->procedure == '\0')
    return get_grey (palette);
  return fade (cs_procedure_colors_get (self->colors, scope->procedure, palette),
               cs_kind_is_statement (scope->kind) ? get_statement_strength (scope->kind) : 1);
}

CsColor
cs_flame_get_box_color (const CsFlame *self, const CsFlameBox *box, const CsPalette *palette)
{
  CsColor color;

  if (box->n_merged > 0)
    return fade (get_grey (palette), MERGED_STRENGTH);

  /* Where the colour is a figure, a paler one would read as another figure. */
  if (self->comparison != NULL)
    color = cs_change_step_get_color (cs_flame_get_change_step (self, box), palette);
  else if (self->imbalance != NULL)
    color = cs_color_for_imbalance (palette, cs_flame_get_imbalance (self, box));
  else if (self->colors != NULL)
    color = get_procedure_color (self, &box->scope, palette);
  else
    color = fade (cs_color_for_module (palette, box->scope.module), get_strength (&box->scope));

  if (self->search != NULL && !cs_flame_is_match (self, box))
    return fade (color, UNMATCHED_STRENGTH);
  return color;
}
