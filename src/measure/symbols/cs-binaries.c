#include "measure/symbols/cs-binaries.h"

/* The kernel adds this to the path of a file that was replaced or removed while it was mapped. */
#define DELETED " (deleted)"

struct _CsBinaries
{
  GMutex lock;
  GPtrArray *all;
  GHashTable *by_identity;
};

CsBinaries *
cs_binaries_new (void)
{
  CsBinaries *self = g_new (CsBinaries, 1);

  g_mutex_init (&self->lock);
  self->all = g_ptr_array_new_with_free_func ((GDestroyNotify) cs_binary_free);
  self->by_identity = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  return self;
}

void
cs_binaries_free (CsBinaries *self)
{
  g_hash_table_unref (self->by_identity);
  g_ptr_array_unref (self->all);
  g_mutex_clear (&self->lock);
  g_free (self);
}

static char *
dup_real_path (const char *path)
{
  if (g_str_has_suffix (path, DELETED) && !g_file_test (path, G_FILE_TEST_EXISTS))
    return g_strndup (path, strlen (path) - strlen (DELETED));
  return g_strdup (*path != '\0' ? path : "[generated code]");
}

CsBinary *
cs_binaries_get (CsBinaries *self,
                 const char *path,
                 const char *build_id,
                 guint64 size,
                 gint64 modified)
{
  g_autofree char *real_path = dup_real_path (path);
  g_autofree char *key = *build_id != '\0'
                           ? g_strdup_printf ("%s %s", build_id, real_path)
                           : g_strdup_printf ("%" G_GUINT64_FORMAT ",%" G_GINT64_FORMAT " %s", size,
                                              modified, real_path);
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&self->lock);
  CsBinary *binary = g_hash_table_lookup (self->by_identity, key);

  if (binary != NULL)
    return binary;

  binary = cs_binary_new (&(CsBinaryIdentity){ real_path, build_id, size, modified });
  g_ptr_array_add (self->all, binary);
  g_hash_table_insert (self->by_identity, g_steal_pointer (&key), binary);
  return binary;
}

void
cs_binaries_add_warnings (const CsBinaries *self, GPtrArray *warnings)
{
  for (guint i = 0; i < self->all->len; i++)
    {
      const char *warning = cs_binary_get_warning (self->all->pdata[i]);

      if (warning != NULL)
        g_ptr_array_add (warnings, g_strdup (warning));
    }
}
