#pragma once

#include "model/cs-progress.h"

G_BEGIN_DECLS

/* Reads a text of any size line by line, with only a few lines in memory. The first failure ends
 * the text, so a parser must call cs_line_reader_check() before it trusts what it has read. */
typedef struct _CsLineReader CsLineReader;

/* The file is UTF-8, or UTF-16 with a byte order mark. */
CsLineReader *cs_line_reader_open (const char *path, CsProgress *progress, GError **error);

/* @stream is UTF-8, and messages call it @path. */
CsLineReader *cs_line_reader_new (GInputStream *stream, const char *path, CsProgress *progress);

void cs_line_reader_free (CsLineReader *self);

/* The next line without trailing white space, or NULL. It may have invalid bytes. The caller may
 * change it, and it is valid until the next call. */
char *cs_line_reader_next (CsLineReader *self, gsize *length);

/* The number of the last line returned, from 1. */
guint64 cs_line_reader_get_number (const CsLineReader *self);

gboolean cs_line_reader_check (const CsLineReader *self, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsLineReader, cs_line_reader_free)

G_END_DECLS
