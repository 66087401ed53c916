#include "app/timeline/cs-position-settings.h"

GVariant *
cs_position_settings_list (GSettings *settings, const char *path)
{
  g_autoptr (GVariant) entries = g_settings_get_value (settings, CS_POSITIONS_KEY);
  GVariantBuilder own = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a(sa{sv})"));

  for (gsize i = 0; i < g_variant_n_children (entries); i++)
    {
      g_autofree char *entry_path = NULL;
      g_autofree char *name = NULL;
      g_autoptr (GVariant) position = NULL;

      g_variant_get_child (entries, i, "(ss@a{sv})", &entry_path, &name, &position);
      if (g_str_equal (entry_path, path))
        g_variant_builder_add (&own, "(s@a{sv})", name, position);
    }
  return g_variant_ref_sink (g_variant_builder_end (&own));
}

void
cs_position_settings_set (GSettings *settings,
                          const char *path,
                          const char *name,
                          GVariant *position)
{
  g_autoptr (GVariant) before = g_settings_get_value (settings, CS_POSITIONS_KEY);
  GVariantBuilder entries = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a(ssa{sv})"));

  if (position != NULL)
    g_variant_builder_add (&entries, "(ss@a{sv})", path, name, position);
  for (gsize i = 0; i < g_variant_n_children (before); i++)
    {
      g_autoptr (GVariant) entry = g_variant_get_child_value (before, i);
      const char *entry_path;
      const char *entry_name;

      g_variant_get (entry, "(&s&s@a{sv})", &entry_path, &entry_name, NULL);
      if (!g_str_equal (entry_path, path) || !g_str_equal (entry_name, name))
        g_variant_builder_add_value (&entries, entry);
    }
  g_settings_set_value (settings, CS_POSITIONS_KEY, g_variant_builder_end (&entries));
}
