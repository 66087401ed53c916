#include "measure/symbols/cs-binary-file.h"

#include <elfutils/libdwelf.h>
#include <fcntl.h>
#include <link.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#define NANOSECONDS 1000000000

static gboolean
has_build_id (int descriptor, const char *build_id)
{
  g_autoptr (GString) text = g_string_new (NULL);
  const void *bytes = NULL;
  gssize length;
  Elf *elf;

  elf_version (EV_CURRENT);
  elf = elf_begin (descriptor, ELF_C_READ_MMAP, NULL);
  length = elf != NULL ? dwelf_elf_gnu_build_id (elf, &bytes) : 0;
  for (gssize i = 0; i < length; i++)
    g_string_append_printf (text, "%02x", ((const guint8 *) bytes)[i]);
  elf_end (elf);
  return g_str_equal (text->str, build_id);
}

/* Of the machines that share a file system, some may see only whole seconds. */
static gboolean
has_size_and_time (const struct stat *status, const CsBinaryIdentity *identity)
{
  const gint64 fraction = identity->modified % NANOSECONDS;

  return (guint64) status->st_size == identity->size
         && status->st_mtim.tv_sec == identity->modified / NANOSECONDS
         && (status->st_mtim.tv_nsec == fraction || status->st_mtim.tv_nsec == 0 || fraction == 0);
}

static gboolean
is_same_build (int descriptor, const CsBinaryIdentity *identity)
{
  struct stat status;

  if (fstat (descriptor, &status) != 0 || !S_ISREG (status.st_mode))
    return FALSE;
  return *identity->build_id != '\0' ? has_build_id (descriptor, identity->build_id)
                                     : has_size_and_time (&status, identity);
}

/* The kernel maps the whole file, which ends with its section headers. */
static int
open_own_vdso (void)
{
  const ElfW (Ehdr) *image = GSIZE_TO_POINTER (getauxval (AT_SYSINFO_EHDR));
  const int descriptor = image != NULL ? memfd_create ("vdso", MFD_CLOEXEC) : -1;

  if (descriptor >= 0
      && write (descriptor, image, image->e_shoff + (gsize) image->e_shnum * image->e_shentsize)
           < 0)
    {
      close (descriptor);
      return -1;
    }
  return descriptor;
}

static GPtrArray *
list_candidates (const CsBinaryIdentity *identity)
{
  GPtrArray *paths = g_ptr_array_new_with_free_func (g_free);
  const gboolean has_id = strlen (identity->build_id) > 2;

  if (g_path_is_absolute (identity->path) || (has_id && g_str_equal (identity->path, CS_VDSO_PATH)))
    g_ptr_array_add (paths, g_strdup (identity->path));
  if (has_id && g_path_is_absolute (identity->path))
    {
      g_autofree char *folder = g_path_get_dirname (identity->path);
      g_autofree char *name = g_path_get_basename (identity->path);

      g_ptr_array_add (paths, g_strdup_printf ("%s/%s.debug", folder, name));
      g_ptr_array_add (paths, g_strdup_printf ("%s/.debug/%s.debug", folder, name));
    }
  if (has_id)
    g_ptr_array_add (paths, g_strdup_printf ("/usr/lib/debug/.build-id/%.2s/%s.debug",
                                             identity->build_id, identity->build_id + 2));
  return paths;
}

int
cs_binary_file_open (const CsBinaryIdentity *identity, char **found_path)
{
  g_autoptr (GPtrArray) paths = list_candidates (identity);

  for (guint i = 0; i < paths->len; i++)
    {
      const int descriptor = g_str_equal (paths->pdata[i], CS_VDSO_PATH)
                               ? open_own_vdso ()
                               : open (paths->pdata[i], O_RDONLY | O_NONBLOCK | O_CLOEXEC);

      if (descriptor < 0)
        continue;
      if (is_same_build (descriptor, identity))
        {
          *found_path = g_strdup (paths->pdata[i]);
          return descriptor;
        }
      close (descriptor);
    }
  return -1;
}
