#include "measure/recording/cs-sample-folders.h"

#include <glib/gstdio.h>
#include <linux/magic.h>
#include <sys/vfs.h>

#include "formats/cs-file.h"
#include "measure/recording/cs-raw-file.h"
#include "model/cs-error.h"
#include "sampler/cs-rank.h"

#define RANK_PREFIX "rank-"
#define ZFS_MAGIC 0x2fc12fc1

char *
cs_samples_dup_folder (const char *recording, gint64 rank)
{
  g_autofree char *name = g_strdup_printf (RANK_PREFIX "%" G_GINT64_FORMAT, rank);

  return g_build_filename (recording, CS_SAMPLES_FOLDER, rank >= 0 ? name : NULL, NULL);
}

GPtrArray *
cs_samples_list (const char *recording, gint64 rank)
{
  g_autofree char *folder = cs_samples_dup_folder (recording, rank);
  g_autoptr (GPtrArray) names = cs_list_folder (folder);
  GPtrArray *paths = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < names->len; i++)
    if (g_str_has_suffix (names->pdata[i], CS_RAW_SUFFIX))
      g_ptr_array_add (paths, g_build_filename (folder, names->pdata[i], NULL));
  return paths;
}

/* Of the names that are @prefix and a number. */
static GArray *
list_numbers (const char *recording, gint64 rank, const char *prefix)
{
  g_autofree char *folder = cs_samples_dup_folder (recording, rank);
  g_autoptr (GPtrArray) names = cs_list_folder (folder);
  GArray *numbers = g_array_new (FALSE, FALSE, sizeof (gint64));
  gint64 number;

  for (guint i = 0; i < names->len; i++)
    if (g_str_has_prefix (names->pdata[i], prefix)
        && g_ascii_string_to_signed ((const char *) names->pdata[i] + strlen (prefix), 10, 0,
                                     G_MAXINT32, &number, NULL))
      g_array_append_val (numbers, number);
  return numbers;
}

GArray *
cs_samples_list_recorders (const char *recording)
{
  return list_numbers (recording, -1, RANK_PREFIX);
}

guint
cs_samples_find_inner_size (const char *recording, gint64 rank)
{
  g_autoptr (GArray) sizes = list_numbers (recording, rank, CS_RAW_SIZE_MARK);
  gint64 largest = 0;

  for (guint i = 0; i < sizes->len; i++)
    largest = MAX (largest, g_array_index (sizes, gint64, i));
  return largest;
}

gboolean
cs_samples_are_of_whole_job (const char *recording, gint64 rank)
{
  g_autoptr (GPtrArray) paths = cs_samples_list (recording, rank);
  g_autoptr (GArray) recorders = NULL;
  CsRawHeader header;

  for (guint i = 0; i < paths->len; i++)
    if (cs_raw_file_read_header (paths->pdata[i], &header, NULL) && header.rank >= 0
        && header.rank != rank)
      {
        recorders = cs_samples_list_recorders (recording);
        return recorders->len == 1;
      }
  return FALSE;
}

static gboolean
is_local (const char *path)
{
  static const guint32 types[] = { EXT4_SUPER_MAGIC,     XFS_SUPER_MAGIC, BTRFS_SUPER_MAGIC,
                                   F2FS_SUPER_MAGIC,     ZFS_MAGIC,       TMPFS_MAGIC,
                                   OVERLAYFS_SUPER_MAGIC };
  struct statfs status;

  if (statfs (path, &status) != 0)
    return FALSE;
  for (gsize i = 0; i < G_N_ELEMENTS (types); i++)
    if ((guint32) status.f_type == types[i])
      return TRUE;
  return FALSE;
}

static int
synchronize (const char *path)
{
  const int fd = g_open (path, O_WRONLY | O_CLOEXEC | O_NONBLOCK | O_NOFOLLOW, 0);
  const int code = fd < 0 || fsync (fd) != 0 ? errno : 0;

  if (fd >= 0)
    g_close (fd, NULL);
  return code;
}

gboolean
cs_samples_publish (const char *recording, gint64 rank, GError **error)
{
  g_autoptr (GPtrArray) paths = NULL;
  gboolean are_whole = TRUE;

  if (rank < 0 && is_local (recording))
    return TRUE;

  paths = cs_samples_list (recording, rank);
  for (guint i = 0; i < paths->len; i++)
    {
      const int code = synchronize (paths->pdata[i]);

      if (code != 0 && are_whole)
        are_whole = cs_fail_with_errno (error, paths->pdata[i], code);
    }
  return are_whole;
}
