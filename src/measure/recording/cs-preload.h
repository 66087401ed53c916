#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* The sampler, by a path that the loader accepts. */
typedef struct
{
  char *path;
  char *link_folder; /* optional; it is removed again */
} CsPreload;

/* Fails if the sampler is not installed, or cannot be loaded into @program, as found in the
 * PATH. */
gboolean cs_preload_init (CsPreload *self, const char *program, GError **error);
void cs_preload_clear (CsPreload *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CsPreload, cs_preload_clear)

G_END_DECLS
