#include "measure/hpcrun/cs-name-table.h"

#include <glib/gi18n.h>

#include "formats/cs-decompressor.h"
#include "formats/cs-reader.h"
#include "measure/symbols/cs-address-ranges.h"
#include "model/cs-error.h"

#define INTERPRETER_SIGNATURE "HPCLOGICAL"
#define MAX_SIZE (256 << 20)

typedef struct
{
  CsAddressRange range;
  const char *name;
  const char *file;
  guint32 line;
} Function;

struct _CsNameTable
{
  GStringChunk *strings;
  GArray *functions;
  gboolean has_lines; /* in the low half of an address */
};

static CsNameTable *
table_new (gboolean has_lines)
{
  CsNameTable *self = g_new (CsNameTable, 1);

  *self = (CsNameTable){ g_string_chunk_new (65536), g_array_new (FALSE, FALSE, sizeof (Function)),
                         has_lines };
  return self;
}

void
cs_name_table_free (CsNameTable *self)
{
  g_string_chunk_free (self->strings);
  g_array_unref (self->functions);
  g_free (self);
}

/* Early versions did not compress the kernel's symbols. */
static GString *
read_bytes (const char *path, GError **error)
{
  g_autoptr (CsFile) file = cs_file_open (path, error);
  g_autoptr (CsDecompressor) decompressor = file != NULL ? cs_decompressor_new (file) : NULL;
  g_autoptr (GString) bytes = g_string_new (NULL);
  g_autoptr (GError) cause = NULL;
  const void *block;
  gssize size;

  if (file == NULL)
    return NULL;

  if (decompressor == NULL && cs_file_get_size (file) <= MAX_SIZE)
    return cs_file_read (file, 0, g_string_set_size (bytes, cs_file_get_size (file))->str,
                         cs_file_get_size (file), error)
             ? g_steal_pointer (&bytes)
             : NULL;

  while (decompressor != NULL && bytes->len <= MAX_SIZE
         && (size = cs_decompressor_read (decompressor, &block, &cause)) > 0)
    g_string_append_len (bytes, block, size);
  if (cause != NULL)
    cs_fail_in_file (error, CS_ERROR_DAMAGED, path, "%s", cause->message);
  else if (decompressor == NULL || bytes->len > MAX_SIZE)
    cs_fail_in_file (error, CS_ERROR_LIMIT, path, _ ("it holds more than %d MiB"), MAX_SIZE >> 20);
  else
    return g_steal_pointer (&bytes);
  return NULL;
}

/* "ffffffffc03b17d0 t name\t[module]". Addresses are 0 where the kernel hides them. */
static void
add_kernel_symbol (CsNameTable *self, char *line)
{
  char *rest;
  const guint64 address = g_ascii_strtoull (line, &rest, 16);
  g_autofree char *name = NULL;

  if (address == 0 || g_ascii_strncasecmp (rest, " t ", 3) != 0)
    return;

  name = g_strconcat (g_strdelimit (g_strstrip (rest + 3), "\t", ' '), " [vmlinux]", NULL);
  g_array_append_vals (
    self->functions,
    &(Function){ { address, G_MAXUINT64 }, g_string_chunk_insert (self->strings, name) }, 1);
}

CsNameTable *
cs_name_table_read_kernel (const char *path, GError **error)
{
  g_autoptr (GString) text = read_bytes (path, error);
  CsNameTable *self;

  if (text == NULL)
    return NULL;

  self = table_new (FALSE);
  for (char *rest = text->str; rest != NULL;)
    add_kernel_symbol (self, strsep (&rest, "\n"));
  cs_address_ranges_sort (self->functions);
  return self;
}

/* @at goes past the end of @bytes if they are cut short. */
static guint32
take_number (const GString *bytes, gsize *at)
{
  *at += sizeof (guint32);
  return *at <= bytes->len ? cs_load_be32 ((const guint8 *) bytes->str + *at - sizeof (guint32))
                           : 0;
}

static const char *
take_text (CsNameTable *self, const GString *bytes, gsize *at)
{
  const guint32 length = take_number (bytes, at);

  *at += length;
  return *at <= bytes->len
           ? g_string_chunk_insert_len (self->strings, bytes->str + *at - length, length)
           : "";
}

CsNameTable *
cs_name_table_read_interpreter (const char *path, GError **error)
{
  g_autoptr (GString) bytes = read_bytes (path, error);
  g_autoptr (CsNameTable) self = table_new (TRUE);
  gsize at = strlen (INTERPRETER_SIGNATURE);

  if (bytes == NULL)
    return NULL;

  while (at < bytes->len)
    {
      const guint64 start = (guint64) take_number (bytes, &at) << 32;
      Function function = { { start, start + G_MAXUINT32 }, take_text (self, bytes, &at) };

      at++;
      function.file = take_text (self, bytes, &at);
      function.line = take_number (bytes, &at);
      g_array_append_val (self->functions, function);
    }
  cs_address_ranges_sort (self->functions);
  if (at == bytes->len && g_str_has_prefix (bytes->str, INTERPRETER_SIGNATURE))
    return g_steal_pointer (&self);

  cs_fail_in_file (error, CS_ERROR_DAMAGED, path, _ ("the file is damaged"));
  return NULL;
}

void
cs_name_table_add_steps (const CsNameTable *self,
                         const char *module,
                         guint64 address,
                         GArray *steps)
{
  const Function *function = cs_address_ranges_find (self->functions, address);

  if (function == NULL || address >= function->range.end)
    return;

  g_array_append_vals (steps,
                       &(CsDraftStep){ CS_KIND_FUNCTION, function->name, module,
                                       function->range.start, function->file, function->line },
                       1);
  if (self->has_lines && (guint32) address != 0 && *function->file != '\0')
    g_array_append_vals (
      steps, &(CsDraftStep){ CS_KIND_LINE, .file = function->file, .line = (guint32) address }, 1);
}
