#include "report/flame/cs-flame-change.h"

#include <glib/gi18n.h>

/* The greater cost over the lesser, at which each step away from the middle begins. */
static const double factors[CS_UNCHANGED_STEP] = { 1.05, 1.25, 2 };

/* Blue and orange stay apart in every common kind of colour blindness. */
static const CsColor light_colors[CS_N_CHANGE_STEPS] = {
  0x5c9ce6ff, 0x94bff0ff, 0xc9def7ff, 0xe3e2e0ff, 0xfddcb5ff, 0xfbb36bff, 0xf28030ff,
};
static const CsColor dark_colors[CS_N_CHANGE_STEPS] = {
  0x1f6fd6ff, 0x275897ff, 0x30445fff, 0x404043ff, 0x61462dff, 0x8c4e17ff, 0xbd5400ff,
};

guint
cs_change_step_find (double ref, double dev)
{
  guint distance = 0;

  if (ref == dev)
    return CS_UNCHANGED_STEP;

  while (distance < CS_UNCHANGED_STEP && MAX (ref, dev) >= factors[distance] * MIN (ref, dev))
    distance++;
  return dev > ref ? CS_UNCHANGED_STEP + distance : CS_UNCHANGED_STEP - distance;
}

CsColor
cs_change_step_get_color (guint step, const CsPalette *palette)
{
  return palette == cs_palette_get (TRUE) ? dark_colors[step] : light_colors[step];
}

char *
cs_change_step_dup_title (guint step)
{
  if (step == CS_UNCHANGED_STEP)
    return g_strdup (_ ("about the same"));
  if (step < CS_UNCHANGED_STEP)
    return g_strdup_printf (step == 0 ? _ ("−%.2g%% or beyond") : _ ("from −%.2g%%"),
                            100 * (1 - 1 / factors[CS_UNCHANGED_STEP - step - 1]));
  return g_strdup_printf (step == CS_N_CHANGE_STEPS - 1 ? _ ("+%.0f%% or beyond")
                                                        : _ ("from +%.0f%%"),
                          100 * (factors[step - CS_UNCHANGED_STEP - 1] - 1));
}
