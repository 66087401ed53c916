#include "support/cs-test-files.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <stdint.h>
#include <string.h>
#include <unistd.h>

/* @folder and all that is in it, each folder before its contents. */
static GPtrArray *
list_paths (const char *folder)
{
  GPtrArray *paths = g_ptr_array_new_with_free_func (g_free);

  g_ptr_array_add (paths, g_strdup (folder));
  for (guint i = 0; i < paths->len; i++)
    {
      const char *path = g_ptr_array_index (paths, i);
      g_autoptr (GDir) dir =
        g_file_test (path, G_FILE_TEST_IS_SYMLINK) ? NULL : g_dir_open (path, 0, NULL);

      for (const char *name; dir != NULL && (name = g_dir_read_name (dir)) != NULL;)
        g_ptr_array_add (paths, g_build_filename (path, name, NULL));
    }
  return paths;
}

static void
remove_folder (gpointer folder)
{
  g_autoptr (GPtrArray) paths = list_paths (folder);

  for (guint i = paths->len; i-- > 0;)
    g_assert_no_errno (g_remove (g_ptr_array_index (paths, i)));
  g_free (folder);
}

char *
cs_test_new_folder (void)
{
  char *folder = g_build_filename (g_get_tmp_dir (), "callscope été XXXXXX", NULL);

  g_assert_nonnull (g_mkdtemp (folder));
  g_test_queue_destroy (remove_folder, g_strdup (folder));
  return folder;
}

char *
cs_test_find_profile (const char *name)
{
  const gboolean is_example =
    g_strv_contains ((const char *const[]){ "heat-16x4", "heat-16x4-balanced", "heat-16x4-realtime",
                                            "orbits-scaling", NULL },
                     name);

  return g_test_build_filename (G_TEST_DIST, is_example ? "../data/examples" : "profiles", name,
                                NULL);
}

void
cs_test_write (const char *folder, const char *name, const char *text)
{
  cs_test_write_data (folder, name, text, strlen (text));
}

void
cs_test_write_data (const char *folder, const char *name, gconstpointer data, gsize size)
{
  g_autofree char *path = g_build_filename (folder, name, NULL);
  g_autofree char *parent = g_path_get_dirname (path);
  int fd;

  g_assert_no_errno (g_mkdir_with_parents (parent, 0700));
  g_assert_no_errno (fd = g_open (path, O_WRONLY | O_CREAT, 0600));
  g_assert_cmpint (write (fd, data, size), ==, size);
  g_assert_no_errno (ftruncate (fd, (off_t) size));
  g_assert_no_errno (close (fd));
}

GBytes *
cs_test_read (const char *folder, const char *name)
{
  g_autofree char *path = g_build_filename (folder, name, NULL);
  g_autoptr (GError) error = NULL;
  char *data;
  gsize size;

  g_file_get_contents (path, &data, &size, &error);
  g_assert_no_error (error);
  return g_bytes_new_take (data, size);
}

void
cs_test_remove (const char *folder, const char *name)
{
  g_autofree char *path = g_build_filename (folder, name, NULL);

  g_assert_no_errno (g_remove (path));
}

void
cs_test_make_pipe (const char *folder, const char *name)
{
  g_autofree char *path = g_build_filename (folder, name, NULL);

  cs_test_write (folder, name, "");
  cs_test_remove (folder, name);
  g_assert_no_errno (mkfifo (path, 0600));
}

guint64
cs_test_peek (const char *folder, const char *name, gsize offset, guint width)
{
  g_autoptr (GBytes) bytes = cs_test_read (folder, name);
  const guint8 *data = g_bytes_get_region (bytes, 1, offset, width);
  guint64 value = 0;

  g_assert_nonnull (data);
  for (guint i = 0; i < width; i++)
    value |= (guint64) data[i] << 8 * i;
  return value;
}

void
cs_test_poke (const char *folder, const char *name, gsize offset, guint width, guint64 value)
{
  g_autoptr (GByteArray) bytes = g_bytes_unref_to_array (cs_test_read (folder, name));

  g_assert_cmpuint (offset + width, <=, bytes->len);
  for (guint i = 0; i < width; i++)
    bytes->data[offset + i] = (guint8) (value >> 8 * i);
  cs_test_write_data (folder, name, bytes->data, bytes->len);
}

char *
cs_test_describe_folder (const char *folder)
{
  g_autoptr (GPtrArray) paths = list_paths (folder);
  GString *description = g_string_new (NULL);

  for (guint i = 0; i < paths->len; i++)
    {
      const char *path = g_ptr_array_index (paths, i);
      GStatBuf status;

      g_assert_no_errno (g_lstat (path, &status));
      g_string_append_printf (description, "%s %jd %jd.%ld\n", path, (intmax_t) status.st_size,
                              (intmax_t) status.st_ctim.tv_sec, status.st_ctim.tv_nsec);
    }
  return g_string_free (description, FALSE);
}
