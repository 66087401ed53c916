#include "config.h"

#include "measure/recording/cs-preload.h"

#include <errno.h>
#include <fcntl.h>
#include <gelf.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <unistd.h>

#include "model/cs-error.h"
#include "model/cs-scope.h"

#define SAMPLER_NAME "libcallscope-sampler.so"

static gboolean
has_interpreter (Elf *elf)
{
  GElf_Phdr segment;

  for (int i = 0; gelf_getphdr (elf, i, &segment) != NULL; i++)
    if (segment.p_type == PT_INTERP)
      return TRUE;
  return FALSE;
}

/* NULL if nothing is known to stand in the way. A script is no ELF file, and the loader itself
 * needs no interpreter. */
static const char *
find_obstacle (const char *path)
{
  const int fd = g_open (path, O_RDONLY | O_CLOEXEC, 0);
  const char *obstacle = NULL;
  Elf *elf;

  if (fd < 0)
    return NULL;

  elf_version (EV_CURRENT);
  elf = elf_begin (fd, ELF_C_READ, NULL);
  if (elf_kind (elf) == ELF_K_ELF && !has_interpreter (elf)
      && !g_str_has_prefix (cs_path_get_base (path), "ld"))
    obstacle = _ ("a statically linked program cannot be sampled; link it without -static");
  else if (elf_kind (elf) == ELF_K_ELF
           && gelf_getclass (elf) != (GLIB_SIZEOF_VOID_P == 8 ? ELFCLASS64 : ELFCLASS32))
    obstacle = _ ("a program with another size of pointers than Callscope’s cannot be sampled");
  elf_end (elf);
  g_close (fd, NULL);
  return obstacle;
}

/* A program that is not installed takes the sampler that was built with it. */
static char *
dup_sampler_path (void)
{
  g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);
  g_autofree char *built =
    program != NULL ? g_canonicalize_filename ("../../sampler/" SAMPLER_NAME, program) : NULL;

  if (built != NULL && g_file_test (built, G_FILE_TEST_IS_REGULAR))
    return g_steal_pointer (&built);
  return g_build_filename (PKGLIBDIR, SAMPLER_NAME, NULL);
}

gboolean
cs_preload_init (CsPreload *self, const char *program, GError **error)
{
  g_autofree char *program_path = g_find_program_in_path (program);
  g_autofree char *sampler = dup_sampler_path ();
  const char *obstacle = program_path != NULL ? find_obstacle (program_path) : NULL;

#if !defined(__x86_64__) && !defined(__aarch64__)
  obstacle = _ ("programs can be sampled only on x86-64 and AArch64");
#endif
  if (obstacle != NULL)
    return cs_fail_in_file (error, CS_ERROR_UNSUPPORTED, program, "%s", obstacle);
  if (g_access (sampler, R_OK) != 0)
    return cs_fail_with_errno (error, sampler, errno);

  /* LD_PRELOAD is split at these, and has no quoting. */
  if (strpbrk (sampler, " :") == NULL)
    {
      self->path = g_steal_pointer (&sampler);
      return TRUE;
    }

  self->link_folder = g_dir_make_tmp ("callscope-XXXXXX", error);
  if (self->link_folder == NULL)
    return FALSE;

  self->path = g_build_filename (self->link_folder, SAMPLER_NAME, NULL);
  return symlink (sampler, self->path) == 0 || cs_fail_with_errno (error, self->path, errno);
}

void
cs_preload_clear (CsPreload *self)
{
  if (self->link_folder != NULL)
    {
      g_unlink (self->path);
      g_rmdir (self->link_folder);
    }
  g_clear_pointer (&self->path, g_free);
  g_clear_pointer (&self->link_folder, g_free);
}
