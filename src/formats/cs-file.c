#include "formats/cs-file.h"

#include <errno.h>
#include <fcntl.h>
#include <gio/gio.h>
#include <glib/gi18n.h>
#include <sys/stat.h>
#include <unistd.h>

#include "model/cs-error.h"

struct _CsFile
{
  char *path;
  int fd;
  struct stat status;
};

gboolean
cs_file_fail_as_changed (const CsFile *self, GError **error)
{
  return cs_fail_in_file (error, CS_ERROR_DAMAGED, self->path,
                          _ ("the file has changed since it was opened; open the profile again"));
}

CsFile *
cs_file_open (const char *path, GError **error)
{
  g_autoptr (CsFile) self = g_atomic_rc_box_new0 (CsFile);

  self->path = g_strdup (path);
  /* Opening a pipe would otherwise wait for a writer. */
  self->fd = open (path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
  if (self->fd < 0 || fstat (self->fd, &self->status) < 0)
    {
      cs_fail_with_errno (error, self->path, errno);
      return NULL;
    }

  if (!S_ISREG (self->status.st_mode))
    {
      cs_fail_in_file (error, CS_ERROR_FORMAT, path, _ ("not a regular file"));
      return NULL;
    }
  return g_steal_pointer (&self);
}

CsFile *
cs_file_ref (CsFile *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_file (gpointer data)
{
  CsFile *self = data;

  if (self->fd >= 0)
    close (self->fd);
  g_free (self->path);
}

void
cs_file_unref (CsFile *self)
{
  g_atomic_rc_box_release_full (self, clear_file);
}

const char *
cs_file_get_path (const CsFile *self)
{
  return self->path;
}

guint64
cs_file_get_size (const CsFile *self)
{
  return self->status.st_size;
}

gboolean
cs_file_holds (const CsFile *self, guint64 offset, guint64 count, guint64 stride)
{
  const guint64 size = cs_file_get_size (self);
  guint64 length;

  return count == 0
         || (g_uint64_checked_mul (&length, count, stride) && offset <= size
             && length <= size - offset);
}

gboolean
cs_file_read (const CsFile *self, guint64 offset, void *buffer, gsize size, GError **error)
{
  if (!cs_file_holds (self, offset, size, 1))
    return cs_fail_in_file (
      error, CS_ERROR_DAMAGED, self->path,
      _ ("the file is damaged or cut short: it refers to data beyond its end"));

  for (gsize done = 0; done < size;)
    {
      const gssize count = TEMP_FAILURE_RETRY (
        pread (self->fd, (char *) buffer + done, size - done, (off_t) (offset + done)));

      if (count < 0)
        return cs_fail_with_errno (error, self->path, errno);
      if (count == 0)
        return cs_file_fail_as_changed (self, error);
      done += count;
    }
  return TRUE;
}

gboolean
cs_file_check_unchanged (const CsFile *self, GError **error)
{
  struct stat now;

  if (fstat (self->fd, &now) < 0)
    return cs_fail_with_errno (error, self->path, errno);
  if (now.st_size != self->status.st_size || now.st_mtim.tv_sec != self->status.st_mtim.tv_sec
      || now.st_mtim.tv_nsec != self->status.st_mtim.tv_nsec)
    return cs_file_fail_as_changed (self, error);
  return TRUE;
}

static int
compare_names (gconstpointer a, gconstpointer b)
{
  return strcmp (*(const char *const *) a, *(const char *const *) b);
}

GPtrArray *
cs_list_folder (const char *folder)
{
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  GPtrArray *names = g_ptr_array_new_with_free_func (g_free);
  const char *name;

  while (dir != NULL && (name = g_dir_read_name (dir)) != NULL)
    g_ptr_array_add (names, g_strdup (name));
  g_ptr_array_sort (names, compare_names);
  return names;
}
