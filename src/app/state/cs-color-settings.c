#include "app/state/cs-color-settings.h"

GPtrArray *
cs_color_settings_load (GSettings *settings)
{
  GPtrArray *overrides = g_ptr_array_new_with_free_func ((GDestroyNotify) cs_color_override_free);
  g_autoptr (GVariantIter) iter = NULL;
  const char *pattern;
  const char *text;
  CsColor color;

  g_settings_get (settings, CS_COLORS_KEY, "a(ss)", &iter);
  while (g_variant_iter_next (iter, "(&s&s)", &pattern, &text))
    if (cs_color_parse (text, &color))
      g_ptr_array_add (overrides, cs_color_override_new (pattern, color));
  return overrides;
}

static void
store (GSettings *settings, const GPtrArray *overrides)
{
  GVariantBuilder builder;

  g_variant_builder_init (&builder, G_VARIANT_TYPE ("a(ss)"));
  for (guint i = 0; i < overrides->len; i++)
    {
      const CsColorOverride *override = g_ptr_array_index (overrides, i);
      g_autofree char *color = cs_color_to_string (override->color);

      g_variant_builder_add (&builder, "(ss)", override->pattern, color);
    }
  g_settings_set_value (settings, CS_COLORS_KEY, g_variant_builder_end (&builder));
}

static gboolean
has_pattern (gconstpointer override, gconstpointer pattern)
{
  return g_str_equal (((const CsColorOverride *) override)->pattern, pattern);
}

void
cs_color_settings_set (GSettings *settings, const char *pattern, CsColor color)
{
  g_autoptr (GPtrArray) overrides = cs_color_settings_load (settings);
  guint position = 0;

  if (g_ptr_array_find_with_equal_func (overrides, pattern, has_pattern, &position))
    g_ptr_array_remove_index (overrides, position);
  g_ptr_array_insert (overrides, (int) position, cs_color_override_new (pattern, color));
  store (settings, overrides);
}

void
cs_color_settings_remove (GSettings *settings, const char *pattern)
{
  g_autoptr (GPtrArray) overrides = cs_color_settings_load (settings);
  guint position;

  if (g_ptr_array_find_with_equal_func (overrides, pattern, has_pattern, &position))
    g_ptr_array_remove_index (overrides, position);
  store (settings, overrides);
}
