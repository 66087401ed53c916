#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* The recently opened profiles, which are kept in the application's @settings. */

void cs_recent_add (GSettings *settings, GFile *file);
void cs_recent_clear (GSettings *settings);

/* The recent profiles as an array of GFile, newest first. */
GPtrArray *cs_recent_list (GSettings *settings);

/* Appends an item for @file, which activates @action with a name for g_file_parse_name(). */
void cs_profile_menu_append (GMenu *menu, GFile *file, const char *action);

/* Replaces the items of @menu by such items for the recent profiles. */
void cs_recent_fill_menu (GSettings *settings, GMenu *menu, const char *action);

G_END_DECLS
