#pragma once

#include <gio/gio.h>

#include "model/cs-progress.h"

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

/* The most recent ones keep their positions while they are missing, since a database may be away
 * only to be rewritten or renamed. */
#define CS_N_SPARED_PROFILES 20

/* The work of a CsJob on the value of the key. It gives the paths of deleted profiles as a GStrv.
 */
gpointer
cs_position_settings_find_stale (gconstpointer entries, CsProgress *progress, GError **error);

/* Removes all the positions of these. */
void cs_position_settings_forget (GSettings *settings, const char *const *paths);

G_END_DECLS
