#include "config.h"

#include "measure/analysis/cs-database-cache.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/file.h>

#include "formats/cs-file.h"
#include "formats/cs-temporary-folder.h"
#include "formats/v4/cs-v4-header.h"
#include "model/cs-bulk.h"
#include "model/cs-compare.h"
#include "model/cs-error.h"

/* It holds the warnings, is locked by whoever has the database open, and is touched on opening. */
#define NOTES_FILE "notes.ini"
#define GROUP "Analysis"

/* Whatever changes the database that a folder gives needs a new number. */
#define VERSION "1"

/* Only a crash of the machine leaves an analysis unfinished for so many seconds. */
#define ABANDONED_AGE ((gint64) 7 * 24 * 3600)

struct _CsCachedDatabase
{
  GObject parent_instance;

  char *cache;
  guint64 cache_size;
  CsTemporaryFolder *substitute; /* for a cache that is full or cannot be written */
  char *path;
  int lock;
  GKeyFile *notes;
};

G_DEFINE_FINAL_TYPE (CsCachedDatabase, cs_cached_database, G_TYPE_OBJECT)

typedef struct
{
  const char *name;
  gint64 used;
} Entry;

static void
add_text (GChecksum *sum, const char *text)
{
  g_checksum_update (sum, (const guchar *) text, (gssize) strlen (text) + 1);
}

static void
add_listing (GChecksum *sum, const char *folder, const char *subfolder)
{
  g_autofree char *parent = g_build_filename (folder, subfolder, NULL);
  g_autoptr (GPtrArray) names = cs_list_folder (parent);

  for (guint i = 0; i < names->len; i++)
    {
      g_autofree char *path = g_build_filename (parent, names->pdata[i], NULL);
      GStatBuf status = { 0 };

      g_stat (path, &status);
      add_text (sum, path);
      g_checksum_update (sum,
                         (const guchar *) (gint64[]){ status.st_size, status.st_ctim.tv_sec,
                                                      status.st_ctim.tv_nsec },
                         3 * sizeof (gint64));
    }
}

/* Hosts may share a home folder, and differ in which binaries they have. */
static char *
dup_key (const char *folder)
{
  static const char *const subfolders[] = { "", "kernel_symbols", "logical", "structs", "vdso" };
  g_autoptr (GChecksum) sum = g_checksum_new (G_CHECKSUM_SHA256);

  add_text (sum, PACKAGE_VERSION " " VERSION);
  add_text (sum, g_get_host_name ());
  add_text (sum, g_get_language_names ()[0]);
  for (gsize i = 0; i < G_N_ELEMENTS (subfolders); i++)
    add_listing (sum, folder, subfolders[i]);
  return g_strndup (g_checksum_get_string (sum), 32);
}

/* Fails only if the database is not there, or another holds the lock. Some file systems have none.
 */
static int
open_locked (const char *database, int operation)
{
  g_autofree char *path = g_build_filename (database, NOTES_FILE, NULL);
  const int descriptor = g_open (path, O_RDWR | O_CLOEXEC, 0);

  if (descriptor >= 0 && flock (descriptor, operation) != 0 && errno == EWOULDBLOCK)
    {
      close (descriptor);
      return -1;
    }
  return descriptor;
}

/* It leaves its place at once and whole. */
static void
discard (const char *cache, const char *path)
{
  g_autoptr (CsTemporaryFolder) bin = cs_temporary_folder_new_inside (cache, NULL);
  g_autofree char *place =
    bin != NULL ? g_build_filename (cs_temporary_folder_get_path (bin), "old", NULL) : NULL;

  if (bin != NULL)
    (void) g_rename (path, place);
}

static int
compare_recency (gconstpointer a, gconstpointer b)
{
  return CS_COMPARE (((const Entry *) b)->used, ((const Entry *) a)->used);
}

static GKeyFile *
load_notes (const char *database)
{
  g_autofree char *path = g_build_filename (database, NOTES_FILE, NULL);
  g_autoptr (GKeyFile) notes = g_key_file_new ();

  return g_key_file_load_from_file (notes, path, G_KEY_FILE_NONE, NULL) ? g_steal_pointer (&notes)
                                                                        : NULL;
}

/* Adds the size of the database at @path to what is @taken, or else removes it; unless it is open.
 */
static void
keep_if_room (const CsCachedDatabase *self, const char *path, guint64 *taken)
{
  g_autoptr (GKeyFile) notes = load_notes (path);
  const guint64 size = notes != NULL ? g_key_file_get_uint64 (notes, GROUP, "Size", NULL) : 0;
  const int lock =
    !g_str_equal (path, self->path) || self->lock < 0 ? open_locked (path, LOCK_EX | LOCK_NB) : -1;

  if (lock < 0)
    return;

  if (*taken + size > self->cache_size)
    discard (self->cache, path);
  else
    *taken += size;
  close (lock);
}

static void
trim (const CsCachedDatabase *self)
{
  g_autoptr (GPtrArray) names = cs_list_folder (self->cache);
  g_autoptr (GArray) entries = g_array_new (FALSE, FALSE, sizeof (Entry));
  guint64 taken = 0;

  for (guint i = 0; i < names->len; i++)
    {
      g_autofree char *path = g_build_filename (self->cache, names->pdata[i], NULL);
      g_autofree char *notes = g_build_filename (path, NOTES_FILE, NULL);
      GStatBuf status;

      if (g_stat (notes, &status) == 0)
        g_array_append_vals (entries,
                             &(Entry){ names->pdata[i], (gint64) status.st_mtime * G_USEC_PER_SEC
                                                          + status.st_mtim.tv_nsec / 1000 },
                             1);
      else if (g_stat (path, &status) == 0
               && g_get_real_time () / G_USEC_PER_SEC - status.st_mtime > ABANDONED_AGE)
        discard (self->cache, path);
    }

  g_array_sort (entries, compare_recency);
  for (guint i = 0; i < entries->len; i++)
    {
      g_autofree char *path =
        g_build_filename (self->cache, g_array_index (entries, Entry, i).name, NULL);

      keep_if_room (self, path, &taken);
    }
}

static guint64
measure_data (const char *database)
{
  guint64 size = 0;

  for (CsV4FileType type = CS_V4_META; type <= CS_V4_TRACE; type++)
    {
      g_autofree char *path = g_build_filename (database, cs_v4_get_file_marks (type)->name, NULL);
      GStatBuf status;

      size += g_stat (path, &status) == 0 ? status.st_size : 0;
    }
  return size;
}

static gboolean
save_notes (const char *database, const CsAnalysis *analysis, GError **error)
{
  g_autoptr (GFile) folder = g_file_new_for_path (database);
  g_autofree char *path = g_build_filename (database, NOTES_FILE, NULL);
  g_autoptr (GKeyFile) notes = g_key_file_new ();
  guint64 size;

  if (!g_file_measure_disk_usage (folder, G_FILE_MEASURE_APPARENT_SIZE, NULL, NULL, NULL, &size,
                                  NULL, NULL, error))
    return FALSE;

  g_key_file_set_uint64 (notes, GROUP, "Size", size);
  g_key_file_set_uint64 (notes, GROUP, "DataSize", measure_data (database));
  g_key_file_set_uint64 (notes, GROUP, "Damages", analysis->n_damages);
  for (guint i = 0; i < analysis->warnings->len; i++)
    {
      g_autofree char *key = g_strdup_printf ("Warning%u", i);

      g_key_file_set_string (notes, GROUP, key, analysis->warnings->pdata[i]);
    }
  return g_key_file_save_to_file (notes, path, error);
}

/* The database may be removed while this waits for its lock, or have been removed in part. */
static gboolean
take (CsCachedDatabase *self)
{
  const int lock = open_locked (self->path, LOCK_SH);
  g_autoptr (GKeyFile) notes = lock >= 0 ? load_notes (self->path) : NULL;

  if (notes != NULL
      && g_key_file_get_uint64 (notes, GROUP, "DataSize", NULL) == measure_data (self->path))
    {
      self->lock = lock;
      self->notes = g_steal_pointer (&notes);
    }
  else if (lock >= 0)
    close (lock);
  return self->notes != NULL;
}

/* Another program may do the same meanwhile, and whichever ends first counts. */
static gboolean
analyze (CsCachedDatabase *self, const char *folder, CsProgress *progress, GError **error)
{
  g_autoptr (CsTemporaryFolder) staging = cs_temporary_folder_new_inside (self->cache, error);
  g_autofree char *database = NULL;
  g_auto (CsAnalysis) analysis = { 0 };
  int lock;

  if (staging == NULL)
    return FALSE;

  database = g_build_filename (cs_temporary_folder_get_path (staging), "database", NULL);
  if (!cs_analyze (&(CsAnalysisRequest){ folder, database, cs_bulk_count_parts (G_MAXUINT64) },
                   NULL, &analysis, progress, error)
      || !save_notes (database, &analysis, error))
    return FALSE;
  if (take (self))
    return TRUE;

  if (g_file_test (self->path, G_FILE_TEST_EXISTS))
    discard (self->cache, self->path);
  lock = open_locked (database, LOCK_SH);
  (void) g_rename (database, self->path);
  if (!take (self))
    cs_fail_with_errno (error, self->path, ENOENT);
  close (lock);
  return self->notes != NULL;
}

static void
cs_cached_database_finalize (GObject *object)
{
  CsCachedDatabase *self = CS_CACHED_DATABASE (object);

  if (self->lock >= 0)
    {
      close (self->lock);
      self->lock = -1;
      trim (self);
    }
  g_clear_pointer (&self->notes, g_key_file_unref);
  g_clear_object (&self->substitute);
  g_free (self->cache);
  g_free (self->path);

  G_OBJECT_CLASS (cs_cached_database_parent_class)->finalize (object);
}

static void
cs_cached_database_class_init (CsCachedDatabaseClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cs_cached_database_finalize;
}

static void
cs_cached_database_init (CsCachedDatabase *self)
{
  self->lock = -1;
}

static gboolean
find_in (CsCachedDatabase *self,
         const char *cache,
         const char *folder,
         CsProgress *progress,
         GError **error)
{
  g_autofree char *key = dup_key (folder);

  g_free (self->cache);
  g_free (self->path);
  self->cache = g_strdup (cache);
  self->path = g_build_filename (cache, key, NULL);
  g_mkdir_with_parents (cache, 0700);
  return take (self) || analyze (self, folder, progress, error);
}

/* On a cluster, the home folder is often full, and read-only on the compute nodes. */
CsCachedDatabase *
cs_cached_database_new (const char *folder,
                        guint64 cache_size,
                        CsProgress *progress,
                        GError **error)
{
  g_autoptr (CsCachedDatabase) self = g_object_new (CS_TYPE_CACHED_DATABASE, NULL);
  g_autofree char *absolute = g_canonicalize_filename (folder, NULL);
  g_autofree char *cache =
    g_build_filename (g_get_user_cache_dir (), "callscope", "databases", NULL);
  g_autoptr (GError) cause = NULL;

  self->cache_size = cache_size;
  if (!find_in (self, cache, absolute, progress, &cause))
    {
      if (cause->domain == CS_ERROR || g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        g_propagate_error (error, g_steal_pointer (&cause));
      else
        self->substitute = cs_temporary_folder_new (g_get_tmp_dir (), error);
      if (self->substitute == NULL
          || !find_in (self, cs_temporary_folder_get_path (self->substitute), absolute, progress,
                       error))
        return NULL;
    }

  futimens (self->lock, NULL);
  trim (self);
  return g_steal_pointer (&self);
}

const char *
cs_cached_database_get_path (const CsCachedDatabase *self)
{
  return self->path;
}

void
cs_cached_database_add_warnings (const CsCachedDatabase *self, CsWarnings *warnings)
{
  const guint64 n_damages = g_key_file_get_uint64 (self->notes, GROUP, "Damages", NULL);

  for (guint i = 0;; i++)
    {
      g_autofree char *key = g_strdup_printf ("Warning%u", i);
      g_autofree char *warning = g_key_file_get_string (self->notes, GROUP, key, NULL);

      if (warning == NULL)
        return;
      cs_warnings_add (warnings, i < n_damages ? CS_WARNING_DAMAGE : CS_WARNING_NOTE, "%s",
                       warning);
    }
}
