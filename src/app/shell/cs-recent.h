#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* The profiles that were opened last, which the application's @settings keep. */

void cs_recent_add (GSettings *settings, GFile *file);
void cs_recent_clear (GSettings *settings);

/* An array of GFile, with the latest first. */
GPtrArray *cs_recent_list (GSettings *settings);

/* The item activates @action with a name for g_file_parse_name(). */
void cs_profile_menu_append (GMenu *menu, GFile *file, const char *action);

/* Replaces the items of @menu by such items. */
void cs_recent_fill_menu (GSettings *settings, GMenu *menu, const char *action);

G_END_DECLS
