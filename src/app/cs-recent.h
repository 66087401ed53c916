#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* The profiles that were opened last, which the application's @settings keep. */

void cs_recent_add (GSettings *settings, GFile *file);
void cs_recent_clear (GSettings *settings);

/* Replaces the items of @menu. Each activates @action with a name for g_file_parse_name(). */
void cs_recent_fill_menu (GSettings *settings, GMenu *menu, const char *action);

G_END_DECLS
