#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* The saved positions of all profiles, each known by its profile's path and its name. */
#define CS_POSITIONS_KEY "trace-positions"

/* Those of @path, newest first, as an a(sa{sv}) of names and unchecked positions. */
GVariant *cs_position_settings_list (GSettings *settings, const char *path);

/* Replaces any of that name with @position, an a{sv} that may be floating, or NULL to remove it. */
void cs_position_settings_set (GSettings *settings,
                               const char *path,
                               const char *name,
                               GVariant *position);

G_END_DECLS
