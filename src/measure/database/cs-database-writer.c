#include "measure/database/cs-database-writer.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <signal.h>

#include "formats/v4/cs-v4-identities.h"
#include "measure/database/cs-database-folder.h"
#include "measure/database/cs-v4-writers.h"
#include "model/cs-error.h"

#define MAX_SOURCE_SIZE (64 << 20)

/* A source that cannot be read keeps its own path. An earlier copy stays, being nearer to what ran.
 */
static gboolean
copy_source (const char *path, GHashTable *copies, const char *folder, GError **error)
{
  g_autofree char *canonical = g_canonicalize_filename (path, NULL);
  g_autofree char *copy = g_build_filename ("src", canonical, NULL);
  g_autofree char *place = g_build_filename (folder, copy, NULL);
  const gboolean is_copied = g_file_test (place, G_FILE_TEST_IS_REGULAR);
  g_autofree char *text = NULL;
  GStatBuf status;
  gsize size = 0;

  if (!g_path_is_absolute (path)
      || (!is_copied
          && (g_stat (path, &status) != 0 || !S_ISREG (status.st_mode) || status.st_size == 0
              || status.st_size > MAX_SOURCE_SIZE
              || !g_file_get_contents (path, &text, &size, NULL))))
    return TRUE;

  g_hash_table_insert (copies, (char *) path, g_strdup (copy));
  return is_copied || cs_database_folder_add_file (folder, copy, text, size, error);
}

static gboolean
copy_sources (const CsDraft *draft, GHashTable *copies, const char *folder, GError **error)
{
  g_autoptr (GHashTable) tried = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < cs_draft_get_n_steps (draft); i++)
    {
      const char *file = cs_draft_get_step (draft, i)->file;

      if (g_hash_table_add (tried, (char *) file) && !copy_source (file, copies, folder, error))
        return FALSE;
    }
  return TRUE;
}

/* One that the new database lacks is removed. */
static gboolean
move_file (const char *staging, const char *folder, const char *name, GError **error)
{
  g_autofree char *from = g_build_filename (staging, name, NULL);
  g_autofree char *to = g_build_filename (folder, name, NULL);

  return (g_file_test (from, G_FILE_TEST_EXISTS) ? g_rename (from, to) == 0
                                                 : g_unlink (to) == 0 || errno == ENOENT)
         || cs_fail_with_errno (error, to, errno);
}

/* An interruption would leave the files of two databases side by side. */
static gboolean
move_files (const char *staging, const char *folder, GError **error)
{
  static const CsV4FileType types[] = { CS_V4_TRACE, CS_V4_CCT, CS_V4_PROFILES, CS_V4_META };
  static const int signals[] = { SIGHUP, SIGINT, SIGTERM };
  static GMutex lock;
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&lock);
  struct sigaction actions[G_N_ELEMENTS (signals)];
  gboolean is_moved;

  for (gsize i = 0; i < G_N_ELEMENTS (signals); i++)
    sigaction (signals[i], &(struct sigaction){ .sa_handler = SIG_IGN }, &actions[i]);
  is_moved = move_file (staging, folder, CS_IDENTITIES_FILE, error);
  for (gsize i = 0; is_moved && i < G_N_ELEMENTS (types); i++)
    is_moved = move_file (staging, folder, cs_v4_get_file_marks (types[i])->name, error);
  for (gsize i = 0; i < G_N_ELEMENTS (signals); i++)
    sigaction (signals[i], &actions[i], NULL);
  return is_moved;
}

gboolean
cs_database_complete (const CsDraft *draft,
                      const CsDatabasePlan *plan,
                      const char *staging,
                      const char *folder,
                      GError **error)
{
  g_autoptr (GHashTable) copies = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, g_free);
  g_autofree char *columns = cs_v4_dup_columns (draft);

  return cs_database_folder_check (folder, error)
         && cs_database_folder_set_columns (folder, columns, error)
         && copy_sources (draft, copies, folder, error)
         && (plan->identities == NULL
             || cs_database_folder_add_file (staging, CS_IDENTITIES_FILE, plan->identities,
                                             strlen (plan->identities), error))
         && cs_v4_write_meta (draft, plan, copies, staging, error)
         && move_files (staging, folder, error);
}

gboolean
cs_database_write_threads (const CsTeam *team,
                           const CsNumbering *numbering,
                           const CsDatabasePlan *plan,
                           const char *staging,
                           CsProgress *progress,
                           GError **error)
{
  const CsV4Job job = { team, numbering, staging, progress };

  if (cs_numbering_get_n_metrics (numbering) > CS_MAX_WRITTEN_METRICS)
    return cs_fail_in_file (error, CS_ERROR_LIMIT, staging,
                            _ ("a database can hold only %d metrics"), CS_MAX_WRITTEN_METRICS);
  return cs_v4_write_values (&job, plan, error) && cs_v4_write_trace (&job, error);
}
