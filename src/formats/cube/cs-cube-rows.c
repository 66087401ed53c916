#include "formats/cube/cs-cube-rows.h"

#include <glib/gi18n.h>

#include "formats/cs-reader.h"
#include "formats/cs-temporary-folder.h"
#include "model/cs-error.h"

#define INDEX_MAGIC "CUBEX.INDEX"
#define ORDER_OFFSET 11
#define FORM_OFFSET 17
#define COUNT_OFFSET 18
#define LIST_OFFSET 22
#define SPARSE 1
#define DENSE 3

#define PLAIN_MAGIC "CUBEX.DATA"
#define PACKED_MAGIC "ZCUBEX.DATA"
#define TABLE_OFFSET 19
#define TABLE_ENTRY_SIZE 24

/* A counter can be negative although its type is UINT64, so that is read as signed. */
static const CsCubeType types[] = {
  { "DOUBLE", 8, TRUE },
  { "FLOAT", 8, TRUE },
  { "MINDOUBLE", 8, TRUE, .combination = CS_CUBE_MINIMUM },
  { "MAXDOUBLE", 8, TRUE, .combination = CS_CUBE_MAXIMUM },
  { "INTEGER", 8, FALSE, TRUE },
  { "INT64", 8, FALSE, TRUE },
  { "UINT64", 8, FALSE, TRUE },
  { "INT32", 4, FALSE, TRUE },
  { "UINT32", 4 },
  { "INT16", 2, FALSE, TRUE },
  { "UINT16", 2 },
  { "INT8", 1, FALSE, TRUE },
  { "UINT8", 1 },
};

struct _CsCubeRows
{
  const CsCubeType *type;
  gboolean is_inclusive;
  gboolean is_big_endian;
  gsize row_size;
  guint length;
  CsRow *contexts;
  CsCubeMember data;         /* without a file if there are no rows */
  guint64 first_packed;      /* the offset of the compressed rows, or 0 if they are plain */
  CsTemporaryFolder *folder; /* of the data, if we have unpacked them */
};

const CsCubeType *
cs_cube_find_type (const char *name)
{
  for (gsize i = 0; i < G_N_ELEMENTS (types); i++)
    if (g_str_equal (types[i].name, name))
      return &types[i];
  return NULL;
}

static guint64
load (const CsCubeRows *self, const guint8 *bytes, guint size)
{
  guint64 value = 0;

  for (guint i = 0; i < size; i++)
    value = value << 8 | bytes[self->is_big_endian ? i : size - 1 - i];
  return value;
}

static gboolean
fail (const CsCubeMember *member, const CsCubeMetric *metric, GError **error)
{
  return cs_fail_in_file (
    error, CS_ERROR_DAMAGED, cs_file_get_path (member->file),
    _ ("the file is damaged: the values of “%s” do not fit their index or the call tree"),
    metric->name);
}

/* An index counts contexts in the file's order, but that of an inclusive metric counts all the
 * children of a context before it goes into the first. */
static CsRow *
list_in_index_order (const CsTree *tree, gboolean is_inclusive)
{
  CsRow *rows = g_new0 (CsRow, tree->n_rows);
  guint count = 0;

  for (CsRow row = 1; row < tree->n_rows; row++)
    {
      if (!is_inclusive || tree->parent[row] == CS_ROOT_ROW)
        rows[count++] = row;
      for (CsRow child = row + 1; is_inclusive && child < tree->end[row]; child = tree->end[child])
        rows[count++] = child;
    }
  return rows;
}

static gboolean
read_index (CsCubeRows *self,
            const CsCubeMember *index,
            const CsTree *tree,
            const CsCubeMetric *metric,
            GError **error)
{
  const guint n_contexts = tree->n_rows - 1;
  const gsize size = MIN (index->size, LIST_OFFSET + (gsize) n_contexts * 4);
  g_autofree guint8 *bytes = g_malloc0 (size + LIST_OFFSET);
  g_autofree CsRow *ordered = list_in_index_order (tree, self->is_inclusive);
  g_autofree guint8 *is_listed = g_new0 (guint8, n_contexts);

  if (!cs_cube_member_read (index, 0, bytes, size, error))
    return FALSE;

  self->is_big_endian = bytes[ORDER_OFFSET] == 0;
  if (memcmp (bytes, INDEX_MAGIC, strlen (INDEX_MAGIC)) != 0
      || load (self, bytes + ORDER_OFFSET, 4) != 1)
    return fail (index, metric, error);
  if (bytes[FORM_OFFSET] == DENSE)
    {
      self->length = n_contexts;
      self->contexts = g_steal_pointer (&ordered);
      return TRUE;
    }

  self->length = load (self, bytes + COUNT_OFFSET, 4);
  if (bytes[FORM_OFFSET] != SPARSE || size < LIST_OFFSET + (gsize) self->length * 4)
    return fail (index, metric, error);

  self->contexts = g_new (CsRow, self->length);
  for (guint i = 0; i < self->length; i++)
    {
      const guint64 position = load (self, bytes + LIST_OFFSET + (gsize) i * 4, 4);

      if (position >= n_contexts || is_listed[position]++ > 0)
        return fail (index, metric, error);
      self->contexts[i] = ordered[position];
    }
  return TRUE;
}

/* Scalasca writes a row more than its index lists. */
static gboolean
open_data (CsCubeRows *self, const CsCubeMember *data, const CsCubeMetric *metric, GError **error)
{
  guint8 start[TABLE_OFFSET] = { 0 };
  guint64 n_packed;

  self->data = (CsCubeMember){ cs_file_ref (data->file), data->offset, data->size };
  if (!cs_cube_member_read (data, 0, start, MIN (data->size, sizeof start), error))
    return FALSE;
  if (memcmp (start, PLAIN_MAGIC, strlen (PLAIN_MAGIC)) == 0)
    return data->size - strlen (PLAIN_MAGIC) == self->length * self->row_size
           || data->size - strlen (PLAIN_MAGIC) == (self->length + 1) * self->row_size
           || fail (data, metric, error);

  n_packed = load (self, start + strlen (PACKED_MAGIC), 8);
  self->first_packed = TABLE_OFFSET + n_packed * TABLE_ENTRY_SIZE;
  return (memcmp (start, PACKED_MAGIC, strlen (PACKED_MAGIC)) == 0 && n_packed >= self->length
          && n_packed <= data->size / TABLE_ENTRY_SIZE)
         || fail (data, metric, error);
}

static const CsCubeMember *
find_member (GHashTable *members, const CsCubeMetric *metric, const char *ending)
{
  g_autofree char *name = g_strdup_printf ("%s%" G_GINT64_FORMAT ".%s",
                                           metric->is_ghost ? "ghost_" : "", metric->id, ending);

  return g_hash_table_lookup (members, name);
}

CsCubeRows *
cs_cube_rows_open (GHashTable *members,
                   const CsCubeAnchor *anchor,
                   const CsCubeMetric *metric,
                   GError **error)
{
  const CsCubeMember *index = find_member (members, metric, "index");
  const CsCubeMember *data = find_member (members, metric, "data");
  g_autoptr (CsCubeRows) self = g_new0 (CsCubeRows, 1);
  gboolean is_sound;

  self->type = cs_cube_find_type (metric->value_type);
  self->is_inclusive = g_str_equal (metric->type, "INCLUSIVE");
  self->row_size = (gsize) anchor->threads->len * self->type->size;
  if (index == NULL)
    is_sound = data == NULL || fail (data, metric, error);
  else
    is_sound =
      read_index (self, index, anchor->tree, metric, error)
      && (self->length == 0
          || (data != NULL ? open_data (self, data, metric, error) : fail (index, metric, error)));
  return is_sound ? g_steal_pointer (&self) : NULL;
}

void
cs_cube_rows_free (CsCubeRows *self)
{
  g_clear_pointer (&self->data.file, cs_file_unref);
  g_clear_object (&self->folder);
  g_free (self->contexts);
  g_free (self);
}

gboolean
cs_cube_rows_are_inclusive (const CsCubeRows *self)
{
  return self->is_inclusive;
}

gboolean
cs_cube_rows_are_whole_numbers (const CsCubeRows *self)
{
  return !self->type->is_real;
}

gboolean
cs_cube_rows_are_packed (const CsCubeRows *self)
{
  return self->first_packed > 0;
}

guint
cs_cube_rows_get_length (const CsCubeRows *self)
{
  return self->length;
}

CsRow
cs_cube_rows_get_context (const CsCubeRows *self, guint position)
{
  return self->contexts[position];
}

static gboolean
inflate (const guint8 *packed, gsize packed_size, guint8 *row, gsize row_size)
{
  g_autoptr (GZlibDecompressor) zlib = g_zlib_decompressor_new (G_ZLIB_COMPRESSOR_FORMAT_ZLIB);
  gsize n_read;
  gsize n_written;

  return g_converter_convert (G_CONVERTER (zlib), packed, packed_size, row, row_size,
                              G_CONVERTER_INPUT_AT_END, &n_read, &n_written, NULL)
           == G_CONVERTER_FINISHED
         && n_written == row_size;
}

/* Copies @size bytes from @offset in the unpacked row. */
static gboolean
read_packed (const CsCubeRows *self,
             guint position,
             gsize offset,
             void *bytes,
             gsize size,
             GError **error)
{
  g_autofree guint8 *row = g_malloc0 (self->row_size);
  g_autofree guint8 *packed = NULL;
  guint8 entry[TABLE_ENTRY_SIZE];
  guint64 packed_size;

  if (!cs_cube_member_read (&self->data, TABLE_OFFSET + (guint64) position * sizeof entry, entry,
                            sizeof entry, error))
    return FALSE;

  /* No sound row is larger. */
  packed_size = MIN (load (self, entry + 16, 8), 2 * self->row_size + 1024);
  packed = g_malloc (packed_size);
  if (packed_size > 0
      && !cs_cube_member_read (&self->data, self->first_packed + load (self, entry + 8, 8), packed,
                               packed_size, error))
    return FALSE;
  if (packed_size > 0 && !inflate (packed, packed_size, row, self->row_size))
    return cs_fail_in_file (
      error, CS_ERROR_DAMAGED, cs_file_get_path (self->data.file),
      _ ("the file is damaged: a compressed row of values cannot be unpacked"));

  memcpy (bytes, row + offset, size);
  return TRUE;
}

/* In place, and backwards since a double is no smaller than what it is made from. */
static void
decode (const CsCubeRows *self, double *values, guint count)
{
  const guint8 *bytes = (const guint8 *) values;
  const guint size = self->type->size;
  const guint spare_bits = self->type->is_signed ? 64 - 8 * size : 0;
  const gboolean is_native = self->is_big_endian == (G_BYTE_ORDER == G_BIG_ENDIAN);

  if (size < sizeof (double))
    for (gsize i = count; i-- > 0;)
      values[i] =
        (double) ((gint64) (load (self, bytes + i * size, size) << spare_bits) >> spare_bits);
  else if (!self->type->is_real && !self->is_big_endian)
    for (gsize i = 0; i < count; i++)
      values[i] = (double) (gint64) cs_load_le64 (bytes + i * sizeof (double));
  else if (!self->type->is_real)
    for (gsize i = 0; i < count; i++)
      values[i] = (double) (gint64) cs_load_be64 (bytes + i * sizeof (double));
  else if (!is_native)
    for (gsize i = 0; i < count; i++)
      values[i] = cs_double_from_bits (
        (self->is_big_endian ? cs_load_be64 : cs_load_le64) (bytes + i * sizeof (double)));
}

gboolean
cs_cube_rows_read (const CsCubeRows *self,
                   guint position,
                   guint first,
                   guint count,
                   double *values,
                   GError **error)
{
  const gsize offset = (gsize) first * self->type->size;
  const gsize size = (gsize) count * self->type->size;

  if (self->first_packed > 0
        ? !read_packed (self, position, offset, values, size, error)
        : !cs_cube_member_read (&self->data,
                                strlen (PLAIN_MAGIC) + position * self->row_size + offset, values,
                                size, error))
    return FALSE;

  decode (self, values, count);
  return TRUE;
}

static gboolean
write_plain (const CsCubeRows *self, const char *path, CsProgress *progress, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GOutputStream) stream =
    G_OUTPUT_STREAM (g_file_create (file, G_FILE_CREATE_PRIVATE, NULL, error));
  g_autofree guint8 *row = g_malloc (self->row_size);

  if (stream == NULL || !g_output_stream_printf (stream, NULL, NULL, error, PLAIN_MAGIC))
    return FALSE;

  for (guint i = 0; i < self->length; i++)
    if (!cs_progress_update (progress, i, self->length, error)
        || !read_packed (self, i, 0, row, self->row_size, error)
        || !g_output_stream_write_all (stream, row, self->row_size, NULL, NULL, error))
      return FALSE;
  return g_output_stream_close (stream, NULL, error) && cs_cube_rows_check (self, error);
}

CsCubeRows *
cs_cube_rows_unpack (const CsCubeRows *self, CsProgress *progress, GError **error)
{
  g_autoptr (CsTemporaryFolder) folder =
    cs_temporary_folder_new (cs_file_get_path (self->data.file), error);
  g_autofree char *path =
    folder != NULL ? g_build_filename (cs_temporary_folder_get_path (folder), "rows", NULL) : NULL;
  CsFile *file =
    path != NULL && write_plain (self, path, progress, error) ? cs_file_open (path, error) : NULL;
  CsCubeRows *plain;

  if (file == NULL)
    {
      if (error != NULL && (*error)->domain == G_IO_ERROR)
        g_prefix_error (error, _ ("cannot copy %s to %s: "), cs_file_get_path (self->data.file),
                        g_get_tmp_dir ());
      return NULL;
    }

  plain = g_memdup2 (self, sizeof *self);
  plain->contexts = g_memdup2 (self->contexts, self->length * sizeof *self->contexts);
  plain->data = (CsCubeMember){ file, 0, cs_file_get_size (file) };
  plain->first_packed = 0;
  plain->folder = g_steal_pointer (&folder);
  return plain;
}

gboolean
cs_cube_rows_check (const CsCubeRows *self, GError **error)
{
  return self->data.file == NULL || cs_file_check_unchanged (self->data.file, error);
}
