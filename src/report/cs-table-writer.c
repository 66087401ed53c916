#include "report/cs-table-writer.h"

#include <math.h>
#include <string.h>

#include "model/cs-bulk.h"
#include "report/cs-numbers.h"
#include "report/cs-text.h"

#define FLUSH_SIZE 65536

/* In the small pieces of work that cs_bulk_count_parts() counts. */
#define WORK_PER_ROW 200

struct _CsTableWriter
{
  GOutputStream *stream;
  CsTableFormat format;
  gboolean is_terminal;
  GStrv columns;
  GString *pending;
  guint column;
  gboolean has_rows;
};

/* JSON's escapes are of UTF-16, in which a character may take two. */
static void
append_json_escape (GString *out, const char *character)
{
  g_autofree gunichar2 *units =
    g_utf8_to_utf16 (character, g_utf8_next_char (character) - character, NULL, NULL, NULL);

  for (const gunichar2 *unit = units; unit != NULL && *unit != 0; unit++)
    g_string_append_printf (out, "\\u%04x", *unit);
}

static void
append_json_string (GString *out, const char *text)
{
  g_string_append_c (out, '"');
  for (const char *at = text; *at != '\0'; at = g_utf8_next_char (at))
    {
      const gunichar c = g_utf8_get_char (at);

      if (c == '"' || c == '\\')
        g_string_append_c (out, '\\');
      if (cs_char_is_control (c))
        append_json_escape (out, at);
      else
        g_string_append_unichar (out, c);
    }
  g_string_append_c (out, '"');
}

static void
append_delimited_text (CsTableWriter *self, const char *text)
{
  g_autofree char *printable = self->is_terminal ? cs_text_dup_printable (text) : NULL;
  const char *cell = printable != NULL ? printable : text;
  const gboolean is_quoted =
    strpbrk (cell, self->format == CS_TABLE_CSV ? ",;\t\"\r\n" : "\t\"\r\n") != NULL;

  if (is_quoted)
    g_string_append_c (self->pending, '"');

  /* Otherwise a spreadsheet would run the cell as a formula. */
  if (*cell != '\0' && strchr ("=+-@\t\r", *cell) != NULL)
    g_string_append_c (self->pending, '\'');

  for (const char *quote; (quote = strchr (cell, '"')) != NULL; cell = quote + 1)
    g_string_append_c (g_string_append_len (self->pending, cell, quote + 1 - cell), '"');
  g_string_append (self->pending, cell);

  if (is_quoted)
    g_string_append_c (self->pending, '"');
}

static void
begin_cell (CsTableWriter *self)
{
  g_assert (self->columns[self->column] != NULL);

  if (self->format == CS_TABLE_JSON)
    {
      if (self->column > 0)
        g_string_append (self->pending, ", ");
      else
        g_string_append (self->pending, self->has_rows ? ",\n{" : "\n{");
      append_json_string (self->pending, self->columns[self->column]);
      g_string_append (self->pending, ": ");
    }
  else if (self->column > 0)
    g_string_append_c (self->pending, self->format == CS_TABLE_CSV ? ',' : '\t');
  self->column++;
}

static void
add_literal (CsTableWriter *self, const char *literal)
{
  begin_cell (self);
  if (literal != NULL)
    g_string_append (self->pending, literal);
  else if (self->format == CS_TABLE_JSON)
    g_string_append (self->pending, "null");
}

static gboolean
flush (CsTableWriter *self, GError **error)
{
  const gboolean written = g_output_stream_write_all (self->stream, self->pending->str,
                                                      self->pending->len, NULL, NULL, error);

  g_string_truncate (self->pending, 0);
  return written;
}

CsTableWriter *
cs_table_writer_new (GOutputStream *stream,
                     CsTableFormat format,
                     const char *const *columns,
                     gboolean is_terminal)
{
  CsTableWriter *self = g_new0 (CsTableWriter, 1);

  self->stream = g_object_ref (stream);
  self->format = format;
  self->is_terminal = is_terminal;
  self->columns = g_strdupv ((char **) columns);
  self->pending = g_string_new (NULL);

  for (guint i = 0; format != CS_TABLE_JSON && columns[i] != NULL; i++)
    cs_table_writer_add_text (self, columns[i]);
  g_string_append_c (self->pending, format == CS_TABLE_JSON ? '[' : '\n');
  self->column = 0;
  return self;
}

void
cs_table_writer_free (CsTableWriter *self)
{
  g_object_unref (self->stream);
  g_strfreev (self->columns);
  g_string_free (self->pending, TRUE);
  g_free (self);
}

void
cs_table_writer_add_text (CsTableWriter *self, const char *text)
{
  begin_cell (self);
  if (self->format == CS_TABLE_JSON)
    append_json_string (self->pending, text);
  else
    append_delimited_text (self, text);
}

void
cs_table_writer_add_boolean (CsTableWriter *self, gboolean value)
{
  add_literal (self, value ? "true" : "false");
}

void
cs_table_writer_add_number (CsTableWriter *self, double value)
{
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];

  /* Whole numbers are the usual case, and far quicker to write. */
  if (value >= 0 && value < 0x1p53 && value == floor (value))
    cs_table_writer_add_index (self, (gint64) value);
  else
    add_literal (self, isfinite (value) ? cs_format_exact (buffer, value) : NULL);
}

void
cs_table_writer_add_index (CsTableWriter *self, gint64 value)
{
  char buffer[G_ASCII_DTOSTR_BUF_SIZE] = { 0 };
  char *digits = buffer + sizeof buffer - 1;

  /* Most cells are whole numbers, and printf() is slow at them. */
  for (gint64 rest = MAX (value, 0); rest > 0 || *digits == '\0'; rest /= 10)
    *--digits = (char) ('0' + rest % 10);
  add_literal (self, value >= 0 ? digits : NULL);
}

void
cs_table_writer_add_line (CsTableWriter *self, guint32 line)
{
  cs_table_writer_add_index (self, line > 0 ? (gint64) line : -1);
}

static void
close_row (CsTableWriter *self)
{
  g_assert (self->columns[self->column] == NULL);

  g_string_append_c (self->pending, self->format == CS_TABLE_JSON ? '}' : '\n');
  self->column = 0;
  self->has_rows = TRUE;
}

gboolean
cs_table_writer_end_row (CsTableWriter *self, GError **error)
{
  close_row (self);
  return self->pending->len < FLUSH_SIZE || flush (self, error);
}

typedef struct
{
  const CsTableWriter *writer;
  CsTableRowFunc func;
  gconstpointer user_data;
  guint n_rows;
  GString **texts; /* by part */
} Rows;

static gboolean
format_part (guint part, guint n_parts, gpointer user_data, GError **error)
{
  const Rows *rows = user_data;
  const guint64 end = (guint64) rows->n_rows * (part + 1) / n_parts;
  CsTableWriter writer = *rows->writer;

  writer.pending = rows->texts[part] = g_string_new (NULL);
  writer.has_rows |= part > 0;
  for (guint i = (guint64) rows->n_rows * part / n_parts; i < end; i++)
    {
      rows->func (&writer, i, rows->user_data);
      close_row (&writer);
    }
  return TRUE;
}

gboolean
cs_table_writer_add_rows (CsTableWriter *self,
                          guint n_rows,
                          CsTableRowFunc func,
                          gconstpointer user_data,
                          GError **error)
{
  const guint n_parts = cs_bulk_count_parts ((guint64) n_rows * WORK_PER_ROW);
  g_autofree GString **texts = g_new (GString *, n_parts);

  cs_bulk_run (n_parts, format_part, &(Rows){ self, func, user_data, n_rows, texts }, NULL);
  for (guint part = 0; part < n_parts; part++)
    {
      g_string_append_len (self->pending, texts[part]->str, (gssize) texts[part]->len);
      g_string_free (texts[part], TRUE);
    }
  self->has_rows |= n_rows > 0;
  return self->pending->len < FLUSH_SIZE || flush (self, error);
}

gboolean
cs_table_writer_finish (CsTableWriter *self, GError **error)
{
  if (self->format == CS_TABLE_JSON)
    g_string_append (self->pending, "\n]\n");
  return flush (self, error);
}
