#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* The path of the sampler's file of that @name. Fails if it cannot be read, or if there is no
 * sampler for this processor. */
char *cs_sampler_find_file (const char *name, GError **error);

G_END_DECLS
