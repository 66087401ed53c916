#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* A regular file, open for reading from any thread. It is read with pread() and never mapped,
 * so that a file cut short under us is an error and not a crash. */
typedef struct _CsFile CsFile;

CsFile *cs_file_open (const char *path, GError **error);
CsFile *cs_file_ref (CsFile *self);
void cs_file_unref (CsFile *self);

const char *cs_file_get_path (const CsFile *self);
guint64 cs_file_get_size (const CsFile *self);

/* Whether @count records of @stride bytes fit in the file from @offset. */
gboolean cs_file_holds (const CsFile *self, guint64 offset, guint64 count, guint64 stride);

gboolean
cs_file_read (const CsFile *self, guint64 offset, void *buffer, gsize size, GError **error);

/* Fails if the file was written to since it was opened, as what was read may then be a mixture. */
gboolean cs_file_check_unchanged (const CsFile *self, GError **error);

/* Returns FALSE. */
gboolean cs_file_fail_as_changed (const CsFile *self, GError **error);

/* The names in a folder, in order; none if it cannot be read. */
GPtrArray *cs_list_folder (const char *folder);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsFile, cs_file_unref)

G_END_DECLS
