#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* A regular file, open for reading from any thread. It is read with pread() and never mapped,
 * so that a file cut short under us is an error and not a crash. */
typedef struct _CsFile CsFile;

/* Identifies one state of a file, so that changes can be detected. */
typedef struct
{
  guint64 size;
  guint64 modified; /* in nanoseconds */
  guint64 changed;  /* the same for the inode; no program can set this one back */
  guint32 mode;
  guint32 n_links;
} CsFileStamp;

CsFile *cs_file_open (const char *path, GError **error);

/* Opens @path, and fails if the file has changed since it had @stamp. */
CsFile *cs_file_reopen (const char *path, const CsFileStamp *stamp, GError **error);

CsFile *cs_file_ref (CsFile *self);
void cs_file_unref (CsFile *self);

const char *cs_file_get_path (const CsFile *self);
guint64 cs_file_get_size (const CsFile *self);
const CsFileStamp *cs_file_get_stamp (const CsFile *self);

/* Whether @count records of @stride bytes fit in the file from @offset. */
gboolean cs_file_holds (const CsFile *self, guint64 offset, guint64 count, guint64 stride);

gboolean
cs_file_read (const CsFile *self, guint64 offset, void *buffer, gsize size, GError **error);

/* A stream that reads from front to back. A file can have only one stream, and must outlive it. */
GInputStream *cs_file_open_stream (const CsFile *self);

/* Fails if the file was written to since it was opened, as what was read may then be
 * inconsistent. */
gboolean cs_file_check_unchanged (const CsFile *self, GError **error);

/* The same for whatever file is now at @path. A part that is opened late, such as a trace, matches
 * the tree only if the database has not been rewritten meanwhile. */
gboolean cs_check_path_unchanged (const char *path, const CsFileStamp *stamp, GError **error);

/* The names in a folder, in order; none if it cannot be read. The "._" files that macOS puts beside
 * others are left out. */
GPtrArray *cs_list_folder (const char *folder);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsFile, cs_file_unref)

G_END_DECLS
