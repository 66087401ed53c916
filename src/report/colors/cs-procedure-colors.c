#include "report/colors/cs-procedure-colors.h"

#include "report/colors/cs-swatch-choice.h"

/* Just enough to tell an idle line from one that has ended. */
#define IDLE_STRENGTH 0.045

struct _CsProcedureColors
{
  GHashTable *swatches; /* or NULL */
  GPtrArray *overrides;
};

CsColorOverride *
cs_color_override_new (const char *pattern, CsColor color)
{
  CsColorOverride *self = g_new (CsColorOverride, 1);

  *self = (CsColorOverride){ g_strdup (pattern), cs_glob_new (pattern), color | 0xff };
  return self;
}

void
cs_color_override_free (CsColorOverride *self)
{
  g_free (self->pattern);
  cs_glob_free (self->glob);
  g_free (self);
}

CsProcedureColors *
cs_procedure_colors_new (const CsTrace *trace, CsProgress *progress)
{
  CsProcedureColors *self = g_atomic_rc_box_new (CsProcedureColors);

  self->swatches = trace != NULL ? cs_choose_swatches (trace, progress) : NULL;
  self->overrides = g_ptr_array_new ();
  return self;
}

CsProcedureColors *
cs_procedure_colors_override (const CsProcedureColors *self, GPtrArray *overrides)
{
  CsProcedureColors *copy = g_atomic_rc_box_new (CsProcedureColors);

  copy->swatches = self->swatches != NULL ? g_hash_table_ref (self->swatches) : NULL;
  copy->overrides = g_ptr_array_ref (overrides);
  return copy;
}

CsProcedureColors *
cs_procedure_colors_ref (CsProcedureColors *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_colors (gpointer data)
{
  CsProcedureColors *self = data;

  g_clear_pointer (&self->swatches, g_hash_table_unref);
  g_ptr_array_unref (self->overrides);
}

void
cs_procedure_colors_unref (CsProcedureColors *self)
{
  g_atomic_rc_box_release_full (self, clear_colors);
}

CsColor
cs_procedure_colors_get (const CsProcedureColors *self, const char *name, const CsPalette *palette)
{
  gpointer swatch;

  for (guint i = 0; i < self->overrides->len; i++)
    {
      const CsColorOverride *override = g_ptr_array_index (self->overrides, i);

      if (g_str_equal (override->pattern, name) || cs_glob_matches (override->glob, name))
        return override->color;
    }

  if (g_str_equal (name, "<no activity>"))
    return cs_color_mix (palette->text, palette->background, IDLE_STRENGTH);
  if (self->swatches != NULL && g_hash_table_lookup_extended (self->swatches, name, NULL, &swatch))
    return cs_swatch_get_color (GPOINTER_TO_UINT (swatch), palette);
  return cs_swatch_get_color (cs_swatch_for_name (name), palette);
}
