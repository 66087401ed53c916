#pragma once

#include "formats/cs-file.h"

G_BEGIN_DECLS

/* The whole of a UTF-8 file of at most @max_size bytes, without its byte order mark. */
char *cs_text_file_read (const char *path, guint64 max_size, GError **error);

G_END_DECLS
