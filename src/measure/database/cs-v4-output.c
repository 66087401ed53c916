#include "measure/database/cs-v4-output.h"

#include <errno.h>

#include "model/cs-error.h"

#define MAJOR_VERSION 4
#define MINOR_VERSION 0
#define SECTION_ALIGNMENT 8

static void
put_bytes (CsV4Output *self, const void *bytes, gsize size)
{
  if (self->error == 0 && fwrite_unlocked (bytes, 1, size, self->stream) != size)
    self->error = errno;
  self->at += size;
}

static void
seek (CsV4Output *self, guint64 offset)
{
  if (self->error == 0 && fseeko (self->stream, (off_t) offset, SEEK_SET) != 0)
    self->error = errno;
  self->at = offset;
}

void
cs_v4_output_open (CsV4Output *self, const char *folder, CsV4FileType type, guint n_sections)
{
  const CsV4FileMarks *marks = cs_v4_get_file_marks (type);

  *self = (CsV4Output){ g_build_filename (folder, marks->name, NULL), type };
  self->stream = fopen (self->path, "we");
  self->error = self->stream == NULL ? errno : 0;
  put_bytes (self, marks->signature, strlen (marks->signature));
  CS_V4_PUT (self, "BB", MAJOR_VERSION, MINOR_VERSION);
  for (guint i = 0; i < n_sections; i++)
    CS_V4_PUT (self, "QQ", 0, 0);
}

gboolean
cs_v4_output_close (CsV4Output *self, GError **error)
{
  const char *footer = cs_v4_get_file_marks (self->type)->footer;
  g_autofree char *path = g_steal_pointer (&self->path);

  put_bytes (self, footer, strlen (footer));
  if (self->stream != NULL && fclose (self->stream) != 0 && self->error == 0)
    self->error = errno;
  return self->error == 0 || cs_fail_with_errno (error, path, self->error);
}

guint64
cs_v4_output_begin_section (CsV4Output *self)
{
  self->section_start = cs_v4_output_align (self, SECTION_ALIGNMENT, 0);
  return self->section_start;
}

void
cs_v4_output_end_section (CsV4Output *self, CsV4Section section)
{
  const guint64 end = self->at;

  seek (self, cs_v4_locate_section_header (section));
  CS_V4_PUT (self, "QQ", end - self->section_start, self->section_start);
  seek (self, end);
}

void
cs_v4_output_put (CsV4Output *self, const char *layout, const guint64 *fields, gsize n_fields)
{
  static const guint8 sizes[] = { ['B'] = 1, ['H'] = 2, ['I'] = 4, ['Q'] = 8 };

  for (gsize i = 0; i < n_fields; i++)
    {
      const guint64 bytes = GUINT64_TO_LE (fields[i]);

      put_bytes (self, &bytes, sizes[(guchar) *layout++]);
      for (; *layout == '.'; layout++)
        put_bytes (self, "", 1);
    }
  g_assert (*layout == '\0');
}

void
cs_v4_output_put_double (CsV4Output *self, double value)
{
  guint64 bits;

  memcpy (&bits, &value, sizeof bits);
  CS_V4_PUT (self, "Q", bits);
}

guint64
cs_v4_output_put_string (CsV4Output *self, const char *text)
{
  const guint64 offset = self->at;

  put_bytes (self, text, strlen (text) + 1);
  return offset;
}

guint64
cs_v4_output_align (CsV4Output *self, guint alignment, guint64 ahead)
{
  while ((self->at + ahead) % alignment != 0)
    put_bytes (self, "", 1);
  return self->at;
}

void
cs_v4_output_patch (CsV4Output *self, guint64 offset, guint64 pointer)
{
  const guint64 end = self->at;

  seek (self, offset);
  CS_V4_PUT (self, "Q", pointer);
  seek (self, end);
}
