#include "formats/cs-archive.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <locale.h>
#include <string.h>

#include "formats/cs-decompressor.h"
#include "model/cs-display-name.h"
#include "model/cs-error.h"
#include "model/cs-scope.h"

#define MAX_UNPACKED_SIZE ((guint64) 16 * 1024 * 1024 * 1024)
#define MAX_ENTRIES 500000
#define MAX_DEPTH 100
#define MAX_LINK_STEPS 256
#define MAX_NAMED_LINKS 20
#define BLOCK_SIZE 65536

typedef struct archive Archive;
typedef struct archive_entry Entry;

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Archive, archive_read_free)

typedef struct
{
  Archive *archive;
  const CsFile *file;
  const char *folder;
  CsProgress *progress;
  char *block;
  CsDecompressor *decompressor; /* NULL if the file is not compressed */
  GTree *links;                 /* the target of each symbolic link, by its path */
  CsWarnings *warnings;
  guint n_lost_links;
  GError *damage;
  guint64 unpacked_size;
} Unpacking;

/* The raw format stands for a single compressed file. */
static Archive *
new_archive (void)
{
  Archive *archive = archive_read_new ();

  archive_read_support_format_tar (archive);
  archive_read_support_format_zip (archive);
  archive_read_support_format_raw (archive);
  return archive;
}

gboolean
cs_is_archive (const CsFile *file)
{
  g_autoptr (Archive) archive = new_archive ();
  g_autoptr (CsDecompressor) decompressor = NULL;
  Entry *entry;

  if (archive_read_open_filename (archive, cs_file_get_path (file), BLOCK_SIZE) != ARCHIVE_OK)
    return FALSE;

  /* Zero bytes would pass for an empty tar archive. */
  decompressor = cs_decompressor_new (file);
  return decompressor != NULL
         || (archive_read_next_header (archive, &entry) != ARCHIVE_EOF
             && archive_format (archive) != ARCHIVE_FORMAT_RAW);
}

static gboolean
fail_to_read (const Unpacking *self, GError **error)
{
  const char *cause =
    self->damage != NULL ? self->damage->message : archive_error_string (self->archive);

  return cs_fail_in_file (error, CS_ERROR_DAMAGED, cs_file_get_path (self->file),
                          _ ("the archive is damaged or cut short: %s"),
                          cause != NULL ? cause : _ ("it cannot be unpacked"));
}

static gboolean
fail_to_write (const CsFile *file, const char *cause, GError **error)
{
  return cs_fail_in_file (error, CS_ERROR_LIMIT, cs_file_get_path (file),
                          _ ("cannot unpack the archive in %s (TMPDIR chooses the folder): %s"),
                          g_get_tmp_dir (), cause);
}

static gboolean
check_size (const Unpacking *self, guint64 more, GError **error)
{
  g_autofree char *limit = NULL;

  if (more <= MAX_UNPACKED_SIZE - self->unpacked_size)
    return TRUE;

  limit = g_format_size_full (MAX_UNPACKED_SIZE, G_FORMAT_SIZE_IEC_UNITS);
  return cs_fail_in_file (error, CS_ERROR_LIMIT, cs_file_get_path (self->file),
                          _ ("the archive unpacks to more than %s; unpack it yourself"), limit);
}

static gboolean
count_block (Unpacking *self, guint64 size, GError **error)
{
  const guint64 position = self->decompressor != NULL
                             ? cs_decompressor_get_position (self->decompressor)
                             : (guint64) archive_filter_bytes (self->archive, -1);

  if (!check_size (self, size, error))
    return FALSE;

  self->unpacked_size += size;
  return cs_progress_update (self->progress, position, cs_file_get_size (self->file), error);
}

static la_ssize_t
decompress_cb (Archive *archive, void *user_data, const void **block)
{
  Unpacking *self = user_data;

  return self->damage == NULL ? cs_decompressor_read (self->decompressor, block, &self->damage)
                              : -1;
}

/* The checksum comes after tar's end marker, where libarchive stops. */
static gboolean
read_to_end (Unpacking *self, GError **error)
{
  const void *block;
  la_ssize_t length;

  if (self->decompressor == NULL)
    return TRUE;

  while ((length = decompress_cb (self->archive, self, &block)) > 0)
    if (!count_block (self, length, error))
      return FALSE;
  return length == 0 || fail_to_read (self, error);
}

/* Writes the entry's data to @stream, or passes over it. The size in its header may be false. */
static gboolean
copy_data (Unpacking *self, FILE *stream, GError **error)
{
  la_ssize_t length;

  while ((length = archive_read_data (self->archive, self->block, BLOCK_SIZE)) > 0)
    {
      if (!count_block (self, length, error))
        return FALSE;
      if (stream != NULL && fwrite (self->block, length, 1, stream) != 1)
        return fail_to_write (self->file, g_strerror (errno), error);
    }
  return length == 0 || fail_to_read (self, error);
}

/* As no symbolic link is ever made, a path without ".." stays inside the folder. */
static char *
dup_destination (const Unpacking *self, const char *name, GError **error)
{
  g_auto (GStrv) parts = g_strsplit (name, "/", -1);

  if (g_strv_contains ((const char *const *) parts, ".."))
    cs_fail_in_file (error, CS_ERROR_UNSUPPORTED, cs_file_get_path (self->file),
                     _ ("the name “%s” leads out of the archive"), name);
  else if (g_strv_length (parts) > MAX_DEPTH)
    cs_fail_in_file (error, CS_ERROR_LIMIT, cs_file_get_path (self->file),
                     _ ("the archive’s folders are nested more than %d deep"), MAX_DEPTH);
  else
    return g_canonicalize_filename (name + strspn (name, "/"), self->folder);
  return NULL;
}

static gboolean
write_file (Unpacking *self, const char *path, GError **error)
{
  FILE *stream = fopen (path, "wxe");
  gboolean is_copied;

  if (stream == NULL)
    return fail_to_write (self->file, g_strerror (errno), error);

  is_copied = copy_data (self, stream, error);
  if (fclose (stream) != 0 && is_copied)
    return fail_to_write (self->file, g_strerror (errno), error);
  return is_copied;
}

/* The original may be a symbolic link, or among the files that are left out. */
static gboolean
link_file (const Unpacking *self, const char *original_name, const char *path, GError **error)
{
  g_autofree char *original = dup_destination (self, original_name, error);
  const char *target = original != NULL ? g_tree_lookup (self->links, original) : NULL;

  if (target != NULL)
    g_tree_insert (self->links, g_strdup (path), g_strdup (target));
  return original != NULL
         && (link (original, path) == 0 || errno == ENOENT || errno == EEXIST
             || fail_to_write (self->file, g_strerror (errno), error));
}

/* Follows the link at @path by names alone. NULL if it leaves the archive or goes in a circle. */
static char *
resolve_link (const Unpacking *self, const char *path)
{
  g_autofree char *reached = g_path_get_dirname (path);
  g_autoptr (GString) rest = g_string_new (cs_path_get_base (path));

  for (guint n_steps = 0; rest->len > 0; n_steps++)
    {
      const gsize length = strcspn (rest->str, "/");
      g_autofree char *part = g_strndup (rest->str, length);
      g_autofree char *next = g_canonicalize_filename (part, reached);
      const char *target = g_tree_lookup (self->links, next);

      if (n_steps == MAX_LINK_STEPS || strlen (next) < strlen (self->folder)
          || (target != NULL && g_path_is_absolute (target)))
        return NULL;

      g_string_erase (rest, 0, (gssize) length);
      if (target != NULL)
        g_string_prepend (rest, target);
      else
        {
          g_free (reached);
          reached = g_steal_pointer (&next);
        }
      g_string_erase (rest, 0, (gssize) strspn (rest->str, "/"));
    }
  return g_steal_pointer (&reached);
}

static gboolean
make_link_cb (gpointer path, gpointer target, gpointer user_data)
{
  Unpacking *self = user_data;
  g_autofree char *original = resolve_link (self, path);
  g_autofree char *name = NULL;

  if ((original != NULL && link (original, path) == 0) || ++self->n_lost_links > MAX_NAMED_LINKS)
    return FALSE;

  name = cs_path_dup_display_name (path);
  cs_warnings_add (self->warnings, CS_WARNING_NOTE,
                   _ ("%s: this symbolic link is left out, as it leads to no file in the archive"),
                   name);
  return FALSE;
}

/* This comes last, as a link may come before its target. */
static void
make_links (Unpacking *self)
{
  g_tree_foreach (self->links, make_link_cb, self);
  if (self->n_lost_links > MAX_NAMED_LINKS)
    cs_warnings_add (self->warnings, CS_WARNING_NOTE, _ ("symbolic links left out in all: %u"),
                     self->n_lost_links);
}

static int
compare_paths (gconstpointer a, gconstpointer b, gpointer user_data)
{
  return strcmp (a, b);
}

static gboolean
unpack_entry (Unpacking *self, Entry *entry, GError **error)
{
  const char *name = archive_entry_pathname (entry);
  const char *original = archive_entry_hardlink (entry);
  const char *target = archive_entry_symlink (entry);
  g_autofree char *path = NULL;
  g_autofree char *parent = NULL;

  if (name == NULL)
    return fail_to_read (self, error);
  if (archive_entry_is_encrypted (entry))
    return cs_fail_in_file (error, CS_ERROR_UNSUPPORTED, cs_file_get_path (self->file),
                            _ ("the archive has a password; unpack it yourself"));
  if (!check_size (self, archive_entry_size (entry), error))
    return FALSE;

  /* macOS keeps a file's attributes in "._NAME", which a zip archive has below "__MACOSX". */
  if ((archive_entry_filetype (entry) != AE_IFREG && original == NULL && target == NULL)
      || g_str_has_prefix (cs_path_get_base (name), "._") || g_str_has_prefix (name, "__MACOSX/"))
    return copy_data (self, NULL, error);

  path = dup_destination (self, name, error);
  if (path == NULL)
    return FALSE;

  parent = g_path_get_dirname (path);
  if (g_mkdir_with_parents (parent, 0700) != 0)
    return fail_to_write (self->file, g_strerror (errno), error);
  if (original != NULL)
    return link_file (self, original, path, error);

  /* Of two entries with one name, the later is the newer. */
  g_unlink (path);
  g_tree_remove (self->links, path);
  if (target == NULL)
    return write_file (self, path, error);

  /* No system follows a longer target, so it is as good as one outside. */
  g_tree_insert (self->links, g_steal_pointer (&path),
                 g_strdup (strlen (target) < PATH_MAX ? target : "/"));
  return TRUE;
}

static gboolean
unpack_entries (Unpacking *self, GError **error)
{
  const char *path = cs_file_get_path (self->file);
  const int opening = self->decompressor != NULL
                        ? archive_read_open (self->archive, self, NULL, decompress_cb, NULL)
                        : archive_read_open_filename (self->archive, path, BLOCK_SIZE);

  if (opening != ARCHIVE_OK)
    return fail_to_read (self, error);

  for (guint i = 0; i <= MAX_ENTRIES; i++)
    {
      Entry *entry;
      const int status = archive_read_next_header (self->archive, &entry);

      if (status == ARCHIVE_EOF)
        return read_to_end (self, error) && cs_file_check_unchanged (self->file, error);
      if (status != ARCHIVE_OK && status != ARCHIVE_WARN)
        return fail_to_read (self, error);
      if (!unpack_entry (self, entry, error))
        return FALSE;
    }
  return cs_fail_in_file (error, CS_ERROR_LIMIT, path,
                          _ ("the archive has more than %d files; unpack it yourself"),
                          MAX_ENTRIES);
}

/* libarchive converts names to the locale's character set, and in a batch job that is ASCII. */
static gboolean
unpack_in_utf8 (Unpacking *self, GError **error)
{
  locale_t utf8 = newlocale (LC_CTYPE_MASK, "C.UTF-8", NULL);
  locale_t before = uselocale (utf8);
  const gboolean is_unpacked = unpack_entries (self, error);

  uselocale (before);
  g_clear_pointer (&utf8, freelocale);
  return is_unpacked;
}

CsTemporaryFolder *
cs_archive_unpack (const char *path, CsWarnings *warnings, CsProgress *progress, GError **error)
{
  g_autoptr (CsFile) file = cs_file_open (path, error);
  g_autoptr (Archive) archive = new_archive ();
  g_autofree char *block = g_malloc (BLOCK_SIZE);
  g_autoptr (CsTemporaryFolder) folder = NULL;
  g_autoptr (CsDecompressor) decompressor = NULL;
  g_autoptr (GError) cause = NULL;
  g_autoptr (GTree) links = g_tree_new_full (compare_paths, NULL, g_free, g_free);
  Unpacking unpacking;
  gboolean is_unpacked;

  if (file == NULL)
    return NULL;

  folder = cs_temporary_folder_new (path, &cause);
  if (folder == NULL)
    {
      fail_to_write (file, cause->message, error);
      return NULL;
    }

  cs_progress_begin (progress, _ ("Unpacking the archive"));
  decompressor = cs_decompressor_new (file);
  unpacking = (Unpacking){ archive,  file,    cs_temporary_folder_get_path (folder),
                           progress, block,   decompressor,
                           links,    warnings };
  is_unpacked = unpack_in_utf8 (&unpacking, error);
  if (is_unpacked)
    make_links (&unpacking);
  g_clear_error (&unpacking.damage);
  return is_unpacked ? g_steal_pointer (&folder) : NULL;
}
