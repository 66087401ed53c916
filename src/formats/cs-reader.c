#include "formats/cs-reader.h"

#include <glib/gi18n.h>

#include "model/cs-error.h"

/* Records may share a string, but a small file must not unfold into gigabytes of names. */
#define STRING_BYTES_PER_FILE_BYTE 64

CsReader *
cs_reader_new (CsFile *file)
{
  CsReader *self = g_new0 (CsReader, 1);

  self->file = cs_file_ref (file);
  self->string_budget = STRING_BYTES_PER_FILE_BYTE * cs_file_get_size (file);
  self->slot_mask = CS_READER_N_BLOCKS - 1;
  return self;
}

CsReader *
cs_reader_new_sequential (CsFile *file)
{
  CsReader *self = cs_reader_new (file);

  self->slot_mask = 0;
  return self;
}

void
cs_reader_free (CsReader *self)
{
  for (gsize i = 0; i < CS_READER_N_BLOCKS; i++)
    g_free (self->blocks[i].bytes);
  g_clear_error (&self->error);
  cs_file_unref (self->file);
  g_free (self);
}

gboolean
cs_reader_fail (CsReader *self, const char *cause)
{
  if (self->error == NULL)
    cs_fail_in_file (&self->error, CS_ERROR_DAMAGED, cs_file_get_path (self->file),
                     _ ("the file is damaged: %s"), cause);
  return FALSE;
}

gboolean
cs_reader_expect_array (CsReader *self,
                        guint64 offset,
                        guint64 count,
                        guint stride,
                        guint least_stride)
{
  if (count > 0 && stride < least_stride)
    cs_reader_fail (self, _ ("a table’s records are too small"));
  else if (!cs_file_holds (self->file, offset, count, stride))
    cs_reader_fail (self, _ ("it refers to data beyond its end"));
  return self->error == NULL;
}

gboolean
cs_reader_check (const CsReader *self, GError **error)
{
  if (!cs_file_check_unchanged (self->file, error))
    return FALSE;
  if (self->error != NULL)
    g_propagate_error (error, g_error_copy (self->error));
  return self->error == NULL;
}

const guint8 *
cs_reader_fetch (CsReader *self, guint64 offset, gsize size)
{
  static const guint8 zeros[CS_READER_MAX_RECORD];
  const gsize slot = offset / CS_READER_BLOCK_SIZE & self->slot_mask;
  const guint64 start = offset - offset % CS_READER_BLOCK_SIZE;
  gsize length;

  g_assert (size <= CS_READER_MAX_RECORD);

  if (!cs_reader_expect_array (self, offset, size, 1, 1))
    return zeros;

  length = MIN (CS_READER_BLOCK_SIZE + CS_READER_MAX_RECORD, cs_file_get_size (self->file) - start);
  if (self->blocks[slot].bytes == NULL)
    self->blocks[slot].bytes = g_malloc (CS_READER_BLOCK_SIZE + CS_READER_MAX_RECORD);

  self->blocks[slot].end = 0;
  if (!cs_file_read (self->file, start, self->blocks[slot].bytes, length, &self->error))
    return zeros;

  self->blocks[slot].start = start;
  self->blocks[slot].end = start + length;
  return self->blocks[slot].bytes + (offset - start);
}

char *
cs_reader_dup_string (CsReader *self, guint64 offset)
{
  GString *text = g_string_new (NULL);

  while (offset != 0 && cs_reader_expect_array (self, offset, 1, 1, 1))
    {
      const gsize size = MIN (CS_READER_MAX_RECORD, cs_file_get_size (self->file) - offset);
      const char *piece = (const char *) cs_reader_peek (self, offset, size);
      const gsize length = strnlen (piece, size);

      if (length > self->string_budget)
        cs_reader_fail (self, _ ("its names overlap"));
      self->string_budget -= MIN (length, self->string_budget);

      g_string_append_len (text, piece, (gssize) length);
      if (length < size)
        break;
      offset += size;
    }
  return g_string_free (text, FALSE);
}
