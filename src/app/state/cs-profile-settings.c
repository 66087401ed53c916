#include "app/state/cs-profile-settings.h"

#define MOST_PROFILES 200

GVariant *
cs_profile_settings_dup_identity (const CsExperiment *profile, GFile *file)
{
  const GPtrArray *metrics = cs_experiment_get_metrics (profile);
  g_autoptr (GChecksum) sum = g_checksum_new (G_CHECKSUM_MD5);
  g_autofree char *path = g_file_get_parse_name (file);

  for (guint i = 0; i < metrics->len; i++)
    {
      const CsMetricInfo *info = cs_metric_get_info (metrics->pdata[i]);
      g_autofree char *line = g_strdup_printf ("%u %s\n", info->number, info->name);

      g_checksum_update (sum, (const guchar *) line, -1);
    }
  return g_variant_ref_sink (g_variant_new ("(ss)", path, g_checksum_get_string (sum)));
}

static gboolean
has_identity (GVariant *entry, GVariant *identity)
{
  g_autoptr (GVariant) own = g_variant_get_child_value (entry, 0);

  return g_variant_equal (own, identity);
}

GVariant *
cs_profile_settings_dup_entry (GSettings *settings, const char *key, GVariant *identity)
{
  g_autoptr (GVariant) entries = g_settings_get_value (settings, key);

  for (gsize i = 0; i < g_variant_n_children (entries); i++)
    {
      g_autoptr (GVariant) entry = g_variant_get_child_value (entries, i);

      if (has_identity (entry, identity))
        return g_steal_pointer (&entry);
    }
  return NULL;
}

void
cs_profile_settings_store (GSettings *settings,
                           const char *key,
                           GVariant *identity,
                           GVariant *entry)
{
  g_autoptr (GVariant) before = g_settings_get_value (settings, key);
  GVariantBuilder entries = G_VARIANT_BUILDER_INIT (g_variant_get_type (before));

  if (entry != NULL)
    g_variant_builder_add_value (&entries, entry);
  for (gsize i = 0, count = 1; i < g_variant_n_children (before) && count < MOST_PROFILES; i++)
    {
      g_autoptr (GVariant) other = g_variant_get_child_value (before, i);

      if (has_identity (other, identity))
        continue;
      g_variant_builder_add_value (&entries, other);
      count++;
    }
  g_settings_set_value (settings, key, g_variant_builder_end (&entries));
}
