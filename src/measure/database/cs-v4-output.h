#pragma once

#include <stdio.h>

#include "formats/v4/cs-v4-header.h"

G_BEGIN_DECLS

/* One file of a database, or a scratch file. The first failure is kept, and is reported when the
 * file is closed. */
typedef struct
{
  char *path;
  char *buffer;
  FILE *stream;
  guint64 at;
  guint64 section_start;
  int error;
} CsV4Output;

/* Where the header of a file of @type ends. */
guint64 cs_v4_get_header_size (CsV4FileType type);

/* Opens a file to write the @size bytes from @offset on, while other workers write other parts. */
void cs_v4_output_open_part (CsV4Output *self,
                             const char *folder,
                             CsV4FileType type,
                             guint64 offset,
                             guint64 size);

/* Opens a file to write the header, and everything from @offset on. */
void
cs_v4_output_open_rest (CsV4Output *self, const char *folder, CsV4FileType type, guint64 offset);

/* Opens a scratch file. It has no name, so nothing is left behind. */
void cs_v4_output_open_scratch (CsV4Output *self, const char *folder);

gboolean cs_v4_output_check (const CsV4Output *self, GError **error);

/* Closes the file. An @error that is set already is kept. */
gboolean cs_v4_output_close (CsV4Output *self, GError **error);

/* Writes the footer of a file of @type, and closes it. */
gboolean cs_v4_output_finish (CsV4Output *self, CsV4FileType type, GError **error);

/* Reads what was written. A failed read gives zeros. */
void cs_v4_output_read (CsV4Output *self, guint64 offset, void *bytes, gsize size);

void cs_v4_output_seek (CsV4Output *self, guint64 offset);
void cs_v4_output_put_bytes (CsV4Output *self, const void *bytes, gsize size);

/* Returns the offset at which the section begins. */
guint64 cs_v4_output_begin_section (CsV4Output *self);
void cs_v4_output_end_section (CsV4Output *self, CsV4Section section);

/* Each letter of @layout takes one of @fields, and says how to write it: B, H, I and Q are whole
 * numbers of 1, 2, 4 and 8 bytes. A dot is one byte of padding, and takes none. */
void cs_v4_output_put (CsV4Output *self, const char *layout, const guint64 *fields, gsize n_fields);
#define CS_V4_PUT(self, layout, ...)                                                               \
  cs_v4_output_put (self, layout, (const guint64[]){ __VA_ARGS__ },                                \
                    G_N_ELEMENTS (((const guint64[]){ __VA_ARGS__ })))

void cs_v4_output_put_double (CsV4Output *self, double value);

/* Writes a string, and returns its offset. */
guint64 cs_v4_output_put_string (CsV4Output *self, const char *text);

/* Pads until the position plus @ahead is a multiple of @alignment, and returns the position. */
guint64 cs_v4_output_align (CsV4Output *self, guint alignment, guint64 ahead);

/* Sets the pointer that was written at @offset. */
void cs_v4_output_patch (CsV4Output *self, guint64 offset, guint64 pointer);

G_END_DECLS
