#include "measure/symbols/cs-binaries.h"

#include <glib/gstdio.h>
#include <unistd.h>

struct _CsBinaries
{
  GHashTable *by_identity;
  GPtrArray *lost;
};

CsBinaries *
cs_binaries_new (void)
{
  CsBinaries *self = g_new (CsBinaries, 1);

  self->by_identity =
    g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) cs_binary_free);
  self->lost = g_ptr_array_new_with_free_func (g_free);
  return self;
}

void
cs_binaries_free (CsBinaries *self)
{
  g_hash_table_unref (self->by_identity);
  g_ptr_array_unref (self->lost);
  g_free (self);
}

/* To the second, since the machines that share a file system may round differently. */
static gboolean
is_unchanged (const char *path, guint64 size, gint64 modified)
{
  GStatBuf status;

  return g_stat (path, &status) == 0 && S_ISREG (status.st_mode) && g_access (path, R_OK) == 0
         && (guint64) status.st_size == size && status.st_mtime == modified / 1000000000;
}

CsBinary *
cs_binaries_get (CsBinaries *self,
                 const char *path,
                 const char *build_id,
                 guint64 size,
                 gint64 modified)
{
  g_autofree char *identity =
    g_strdup_printf ("%" G_GUINT64_FORMAT " %" G_GINT64_FORMAT " %s", size, modified, path);
  CsBinary *binary = g_hash_table_lookup (self->by_identity, identity);
  gboolean is_readable;

  if (binary != NULL)
    return binary;

  is_readable = g_path_is_absolute (path) && is_unchanged (path, size, modified);
  if (g_path_is_absolute (path) && !is_readable
      && !g_ptr_array_find_with_equal_func (self->lost, path, g_str_equal, NULL))
    g_ptr_array_add (self->lost, g_strdup (path));

  binary = cs_binary_new (*path != '\0' ? path : "[generated code]", is_readable);
  g_hash_table_insert (self->by_identity, g_steal_pointer (&identity), binary);
  return binary;
}

const GPtrArray *
cs_binaries_get_lost (const CsBinaries *self)
{
  return self->lost;
}
