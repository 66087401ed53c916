#include "measure/recording/cs-raw-file.h"

#include <glib/gi18n.h>

#include "formats/cs-file.h"
#include "model/cs-error.h"

#define MIN_PAGE_SIZE 4096

static gboolean
fail_as_damaged (const char *path, GError **error)
{
  return cs_fail_in_file (error, CS_ERROR_DAMAGED, path, _ ("the file is damaged"));
}

static gboolean
is_time (gint64 time)
{
  return time >= 0 && time < CS_RAW_MAX_AMOUNT;
}

gboolean
cs_raw_file_read_header (const char *path, CsRawHeader *header, GError **error)
{
  g_autoptr (CsFile) file = cs_file_open (path, error);

  if (file == NULL)
    return FALSE;
  if (cs_file_get_size (file) < MIN_PAGE_SIZE)
    return cs_fail_in_file (error, CS_ERROR_DAMAGED, path,
                            _ ("the file has no samples; the disk may have been full"));
  if (!cs_file_read (file, 0, header, sizeof *header, error))
    return FALSE;

  if (memcmp (header->signature, CS_RAW_SIGNATURE, sizeof CS_RAW_SIGNATURE) != 0)
    return fail_as_damaged (path, error);
  if (header->version == 0 || header->version > CS_RAW_VERSION)
    return cs_fail_in_file (error, CS_ERROR_UNSUPPORTED, path,
                            _ ("the samples have version %u, which needs a newer Callscope"),
                            header->version);

  header->host[sizeof header->host - 1] = '\0';
  header->program[sizeof header->program - 1] = '\0';
  return (header->page_size >= MIN_PAGE_SIZE && CS_RAW_MAX_CHUNK_SIZE % header->page_size == 0
          && header->epoch > -CS_RAW_MAX_AMOUNT && header->epoch < CS_RAW_MAX_AMOUNT
          && is_time (header->start_time) && is_time (header->end_time)
          && is_time (header->seen_time) && header->rank <= G_MAXUINT32)
         || fail_as_damaged (path, error);
}

static gboolean
is_sound (const CsRawRecord *record, gsize room)
{
  if (room < sizeof *record || record->size < sizeof *record || record->size > room
      || record->size % 8 != 0 || record->type >= CS_RAW_N_TYPES)
    return FALSE;

  /* Texts are padded with zeros. */
  if (record->size > sizeof *record ? ((const char *) record)[record->size - 1] != '\0'
                                    : record->type == CS_RAW_MODULE)
    return FALSE;
  return record->type == CS_RAW_MODULE || record->type == CS_RAW_NODE
         || (record->type == CS_RAW_IDENTITY
               ? record->identity.openmp_number >= CS_RAW_NO_TEAM
               : is_time (record->moment.time) && record->moment.weight < CS_RAW_MAX_AMOUNT);
}

const char *
cs_raw_record_get_text (const CsRawRecord *record, guint position)
{
  const char *end = (const char *) record + record->size;
  const char *text = (const char *) (record + 1);

  for (; position > 0 && text < end; position--)
    text += strlen (text) + 1;
  return text < end ? text : "";
}

/* Stops quietly at a record that goes past the @size that is there. */
static gboolean
read_chunk (const CsRawChunk *chunk, gsize size, CsRawFunc func, gpointer user_data)
{
  for (gsize at = sizeof *chunk; at < chunk->used;)
    {
      const CsRawRecord *record = (const CsRawRecord *) ((const char *) chunk + at);

      if (!is_sound (record, MIN (size, chunk->used) - at))
        return size < chunk->used;
      if (!func (chunk->thread, record, user_data))
        return FALSE;
      at += record->size;
    }
  return TRUE;
}

gboolean
cs_raw_file_read_records (const char *path,
                          const CsRawHeader *header,
                          CsRawFunc func,
                          gpointer user_data,
                          GError **error)
{
  g_autoptr (CsFile) file = cs_file_open (path, error);
  g_autofree CsRawChunk *chunk = g_malloc (CS_RAW_MAX_CHUNK_SIZE);

  if (file == NULL)
    return FALSE;

  for (guint64 at = header->page_size; cs_file_holds (file, at, 1, sizeof *chunk);)
    {
      gsize size;

      if (!cs_file_read (file, at, chunk, sizeof *chunk, error))
        return FALSE;
      if (chunk->magic == 0)
        {
          at += header->page_size;
          continue;
        }
      if (chunk->magic != CS_RAW_CHUNK_MAGIC || chunk->size == 0 || chunk->used < sizeof *chunk
          || chunk->used > chunk->size || chunk->size > CS_RAW_MAX_CHUNK_SIZE
          || chunk->size % header->page_size != 0)
        return fail_as_damaged (path, error);

      size = MIN (chunk->used, cs_file_get_size (file) - at);
      if (!cs_file_read (file, at + sizeof *chunk, chunk + 1, size - sizeof *chunk, error))
        return FALSE;
      if (!read_chunk (chunk, size, func, user_data))
        return fail_as_damaged (path, error);
      at += chunk->size;
    }

  /* A process that is killed may have reserved more than it has written. */
  return cs_file_get_size (file) >= (header->version == 1 ? header->size : header->written_size)
         || header->write_error != 0
         || (header->end_time == 0 && cs_file_get_size (file) % header->page_size == 0)
         || cs_fail_in_file (error, CS_ERROR_DAMAGED, path, _ ("the file is cut short"));
}
