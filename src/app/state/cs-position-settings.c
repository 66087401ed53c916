#include "app/state/cs-position-settings.h"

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
      if (!g_str_equal (entry_path, path) || (name != NULL && !g_str_equal (entry_name, name)))
        g_variant_builder_add_value (&entries, entry);
    }
  g_settings_set_value (settings, CS_POSITIONS_KEY, g_variant_builder_end (&entries));
}

/* A profile on a disk that is not mounted is not deleted. Its mount point is then empty, or further
 * up than the folder that held the database. */
static gboolean
is_deleted (const char *name)
{
  g_autoptr (GFile) file = g_file_parse_name (name);

  for (guint level = 0; level <= 2 && file != NULL; level++)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (GDir) folder = g_dir_open (g_file_peek_path (file), 0, &error);
      g_autoptr (GFile) parent = g_file_get_parent (file);

      if (!g_error_matches (error, G_FILE_ERROR, G_FILE_ERROR_NOENT))
        return level > 0 && folder != NULL && g_dir_read_name (folder) != NULL;
      g_set_object (&file, parent);
    }
  return FALSE;
}

gpointer
cs_position_settings_find_stale (gconstpointer entries, CsProgress *progress, GError **error)
{
  g_autoptr (GStrvBuilder) stale = g_strv_builder_new ();
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  GVariantIter iter;
  const char *path;

  g_variant_iter_init (&iter, (GVariant *) entries);
  while (g_variant_iter_next (&iter, "(&s&s@a{sv})", &path, NULL, NULL))
    if (g_hash_table_add (seen, (gpointer) path) && g_hash_table_size (seen) > CS_N_SPARED_PROFILES
        && g_path_is_absolute (path) && is_deleted (path))
      g_strv_builder_add (stale, path);
  return g_strv_builder_end (stale);
}

void
cs_position_settings_forget (GSettings *settings, const char *const *paths)
{
  for (; *paths != NULL; paths++)
    cs_position_settings_set (settings, *paths, NULL, NULL);
}
