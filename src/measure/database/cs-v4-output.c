#include "measure/database/cs-v4-output.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>

#include "model/cs-error.h"

#define MAJOR_VERSION 4
#define MINOR_VERSION 0
#define SECTION_ALIGNMENT 8
#define BUFFER_SIZE (256 << 10)

void
cs_v4_output_put_bytes (CsV4Output *self, const void *bytes, gsize size)
{
  if (self->error == 0 && fwrite_unlocked (bytes, 1, size, self->stream) != size)
    self->error = errno;
  self->at += size;
}

void
cs_v4_output_seek (CsV4Output *self, guint64 offset)
{
  if (self->error == 0 && fseeko (self->stream, (off_t) offset, SEEK_SET) != 0)
    self->error = errno;
  self->at = offset;
}

static guint
count_sections (CsV4FileType type)
{
  static const guint counts[] = {
    [CS_V4_META] = 8, [CS_V4_PROFILES] = 2, [CS_V4_CCT] = 1, [CS_V4_TRACE] = 1
  };

  return counts[type];
}

guint64
cs_v4_get_header_size (CsV4FileType type)
{
  return cs_v4_locate_section_header (count_sections (type));
}

static void
adopt (CsV4Output *self, int descriptor)
{
  self->stream = descriptor >= 0 ? fdopen (descriptor, "r+") : NULL;
  self->error = self->stream == NULL ? errno : 0;
  self->buffer = g_malloc (BUFFER_SIZE);
  if (self->stream != NULL)
    (void) setvbuf (self->stream, self->buffer, _IOFBF, BUFFER_SIZE);
}

/* Without the lock, an NFS client may write whole pages, over the bytes of its neighbor. File
 * systems that have no locks do not need it. */
void
cs_v4_output_open_part (CsV4Output *self,
                        const char *folder,
                        CsV4FileType type,
                        guint64 offset,
                        guint64 size)
{
  const struct flock lock = { .l_type = F_WRLCK, .l_start = (off_t) offset, .l_len = (off_t) size };

  *self = (CsV4Output){ g_build_filename (folder, cs_v4_get_file_marks (type)->name, NULL) };
  adopt (self, g_open (self->path, O_RDWR | O_CREAT | O_CLOEXEC, 0666));
  if (self->stream != NULL && size > 0)
    fcntl (fileno (self->stream), F_OFD_SETLK, &lock);
  cs_v4_output_seek (self, offset);
}

void
cs_v4_output_open_rest (CsV4Output *self, const char *folder, CsV4FileType type, guint64 offset)
{
  const char *signature = cs_v4_get_file_marks (type)->signature;

  cs_v4_output_open_part (self, folder, type, 0, 0);
  cs_v4_output_put_bytes (self, signature, strlen (signature));
  CS_V4_PUT (self, "BB", MAJOR_VERSION, MINOR_VERSION);
  cs_v4_output_seek (self, offset);
}

void
cs_v4_output_open_scratch (CsV4Output *self, const char *folder)
{
  g_autofree char *path = g_build_filename (folder, "scratch-XXXXXX", NULL);

  *self = (CsV4Output){ g_strdup (folder) };
  adopt (self, g_mkstemp_full (path, O_RDWR | O_CLOEXEC, 0600));
  g_unlink (path);
}

void
cs_v4_output_read (CsV4Output *self, guint64 offset, void *bytes, gsize size)
{
  errno = 0;
  if (self->error == 0
      && (fflush (self->stream) != 0
          || pread (fileno (self->stream), bytes, size, (off_t) offset) != (gssize) size))
    self->error = errno != 0 ? errno : EIO;
  if (self->error != 0)
    memset (bytes, 0, size);
}

gboolean
cs_v4_output_check (const CsV4Output *self, GError **error)
{
  return self->error == 0
         || (error != NULL && *error != NULL ? FALSE
                                             : cs_fail_with_errno (error, self->path, self->error));
}

gboolean
cs_v4_output_close (CsV4Output *self, GError **error)
{
  gboolean is_whole;

  if (self->stream != NULL && fclose (self->stream) != 0 && self->error == 0)
    self->error = errno;
  is_whole = cs_v4_output_check (self, error);
  g_free (self->buffer);
  g_free (self->path);
  return is_whole;
}

gboolean
cs_v4_output_finish (CsV4Output *self, CsV4FileType type, GError **error)
{
  const char *footer = cs_v4_get_file_marks (type)->footer;

  cs_v4_output_put_bytes (self, footer, strlen (footer));
  return cs_v4_output_close (self, error);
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

  cs_v4_output_seek (self, cs_v4_locate_section_header (section));
  CS_V4_PUT (self, "QQ", end - self->section_start, self->section_start);
  cs_v4_output_seek (self, end);
}

void
cs_v4_output_put (CsV4Output *self, const char *layout, const guint64 *fields, gsize n_fields)
{
  static const guint8 sizes[] = { ['B'] = 1, ['H'] = 2, ['I'] = 4, ['Q'] = 8 };

  for (gsize i = 0; i < n_fields; i++)
    {
      const guint64 bytes = GUINT64_TO_LE (fields[i]);

      cs_v4_output_put_bytes (self, &bytes, sizes[(guchar) *layout++]);
      for (; *layout == '.'; layout++)
        cs_v4_output_put_bytes (self, "", 1);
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

  cs_v4_output_put_bytes (self, text, strlen (text) + 1);
  return offset;
}

guint64
cs_v4_output_align (CsV4Output *self, guint alignment, guint64 ahead)
{
  while ((self->at + ahead) % alignment != 0)
    cs_v4_output_put_bytes (self, "", 1);
  return self->at;
}

void
cs_v4_output_patch (CsV4Output *self, guint64 offset, guint64 pointer)
{
  const guint64 end = self->at;

  cs_v4_output_seek (self, offset);
  CS_V4_PUT (self, "Q", pointer);
  cs_v4_output_seek (self, end);
}
