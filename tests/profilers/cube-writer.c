#include "cube-writer.h"

#include <gio/gio.h>
#include <string.h>

#include "support/cs-test-files.h"

#define BLOCK 512

static void
append_text (GByteArray *bytes, const char *text)
{
  g_byte_array_append (bytes, (const guint8 *) text, strlen (text));
}

static void
append_number (const CubeWriter *self, GByteArray *bytes, guint64 value, guint size)
{
  for (guint i = 0; i < size; i++)
    g_byte_array_append (bytes, &(guint8){ value >> 8 * (self->is_big_endian ? size - 1 - i : i) },
                         1);
}

void
cube_add_member (CubeWriter *self, const char *name, gconstpointer data, gsize size)
{
  static const guint8 zeros[BLOCK];
  char header[BLOCK] = { 0 };

  g_strlcpy (header, name, 100);
  g_snprintf (header + 124, 12, "%011o", (guint) size);
  g_strlcpy (header + 257, "ustar", 6);
  if (self->bytes == NULL)
    self->bytes = g_byte_array_new ();
  g_byte_array_append (self->bytes, (const guint8 *) header, BLOCK);
  g_byte_array_append (self->bytes, data, size);
  g_byte_array_append (self->bytes, zeros, (BLOCK - size % BLOCK) % BLOCK);
}

static GByteArray *
encode_row (const CubeWriter *self, const double *values, guint size)
{
  GByteArray *row = g_byte_array_new ();

  for (guint i = 0; i < self->n_threads; i++)
    {
      guint64 bits = (gint64) values[i];

      if (size == AS_DOUBLES)
        memcpy (&bits, &values[i], sizeof bits);
      append_number (self, row, bits, size == AS_DOUBLES ? sizeof bits : size);
    }
  return row;
}

static void
append_compressed (GByteArray *bytes, const GByteArray *row)
{
  g_autoptr (GZlibCompressor) zlib = g_zlib_compressor_new (G_ZLIB_COMPRESSOR_FORMAT_ZLIB, -1);
  g_autofree guint8 *packed = g_malloc (row->len + BLOCK);
  gsize n_read;
  gsize size;

  g_assert_cmpint (g_converter_convert (G_CONVERTER (zlib), row->data, row->len, packed,
                                        row->len + BLOCK, G_CONVERTER_INPUT_AT_END, &n_read, &size,
                                        NULL),
                   ==, G_CONVERTER_FINISHED);
  g_byte_array_append (bytes, packed, size);
}

static void
add_data (CubeWriter *self, const char *name, guint n_rows, const double *values, guint size)
{
  g_autoptr (GByteArray) data = g_byte_array_new ();
  g_autoptr (GByteArray) rows = g_byte_array_new ();

  append_text (data, self->is_compressed ? "ZCUBEX.DATA" : "CUBEX.DATA");
  append_number (self, data, n_rows, self->is_compressed ? 8 : 0);
  for (guint i = 0; i < n_rows; i++)
    {
      g_autoptr (GByteArray) row = encode_row (self, values + (gsize) i * self->n_threads, size);
      const guint start = rows->len;

      if (!self->is_compressed)
        {
          g_byte_array_append (rows, row->data, row->len);
          continue;
        }
      append_compressed (rows, row);
      append_number (self, data, (guint64) i * row->len, 8);
      append_number (self, data, start, 8);
      append_number (self, data, rows->len - start, 8);
    }
  g_byte_array_append (data, rows->data, rows->len);
  cube_add_member (self, name, data->data, data->len);
}

void
cube_add_metric (CubeWriter *self,
                 const char *name,
                 const guint32 *positions,
                 guint n_rows,
                 const double *values,
                 guint size)
{
  g_autofree char *index_name = g_strconcat (name, ".index", NULL);
  g_autofree char *data_name = g_strconcat (name, ".data", NULL);
  g_autoptr (GByteArray) index = g_byte_array_new ();

  append_text (index, "CUBEX.INDEX");
  append_number (self, index, 1, 4);
  append_number (self, index, 0, 2);
  append_number (self, index, positions != NULL ? 1 : 3, 1);
  append_number (self, index, n_rows, positions != NULL ? 4 : 0);
  for (guint i = 0; positions != NULL && i < n_rows; i++)
    append_number (self, index, positions[i], 4);
  cube_add_member (self, index_name, index->data, index->len);
  add_data (self, data_name, n_rows, values, size);
}

char *
cube_dup_anchor (const CubeWriter *self,
                 const char *metrics,
                 const char *program,
                 const char *system)
{
  g_autoptr (GString) threads =
    g_string_new ("<systemtreenode Id='0'><locationgroup><rank>0</rank><type>process</type>");

  for (guint i = 0; i < self->n_threads; i++)
    g_string_append_printf (threads, "<location Id='%u'><rank>%u</rank></location>", i, i);
  g_string_append (threads, "</locationgroup></systemtreenode>");
  return g_strconcat ("<?xml version='1.0' encoding='UTF-8'?><cube version='4.4'><metrics>",
                      metrics, "</metrics><program>", program, "</program><system>",
                      system != NULL ? system : threads->str, "</system></cube>", NULL);
}

char *
cube_finish (CubeWriter *self, const char *anchor)
{
  static const guint8 zeros[2 * BLOCK];
  g_autofree char *folder = cs_test_new_folder ();

  if (anchor != NULL)
    cube_add_member (self, "anchor.xml", anchor, strlen (anchor));
  g_byte_array_append (self->bytes, zeros, sizeof zeros);
  cs_test_write_data (folder, "profile.cubex", self->bytes->data, self->bytes->len);
  g_clear_pointer (&self->bytes, g_byte_array_unref);
  return g_build_filename (folder, "profile.cubex", NULL);
}
