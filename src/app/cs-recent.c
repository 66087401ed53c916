#include "app/cs-recent.h"

#include "app/cs-profile-labels.h"

#define KEY "recent-profiles"
#define MOST_RECENT 10

void
cs_recent_add (GSettings *settings, GFile *file)
{
  g_auto (GStrv) before = g_settings_get_strv (settings, KEY);
  g_autofree char *path = g_file_get_parse_name (file);
  const char *paths[MOST_RECENT + 1] = { path };
  guint n_paths = 1;

  for (guint i = 0; before[i] != NULL && n_paths < MOST_RECENT; i++)
    if (!g_str_equal (before[i], path))
      paths[n_paths++] = before[i];
  g_settings_set_strv (settings, KEY, paths);
}

void
cs_recent_clear (GSettings *settings)
{
  g_settings_reset (settings, KEY);
}

static char *
dup_label (const char *path)
{
  g_autoptr (GFile) file = g_file_parse_name (path);
  g_autofree char *name = cs_profile_dup_name_and_folder (file);
  GString *label = g_string_new (name);

  /* A single one would mark a mnemonic. */
  g_string_replace (label, "_", "__", 0);
  return g_string_free (label, FALSE);
}

void
cs_recent_fill_menu (GSettings *settings, GMenu *menu, const char *action)
{
  g_auto (GStrv) paths = g_settings_get_strv (settings, KEY);

  g_menu_remove_all (menu);
  for (guint i = 0; paths[i] != NULL; i++)
    {
      g_autofree char *label = dup_label (paths[i]);
      g_autoptr (GMenuItem) item = g_menu_item_new (label, NULL);

      g_menu_item_set_action_and_target (item, action, "s", paths[i]);
      g_menu_append_item (menu, item);
    }
}
