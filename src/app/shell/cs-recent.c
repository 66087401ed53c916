#include "app/shell/cs-recent.h"

#include "app/widgets/cs-menus.h"
#include "report/cs-profile-names.h"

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

GPtrArray *
cs_recent_list (GSettings *settings)
{
  g_auto (GStrv) paths = g_settings_get_strv (settings, KEY);
  GPtrArray *files = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint i = 0; paths[i] != NULL; i++)
    g_ptr_array_add (files, g_file_parse_name (paths[i]));
  return files;
}

void
cs_profile_menu_append (GMenu *menu, GFile *file, const char *action)
{
  g_autofree char *path = g_file_get_parse_name (file);
  g_autofree char *name = cs_profile_dup_name_and_folder (file);

  cs_menu_append_text (menu, name, action, g_variant_new_string (path));
}

void
cs_recent_fill_menu (GSettings *settings, GMenu *menu, const char *action)
{
  g_autoptr (GPtrArray) files = cs_recent_list (settings);

  g_menu_remove_all (menu);
  for (guint i = 0; i < files->len; i++)
    cs_profile_menu_append (menu, g_ptr_array_index (files, i), action);
}
