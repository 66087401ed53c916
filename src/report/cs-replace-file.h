#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

typedef gboolean (*CsWriteFunc) (GOutputStream *stream, gconstpointer data, GError **error);

/* Has @writer fill a temporary file, which then takes the place of @path or, if that is a symbolic
 * link, of its target. A read-only file is refused. On failure an existing file stays as it was,
 * and the error names @path. */
gboolean cs_replace_file (const char *path, CsWriteFunc writer, gconstpointer data, GError **error);

gboolean cs_replace_file_with_bytes (const char *path, GBytes *bytes, GError **error);

G_END_DECLS
