#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

typedef gboolean (*CsWriteFunc) (GOutputStream *stream, gconstpointer data, GError **error);

/* Lets @writer fill a temporary file, which then replaces @path or, if that is a symbolic link, its
 * target. A read-only file is refused. On failure, an existing file is left unchanged, and the
 * error names @path. */
gboolean cs_replace_file (const char *path, CsWriteFunc writer, gconstpointer data, GError **error);

gboolean cs_replace_file_with_bytes (const char *path, GBytes *bytes, GError **error);

G_END_DECLS
