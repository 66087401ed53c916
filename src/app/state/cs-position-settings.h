#pragma once

#include <gio/gio.h>

#include "model/cs-progress.h"

G_BEGIN_DECLS

/* The saved positions of all profiles, each identified by its profile's path and its name. */
#define CS_POSITIONS_KEY "trace-positions"

/* The positions of @path, newest first, as an a(sa{sv}) of names and unchecked positions. */
GVariant *cs_position_settings_list (GSettings *settings, const char *path);

/* Stores @position, an a{sv} that may be floating, replacing any of that name. NULL removes it. */
void cs_position_settings_set (GSettings *settings,
                               const char *path,
                               const char *name,
                               GVariant *position);

/* How many of the most recent profiles keep their positions even if they are missing. A database
 * may be gone only briefly, while it is rewritten or renamed. */
#define CS_N_SPARED_PROFILES 20

/* A CsJob's work function for the key's value. Returns the paths of deleted profiles as a GStrv. */
gpointer
cs_position_settings_find_stale (gconstpointer entries, CsProgress *progress, GError **error);

/* Removes all positions of these @paths. */
void cs_position_settings_forget (GSettings *settings, const char *const *paths);

G_END_DECLS
