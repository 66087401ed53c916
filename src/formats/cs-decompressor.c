#include "formats/cs-decompressor.h"

#include <archive.h>
#include <errno.h>

#include "model/cs-error.h"

#define BLOCK_SIZE 65536
#define GZIP_SIGNATURE "\x1f\x8b"

struct _CsDecompressor
{
  const CsFile *file;
  char output[BLOCK_SIZE];

  struct archive *stream;
  gboolean has_failed;

  /* libarchive does not test gzip's checksum, so GIO reads that format. */
  GConverter *gzip;
  gboolean is_in_member;
  guint64 position;
  char input[BLOCK_SIZE];
  gsize input_size;
  gsize input_used;
};

CsDecompressor *
cs_decompressor_new (const CsFile *file)
{
  g_autoptr (CsDecompressor) self = g_new0 (CsDecompressor, 1);
  struct archive_entry *entry;
  char start[sizeof GZIP_SIGNATURE] = { 0 };

  self->file = file;
  if (cs_file_read (file, 0, start, sizeof start - 1, NULL) && g_str_equal (start, GZIP_SIGNATURE))
    {
      self->gzip = G_CONVERTER (g_zlib_decompressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP));
      return g_steal_pointer (&self);
    }

  self->stream = archive_read_new ();
  archive_read_support_filter_bzip2 (self->stream);
  archive_read_support_filter_xz (self->stream);
  archive_read_support_filter_zstd (self->stream);
  archive_read_support_format_raw (self->stream);

  /* Only decompression can fail this early. */
  self->has_failed =
    archive_read_open_filename (self->stream, cs_file_get_path (file), BLOCK_SIZE) != ARCHIVE_OK;
  if (!self->has_failed && archive_filter_code (self->stream, 0) == ARCHIVE_FILTER_NONE)
    return NULL;

  self->has_failed =
    self->has_failed || archive_read_next_header (self->stream, &entry) != ARCHIVE_OK;
  return g_steal_pointer (&self);
}

void
cs_decompressor_free (CsDecompressor *self)
{
  g_clear_pointer (&self->stream, archive_read_free);
  g_clear_object (&self->gzip);
  g_free (self);
}

static gboolean
fill_input (CsDecompressor *self, GError **error)
{
  self->input_size = MIN (BLOCK_SIZE, cs_file_get_size (self->file) - self->position);
  self->input_used = 0;
  self->position += self->input_size;
  return cs_file_read (self->file, self->position - self->input_size, self->input, self->input_size,
                       error);
}

/* A file may have several members, as bgzip writes them, and be padded with zeros. */
static gssize
read_gzip (CsDecompressor *self, GError **error)
{
  gsize n_written = 0;

  while (n_written == 0)
    {
      GConverterResult result;
      gsize n_read;

      if (self->input_used == self->input_size && !fill_input (self, error))
        return -1;
      if (!self->is_in_member && self->input_size == 0)
        return 0;
      if (!self->is_in_member && self->input[self->input_used] == '\0')
        {
          self->input_used++;
          continue;
        }

      result = g_converter_convert (self->gzip, self->input + self->input_used,
                                    self->input_size - self->input_used, self->output, BLOCK_SIZE,
                                    G_CONVERTER_NO_FLAGS, &n_read, &n_written, error);
      if (result == G_CONVERTER_ERROR)
        return -1;

      self->input_used += n_read;
      self->is_in_member = result != G_CONVERTER_FINISHED;
      if (!self->is_in_member)
        g_converter_reset (self->gzip);
    }
  return (gssize) n_written;
}

static gssize
read_stream (CsDecompressor *self, GError **error)
{
  const gssize size =
    self->has_failed ? -1 : archive_read_data (self->stream, self->output, BLOCK_SIZE);
  const char *cause = archive_error_string (self->stream);

  if (size >= 0)
    return size;

  cs_fail (error, CS_ERROR_DAMAGED, "%s", cause != NULL ? cause : g_strerror (EIO));
  return -1;
}

gssize
cs_decompressor_read (CsDecompressor *self, const void **block, GError **error)
{
  *block = self->output;
  return self->gzip != NULL ? read_gzip (self, error) : read_stream (self, error);
}

guint64
cs_decompressor_get_position (const CsDecompressor *self)
{
  return self->gzip != NULL ? self->position : (guint64) archive_filter_bytes (self->stream, -1);
}
