#include "formats/cs-line-reader.h"

#include <glib/gi18n.h>
#include <string.h>

#include "formats/cs-text-file.h"
#include "model/cs-error.h"

#define FIRST_CAPACITY 65536
#define LONGEST_LINE_MIB 64

struct _CsLineReader
{
  GInputStream *stream;
  CsFile *file; /* NULL for a pipe */
  char *path;
  CsProgress *progress;
  GError *error;

  char *buffer; /* with room for a zero byte after its capacity */
  gsize capacity;
  gsize start; /* of the next line */
  gsize end;
  guint64 n_read;
  guint64 number;
  gboolean is_at_end;
};

CsLineReader *
cs_line_reader_new (GInputStream *stream, const char *path, CsProgress *progress)
{
  CsLineReader *self = g_new (CsLineReader, 1);

  *self = (CsLineReader){ g_object_ref (stream),
                          NULL,
                          g_strdup (path),
                          progress,
                          .buffer = g_malloc (FIRST_CAPACITY + 1),
                          .capacity = FIRST_CAPACITY };
  return self;
}

CsLineReader *
cs_line_reader_open (const char *path, CsProgress *progress, GError **error)
{
  g_autoptr (CsFile) file = cs_file_open (path, error);
  g_autoptr (GInputStream) stream = file != NULL ? cs_text_file_open_stream (file, error) : NULL;
  CsLineReader *self;

  if (stream == NULL)
    return NULL;

  self = cs_line_reader_new (stream, path, progress);
  self->file = g_steal_pointer (&file);
  return self;
}

void
cs_line_reader_free (CsLineReader *self)
{
  g_object_unref (self->stream);
  g_clear_pointer (&self->file, cs_file_unref);
  g_clear_error (&self->error);
  g_free (self->path);
  g_free (self->buffer);
  g_free (self);
}

static gboolean
make_room (CsLineReader *self)
{
  self->end -= self->start;
  memmove (self->buffer, self->buffer + self->start, self->end);
  self->start = 0;
  if (self->end < self->capacity)
    return TRUE;
  if (self->capacity >= (gsize) LONGEST_LINE_MIB << 20)
    return cs_fail_in_file (&self->error, CS_ERROR_LIMIT, self->path,
                            _ ("line %llu is longer than %d MiB"),
                            (unsigned long long) self->number + 1, LONGEST_LINE_MIB);

  self->capacity *= 2;
  self->buffer = g_realloc (self->buffer, self->capacity + 1);
  return TRUE;
}

static gboolean
read_more (CsLineReader *self)
{
  g_autoptr (GError) cause = NULL;
  gsize count;

  if (!make_room (self))
    return FALSE;

  g_input_stream_read_all (self->stream, self->buffer + self->end, self->capacity - self->end,
                           &count, cs_progress_get_cancellable (self->progress), &cause);
  self->n_read += count;
  if (!cs_progress_update (self->progress, self->file != NULL ? self->n_read : 0,
                           self->file != NULL ? cs_file_get_size (self->file) : 1, &self->error))
    return FALSE;
  if (cause != NULL)
    return cs_fail_in_file (&self->error, CS_ERROR_DAMAGED, self->path, "%s", cause->message);
  if (memchr (self->buffer + self->end, 0, count) != NULL)
    return cs_fail_in_file (&self->error, CS_ERROR_DAMAGED, self->path,
                            _ ("the file is damaged: there are zero bytes in the text"));

  if (self->n_read == count && memchr (self->buffer, '\n', count) == NULL
      && memchr (self->buffer, '\r', count - (count > 0)) != NULL)
    return cs_fail_in_file (
      &self->error, CS_ERROR_UNSUPPORTED, self->path,
      _ ("its lines end in carriage returns alone; convert it with “mac2unix”"));

  self->end += count;
  self->is_at_end = count == 0;
  return TRUE;
}

char *
cs_line_reader_next (CsLineReader *self, gsize *length)
{
  char *line;
  char *end;

  while ((end = memchr (self->buffer + self->start, '\n', self->end - self->start)) == NULL
         && !self->is_at_end)
    if (self->error != NULL || !read_more (self))
      return NULL;
  if (self->start == self->end)
    return NULL;

  line = self->buffer + self->start;
  end = end != NULL ? end : self->buffer + self->end;
  self->start = MIN ((gsize) (end - self->buffer) + 1, self->end);
  while (end > line && g_ascii_isspace (end[-1]))
    end--;
  *end = '\0';

  if (self->number++ == 0 && g_str_has_prefix (line, CS_BYTE_ORDER_MARK))
    line += strlen (CS_BYTE_ORDER_MARK);
  *length = end - line;
  return line;
}

guint64
cs_line_reader_get_number (const CsLineReader *self)
{
  return self->number;
}

gboolean
cs_line_reader_check (const CsLineReader *self, GError **error)
{
  if (self->error != NULL)
    g_propagate_error (error, g_error_copy (self->error));
  return self->error == NULL && (self->file == NULL || cs_file_check_unchanged (self->file, error));
}
