#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Sets up the user's locale and language. TEXTDOMAINDIR names translations that are not
 * installed. */
void cs_locale_init (void);

G_END_DECLS
