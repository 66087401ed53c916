#pragma once

#include <glib.h>

/* Opens the profile in @folder through a server in this process, and asks it everything, while
 * @edits damage the messages on their way. Each is four bytes: which message, counted from 0 for
 * requests and from 128 for replies; a place in its body; and the byte to put there. Gives whether
 * the profile opened. */
gboolean converse (const char *folder, GBytes *edits);

/* Whether @bytes are whole frames. */
gboolean decode_frames (GBytes *bytes);
