#pragma once

#include "model/cs-progress.h"

G_BEGIN_DECLS

/* Goes through a text of any size, and holds only a few lines of it. The first failure ends the
 * text, so a parser calls cs_line_reader_check() before it trusts what it has. */
typedef struct _CsLineReader CsLineReader;

/* The file is UTF-8, or UTF-16 with a byte order mark. */
CsLineReader *cs_line_reader_open (const char *path, CsProgress *progress, GError **error);

/* @stream is UTF-8, and messages call it @path. */
CsLineReader *cs_line_reader_new (GInputStream *stream, const char *path, CsProgress *progress);

void cs_line_reader_free (CsLineReader *self);

/* The next line without white space at its end, or NULL. It may hold stray bytes. The caller may
 * change it, and it lasts until the next call. */
char *cs_line_reader_next (CsLineReader *self, gsize *length);

/* Of the last line given, from 1. */
guint64 cs_line_reader_get_number (const CsLineReader *self);

gboolean cs_line_reader_check (const CsLineReader *self, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsLineReader, cs_line_reader_free)

G_END_DECLS
