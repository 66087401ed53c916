#pragma once

#include <glib.h>

G_BEGIN_DECLS

#define CS_VDSO_PATH "[vdso]"

/* What a process recorded about a file that it ran. */
typedef struct
{
  const char *path;
  const char *build_id; /* in lower-case hex; if it is empty, the size and time decide */
  guint64 size;
  gint64 modified; /* in nanoseconds since 1970 */
} CsBinaryIdentity;

/* Opens the file that ran, or else its separate debug file, and sets @found_path to it. Returns -1
 * if neither exists any more, since another build would give wrong names. */
int cs_binary_file_open (const CsBinaryIdentity *identity, char **found_path);

G_END_DECLS
