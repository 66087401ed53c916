#pragma once

#include "formats/cs-file.h"

G_BEGIN_DECLS

#define CS_BYTE_ORDER_MARK "\xef\xbb\xbf"

/* The first @size bytes of @file as valid UTF-8, without a byte order mark. An invalid byte becomes
 * U+FFFD. Zero bytes are not text, and fail with CS_ERROR_FORMAT. */
char *cs_text_file_read_start (const CsFile *file, gsize size, GError **error);

/* The same for the whole of a file that is no larger than @max_size. */
char *cs_text_file_read (const char *path, guint64 max_size, GError **error);

/* Like cs_file_open_stream(), in UTF-8. Invalid bytes and a byte order mark are kept. */
GInputStream *cs_text_file_open_stream (const CsFile *file, GError **error);

G_END_DECLS
