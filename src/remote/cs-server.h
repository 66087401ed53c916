#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* Answers a client until @input ends, and then cancels the calls that are left. It fails if the
 * client breaks the protocol. */
gboolean cs_serve (GInputStream *input, GOutputStream *output, GError **error);

G_END_DECLS
