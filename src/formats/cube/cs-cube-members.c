#include "formats/cube/cs-cube-members.h"

#include <glib/gi18n.h>
#include <string.h>

#include "model/cs-error.h"

#define BLOCK_SIZE 512
#define NAME_SIZE 100
#define SIZE_OFFSET 124
#define SIZE_SIZE 12
#define TYPE_OFFSET 156
#define MAGIC_OFFSET 257
#define PAX_SIZE " size="
#define MAX_MEMBERS 200000

static gboolean
is_member_name (const char *name)
{
  return g_regex_match_simple (
    "^(?:anchor\\.xml|remapping\\.spec|(?:ghost_)?\\d+\\.(?:data|index))$", name, G_REGEX_RAW, 0);
}

static char *
dup_name (const char *header)
{
  const gsize skipped = g_str_has_prefix (header, "./") ? 2 : 0;

  return g_strndup (header + skipped, NAME_SIZE - skipped);
}

gboolean
cs_cube_is_container (const char *bytes, gsize size)
{
  /* A member of 8 GiB or more has an extended header and its data before its own. */
  const gsize start = size >= BLOCK_SIZE && bytes[TYPE_OFFSET] == 'x' ? 2 * BLOCK_SIZE : 0;
  g_autofree char *name =
    size >= start + BLOCK_SIZE && g_str_has_prefix (bytes + start + MAGIC_OFFSET, "ustar")
      ? dup_name (bytes + start)
      : NULL;

  return name != NULL && is_member_name (name);
}

static void
free_member (gpointer member)
{
  cs_file_unref (((CsCubeMember *) member)->file);
  g_free (member);
}

static GHashTable *
new_table (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_member);
}

/* It takes @name. */
static void
add_member (GHashTable *members, char *name, CsFile *file, guint64 offset, guint64 size)
{
  const CsCubeMember member = { cs_file_ref (file), offset, size };

  g_hash_table_insert (members, name, g_memdup2 (&member, sizeof member));
}

/* In octal, or in base 256 after a set top bit. */
static guint64
get_size (const char *header)
{
  g_autofree char *digits = g_strndup (header + SIZE_OFFSET, SIZE_SIZE);
  guint64 size = 0;

  if ((guchar) *digits < 0x80)
    return g_ascii_strtoull (digits, NULL, 8);
  for (gsize i = 1; i < SIZE_SIZE; i++)
    size = size << 8 | (guchar) header[SIZE_OFFSET + i];
  return size;
}

/* The size that an extended header at @offset gives the next member, or 0. */
static guint64
read_extended_size (const CsFile *file, guint64 offset, guint64 size)
{
  char records[BLOCK_SIZE + 1] = { 0 };
  const char *found;

  cs_file_read (file, offset, records, MIN (size, BLOCK_SIZE), NULL);
  found = strstr (records, PAX_SIZE);
  return found != NULL ? g_ascii_strtoull (found + strlen (PAX_SIZE), NULL, 10) : 0;
}

GHashTable *
cs_cube_list_members (const char *path, GError **error)
{
  g_autoptr (CsFile) file = cs_file_open (path, error);
  g_autoptr (GHashTable) members = new_table ();
  char header[BLOCK_SIZE + 1] = { 0 };
  guint64 extended_size = 0;
  guint n_headers = 0;

  if (file == NULL)
    return NULL;

  for (guint64 offset = 0, size; cs_file_holds (file, offset, BLOCK_SIZE, 1);
       offset += (size + BLOCK_SIZE - 1) / BLOCK_SIZE * BLOCK_SIZE)
    {
      if (!cs_file_read (file, offset, header, BLOCK_SIZE, error))
        return NULL;
      if (*header == '\0')
        return g_steal_pointer (&members);

      offset += BLOCK_SIZE;
      size = extended_size > 0 ? extended_size : get_size (header);
      if (!g_str_has_prefix (header + MAGIC_OFFSET, "ustar")
          || !cs_file_holds (file, offset, size, 1) || ++n_headers > MAX_MEMBERS)
        break;

      extended_size = header[TYPE_OFFSET] == 'x' ? read_extended_size (file, offset, size) : 0;
      add_member (members, dup_name (header), file, offset, size);
    }

  /* A missing member would pass for a metric of zeros. */
  cs_fail_in_file (error, CS_ERROR_DAMAGED, path,
                   _ ("the Cube file is damaged, cut short, or still being written"));
  return NULL;
}

GHashTable *
cs_cube_list_loose_members (const char *folder, GError **error)
{
  g_autoptr (GPtrArray) names = cs_list_folder (folder);
  g_autoptr (GHashTable) members = new_table ();

  for (guint i = 0; i < names->len; i++)
    if (is_member_name (names->pdata[i]))
      {
        g_autofree char *path = g_build_filename (folder, names->pdata[i], NULL);
        g_autoptr (CsFile) file = cs_file_open (path, error);

        if (file == NULL)
          return NULL;
        add_member (members, g_strdup (names->pdata[i]), file, 0, cs_file_get_size (file));
      }
  return g_steal_pointer (&members);
}

gboolean
cs_cube_member_read (const CsCubeMember *self,
                     guint64 offset,
                     void *buffer,
                     gsize size,
                     GError **error)
{
  if (offset > self->size || size > self->size - offset)
    return cs_fail_in_file (
      error, CS_ERROR_DAMAGED, cs_file_get_path (self->file),
      _ ("the file is damaged: a metric has fewer values than its index lists"));
  return cs_file_read (self->file, self->offset + offset, buffer, size, error);
}
