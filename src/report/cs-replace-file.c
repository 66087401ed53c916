#include "report/cs-replace-file.h"

#include <errno.h>
#include <fcntl.h>
#include <gio/gunixoutputstream.h>
#include <glib/gstdio.h>

#include "model/cs-error.h"

/* g_file_replace() would write in place through a link, and leave half of a new file behind. The
 * errors of g_file_set_contents() name its temporary file. */
gboolean
cs_replace_file (const char *path, CsWriteFunc writer, gconstpointer data, GError **error)
{
  g_autofree char *name = g_filename_display_name (path);
  g_autofree char *folder = g_path_get_dirname (path);

  /* The file's own name may be too long to add to. */
  g_autofree char *draft = g_build_filename (folder, ".callscope-XXXXXX", NULL);
  const int fd = g_mkstemp_full (draft, O_WRONLY | O_CLOEXEC, 0666);
  g_autoptr (GOutputStream) stream = NULL;
  GStatBuf old;

  if (fd < 0)
    return cs_fail_with_errno (error, path, errno);

  /* A private file stays private. */
  if (g_stat (path, &old) == 0)
    fchmod (fd, old.st_mode & 0777);

  stream = g_unix_output_stream_new (fd, TRUE);
  if (!writer (stream, data, error))
    g_prefix_error (error, "%s: ", name);
  else if (g_fsync (fd) != 0 || g_rename (draft, path) != 0)
    cs_fail_with_errno (error, path, errno);
  else
    return TRUE;

  g_unlink (draft);
  return FALSE;
}

static gboolean
write_bytes (GOutputStream *stream, gconstpointer bytes, GError **error)
{
  gsize size;
  const void *data = g_bytes_get_data ((GBytes *) bytes, &size);

  return g_output_stream_write_all (stream, data, size, NULL, NULL, error);
}

gboolean
cs_replace_file_with_bytes (const char *path, GBytes *bytes, GError **error)
{
  return cs_replace_file (path, write_bytes, bytes, error);
}
