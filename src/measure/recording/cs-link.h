#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* A compiler's command, with the sampler added if it links a static program. */
typedef struct
{
  GStrv command;
  const char *note; /* for the user; optional */
} CsLink;

gboolean cs_link_init (CsLink *self, const char *const *command, GError **error);
void cs_link_clear (CsLink *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CsLink, cs_link_clear)

G_END_DECLS
