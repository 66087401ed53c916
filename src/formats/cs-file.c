#include "formats/cs-file.h"

#include <errno.h>
#include <fcntl.h>
#include <gio/gunixinputstream.h>
#include <glib/gi18n.h>
#include <sys/stat.h>
#include <unistd.h>

#include "model/cs-error.h"

#define NANOSECONDS_PER_SECOND G_GUINT64_CONSTANT (1000000000)

struct _CsFile
{
  char *path;
  int fd;
  CsFileStamp stamp;
};

static guint64
to_nanoseconds (struct timespec time)
{
  return time.tv_sec * NANOSECONDS_PER_SECOND + time.tv_nsec;
}

static CsFileStamp
take_stamp (const struct stat *status)
{
  return (CsFileStamp){ status->st_size, to_nanoseconds (status->st_mtim),
                        to_nanoseconds (status->st_ctim), status->st_mode, status->st_nlink };
}

/* chmod, ln and rm change the inode too, and leave the contents alone. */
static gboolean
has_changed (const CsFileStamp *old, const CsFileStamp *now)
{
  return now->size != old->size || now->modified != old->modified
         || (now->changed != old->changed && now->mode == old->mode
             && now->n_links == old->n_links);
}

static gboolean
fail_as_changed (const CsFile *self, GError **error)
{
  return cs_fail_in_file (error, CS_ERROR_DAMAGED, self->path,
                          _ ("the file has changed since it was opened; open the profile again"));
}

CsFile *
cs_file_open (const char *path, GError **error)
{
  g_autoptr (CsFile) self = g_atomic_rc_box_new0 (CsFile);
  struct stat status;

  self->path = g_strdup (path);
  /* Opening a pipe would otherwise wait for a writer. */
  self->fd = open (path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
  if (self->fd < 0 || fstat (self->fd, &status) < 0)
    {
      cs_fail_with_errno (error, self->path, errno);
      return NULL;
    }

  if (!S_ISREG (status.st_mode))
    {
      cs_fail_in_file (error, CS_ERROR_FORMAT, path, _ ("not a regular file"));
      return NULL;
    }

  self->stamp = take_stamp (&status);
  return g_steal_pointer (&self);
}

CsFile *
cs_file_reopen (const char *path, const CsFileStamp *stamp, GError **error)
{
  g_autoptr (CsFile) self = cs_file_open (path, error);

  if (self != NULL && has_changed (stamp, &self->stamp))
    {
      fail_as_changed (self, error);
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
  return self->stamp.size;
}

const CsFileStamp *
cs_file_get_stamp (const CsFile *self)
{
  return &self->stamp;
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
        return fail_as_changed (self, error);
      done += count;
    }
  return TRUE;
}

GInputStream *
cs_file_open_stream (const CsFile *self)
{
  return g_unix_input_stream_new (self->fd, FALSE);
}

gboolean
cs_file_check_unchanged (const CsFile *self, GError **error)
{
  struct stat status;
  CsFileStamp now;

  if (fstat (self->fd, &status) < 0)
    return cs_fail_with_errno (error, self->path, errno);

  now = take_stamp (&status);
  return !has_changed (&self->stamp, &now) || fail_as_changed (self, error);
}

gboolean
cs_check_path_unchanged (const char *path, const CsFileStamp *stamp, GError **error)
{
  g_autoptr (CsFile) file = cs_file_reopen (path, stamp, error);

  return file != NULL;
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
    if (!g_str_has_prefix (name, "._"))
      g_ptr_array_add (names, g_strdup (name));
  g_ptr_array_sort (names, compare_names);
  return names;
}
