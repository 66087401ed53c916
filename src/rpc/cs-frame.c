#include "rpc/cs-frame.h"

#include <glib/gi18n.h>

#include "model/cs-error.h"

/* No text has its first byte, which does not occur in it again. */
#define MAGIC                                                                                      \
  "\xff"                                                                                           \
  "CSF"

#define MAX_SIZE ((gsize) G_MAXINT32)
#define MAX_NOISE (1U << 20)
#define LEAST_COMPRESSED_SIZE 1024
#define PIECE_SIZE 65536

typedef struct
{
  char magic[4];
  guint32 kind;
  guint32 id;
  guint32 size;
  guint32 compressed_size; /* 0 for a body that is sent as it is */
} Header;

static const char *const body_types[CS_N_FRAME_KINDS] = {
  [CS_FRAME_HELLO] = "(sy)",   [CS_FRAME_PROGRESS] = "d", [CS_FRAME_REPLY] = "(bva(uus))",
  [CS_FRAME_DEFINE] = "(usv)", [CS_FRAME_FORGET] = "()",  [CS_FRAME_CALL] = "(usv)",
  [CS_FRAME_CANCEL] = "()",
};

CsFrame *
cs_frame_new (CsFrameKind kind, guint32 id, GVariant *body)
{
  CsFrame *self = g_new (CsFrame, 1);

  *self = (CsFrame){ kind, id, g_variant_ref_sink (body != NULL ? body : g_variant_new ("()")) };
  return self;
}

void
cs_frame_free (CsFrame *self)
{
  g_variant_unref (self->body);
  g_free (self);
}

gboolean
cs_fail_as_malformed (GError **error)
{
  return cs_fail (error, CS_ERROR_DAMAGED,
                  _ ("Callscope on the other machine sent a damaged message"));
}

/* NULL if @input is damaged, or gives more than @limit bytes. Memory is taken as bytes come. */
static GBytes *
convert (GBytes *input, GConverter *converter, gsize limit)
{
  g_autoptr (GByteArray) output = g_byte_array_new ();
  GConverterResult result = G_CONVERTER_CONVERTED;
  gsize n_left;
  const guint8 *next = g_bytes_get_data (input, &n_left);

  while (result == G_CONVERTER_CONVERTED && output->len <= limit)
    {
      const guint length = output->len;
      gsize n_read = 0;
      gsize n_written = 0;

      g_byte_array_set_size (output, length + PIECE_SIZE);
      result = g_converter_convert (converter, next, n_left, output->data + length, PIECE_SIZE,
                                    G_CONVERTER_INPUT_AT_END, &n_read, &n_written, NULL);
      g_byte_array_set_size (output, length + n_written);
      next += n_read;
      n_left -= n_read;
    }
  return result == G_CONVERTER_FINISHED && output->len <= limit
           ? g_byte_array_free_to_bytes (g_steal_pointer (&output))
           : NULL;
}

/* NULL if it gains nothing. The quickest level keeps up with a network. */
static GBytes *
compress (GBytes *body)
{
  g_autoptr (GZlibCompressor) compressor = g_zlib_compressor_new (G_ZLIB_COMPRESSOR_FORMAT_ZLIB, 1);

  return convert (body, G_CONVERTER (compressor), g_bytes_get_size (body));
}

GBytes *
cs_frame_encode (const CsFrame *self, GError **error)
{
  const gsize size = g_variant_get_size (self->body);
  g_autoptr (GBytes) plain = NULL;
  g_autoptr (GBytes) compressed = NULL;
  GByteArray *bytes;
  GBytes *body;

  if (size > MAX_SIZE)
    {
      cs_fail (error, CS_ERROR_LIMIT, _ ("more than 2 GiB would have to be sent at once"));
      return NULL;
    }

  plain = g_variant_get_data_as_bytes (self->body);
  compressed = size >= LEAST_COMPRESSED_SIZE ? compress (plain) : NULL;
  body = compressed != NULL ? compressed : plain;
  bytes = g_byte_array_append (
    g_byte_array_new (),
    (gconstpointer)
      & (Header){ MAGIC, GUINT32_TO_LE (self->kind), GUINT32_TO_LE (self->id), GUINT32_TO_LE (size),
                  GUINT32_TO_LE (body != plain ? g_bytes_get_size (body) : 0) },
    sizeof (Header));
  return g_byte_array_free_to_bytes (
    g_byte_array_append (bytes, g_bytes_get_data (body, NULL), g_bytes_get_size (body)));
}

/* FALSE, without an error, at the end of the stream. */
static gboolean
read_exactly (GInputStream *stream, gpointer buffer, gsize size, GError **error)
{
  gsize n_read;

  return g_input_stream_read_all (stream, buffer, size, &n_read, NULL, error) && n_read == size;
}

static gboolean
read_header (GInputStream *stream, Header *header, GString *noise, GError **error)
{
  gsize n_matched = 0;
  char byte;

  for (guint n_read = 0; n_matched < sizeof header->magic; n_read++)
    {
      if (n_read > MAX_NOISE)
        return cs_fail_as_malformed (error);
      if (!read_exactly (stream, &byte, 1, error))
        return FALSE;
      n_matched = byte == MAGIC[n_matched] ? n_matched + 1 : byte == MAGIC[0];
      if (noise != NULL && n_matched == 0 && byte != '\0')
        g_string_append_c (noise, byte);
    }

  return read_exactly (stream, (char *) header + n_matched, sizeof *header - n_matched, error)
         && ((GUINT32_FROM_LE (header->kind) < CS_N_FRAME_KINDS
              && GUINT32_FROM_LE (header->size) <= MAX_SIZE
              && GUINT32_FROM_LE (header->compressed_size) <= GUINT32_FROM_LE (header->size))
             || cs_fail_as_malformed (error));
}

/* Piece by piece, since @size is only a claim. */
static GBytes *
read_body (GInputStream *stream, gsize size, GError **error)
{
  g_autoptr (GByteArray) bytes = g_byte_array_new ();

  while (bytes->len < size)
    {
      const guint length = bytes->len;

      g_byte_array_set_size (bytes, MIN (size, length + PIECE_SIZE));
      if (!read_exactly (stream, bytes->data + length, bytes->len - length, error))
        return NULL;
    }
  return g_byte_array_free_to_bytes (g_steal_pointer (&bytes));
}

static GBytes *
expand (GBytes *body, gsize size, GError **error)
{
  g_autoptr (GZlibDecompressor) expander = g_zlib_decompressor_new (G_ZLIB_COMPRESSOR_FORMAT_ZLIB);
  GBytes *expanded = convert (body, G_CONVERTER (expander), size);

  if (expanded == NULL)
    cs_fail_as_malformed (error);
  return expanded;
}

CsFrame *
cs_frame_read (GInputStream *stream, GString *noise, GError **error)
{
  g_autoptr (CsFrame) self = NULL;
  g_autoptr (GBytes) sent = NULL;
  g_autoptr (GBytes) body = NULL;
  Header header;

  if (!read_header (stream, &header, noise, error))
    return NULL;

  sent = read_body (
    stream, GUINT32_FROM_LE (header.compressed_size != 0 ? header.compressed_size : header.size),
    error);
  if (sent == NULL)
    return NULL;

  body = header.compressed_size != 0 ? expand (sent, GUINT32_FROM_LE (header.size), error)
                                     : g_bytes_ref (sent);
  if (body == NULL)
    return NULL;

  /* GVariant reads untrusted bytes safely, and gives zeros and empty texts for what is damaged. */
  self = cs_frame_new (GUINT32_FROM_LE (header.kind), GUINT32_FROM_LE (header.id),
                       g_variant_new_from_bytes (
                         G_VARIANT_TYPE (body_types[GUINT32_FROM_LE (header.kind)]), body, FALSE));
  return g_variant_get_data (self->body) != NULL || cs_fail_as_malformed (error)
           ? g_steal_pointer (&self)
           : NULL;
}
