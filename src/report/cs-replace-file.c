#include "report/cs-replace-file.h"

#include <errno.h>
#include <fcntl.h>
#include <gio/gunixoutputstream.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>

#include "model/cs-error.h"
#include "model/cs-printable.h"

/* Linux follows no more either. */
#define MAX_LINKS 40

/* Unlike realpath(), this also follows a link to a file that is yet to be made. */
static char *
follow_links (const char *path)
{
  char *target = g_strdup (path);
  char *link;

  for (guint i = 0; i < MAX_LINKS && (link = g_file_read_link (target, NULL)) != NULL; i++)
    {
      g_autofree char *folder = g_path_get_dirname (target);

      g_free (target);
      target = g_build_filename (g_path_is_absolute (link) ? "/" : folder, link, NULL);
      g_free (link);
    }
  return target;
}

static gboolean
fill (int fd, const char *path, CsWriteFunc writer, gconstpointer data, GError **error)
{
  g_autoptr (GOutputStream) stream = g_unix_output_stream_new (fd, TRUE);
  g_autofree char *name = cs_text_dup_printable (path);

  if (!writer (stream, data, error))
    {
      g_prefix_error (error, "%s: ", name);
      return FALSE;
    }

  /* Pipes and devices have nothing to put on disk. */
  return g_fsync (fd) == 0 || errno == EINVAL || cs_fail_with_errno (error, path, errno);
}

/* g_file_replace() would write in place through a link, and leave half of a new file behind. The
 * errors of g_file_set_contents() name its temporary file. */
static gboolean
replace (const char *path,
         const GStatBuf *old,
         CsWriteFunc writer,
         gconstpointer data,
         GError **error)
{
  g_autofree char *target = follow_links (path);
  g_autofree char *folder = g_path_get_dirname (target);

  /* The file's own name may be too long to add to. */
  g_autofree char *draft = g_build_filename (folder, ".callscope-XXXXXX", NULL);
  const int fd = g_mkstemp_full (draft, O_WRONLY | O_CLOEXEC, 0666);

  if (fd < 0)
    return cs_fail_with_errno (error, path, errno);

  /* A private file stays private. */
  if (old != NULL)
    fchmod (fd, old->st_mode & 0777);

  if (fill (fd, path, writer, data, error)
      && (g_rename (draft, target) == 0 || cs_fail_with_errno (error, path, errno)))
    return TRUE;

  g_unlink (draft);
  return FALSE;
}

gboolean
cs_replace_file (const char *path, CsWriteFunc writer, gconstpointer data, GError **error)
{
  GStatBuf old;
  int fd;

  if (g_stat (path, &old) != 0)
    return errno == ENOENT ? replace (path, NULL, writer, data, error)
                           : cs_fail_with_errno (error, path, errno);

  /* Renaming asks only the folder's permission, and root needs none. */
  if ((old.st_mode & 0222) == 0 || g_access (path, W_OK) != 0)
    {
      g_autofree char *name = cs_text_dup_printable (path);

      g_set_error (error, G_IO_ERROR, G_IO_ERROR_PERMISSION_DENIED, _ ("%s: the file is read-only"),
                   name);
      return FALSE;
    }

  if (S_ISREG (old.st_mode))
    return replace (path, &old, writer, data, error);

  /* A link may lead to a pipe or a device, which must stay one. */
  fd = open (path, O_WRONLY | O_CLOEXEC | O_NOCTTY);
  return fd >= 0 ? fill (fd, path, writer, data, error) : cs_fail_with_errno (error, path, errno);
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
