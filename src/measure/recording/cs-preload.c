#include "measure/recording/cs-preload.h"

#include <errno.h>
#include <fcntl.h>
#include <gelf.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <unistd.h>

#include "measure/recording/cs-sampler-files.h"
#include "model/cs-error.h"
#include "model/cs-scope.h"
#include "sampler/cs-raw-format.h"

static gboolean
has_interpreter (Elf *elf)
{
  GElf_Phdr segment;

  for (int i = 0; gelf_getphdr (elf, i, &segment) != NULL; i++)
    if (segment.p_type == PT_INTERP)
      return TRUE;
  return FALSE;
}

static gboolean
has_linked_sampler (Elf *elf)
{
  GElf_Shdr header;
  size_t names;

  if (elf_getshdrstrndx (elf, &names) != 0)
    return FALSE;

  for (Elf_Scn *section = NULL; (section = elf_nextscn (elf, section)) != NULL;)
    if (gelf_getshdr (section, &header) != NULL
        && g_strcmp0 (elf_strptr (elf, names, header.sh_name), CS_SAMPLER_SECTION) == 0)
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
  if (elf_kind (elf) == ELF_K_ELF && !has_interpreter (elf) && !has_linked_sampler (elf)
      && !g_str_has_prefix (cs_path_get_base (path), "ld"))
    obstacle = _ ("a statically linked program needs the sampler linked in; put "
                  "“callscope-cli link --” before its link command");
  else if (elf_kind (elf) == ELF_K_ELF
           && gelf_getclass (elf) != (GLIB_SIZEOF_VOID_P == 8 ? ELFCLASS64 : ELFCLASS32))
    obstacle = _ ("a program whose pointer size differs from Callscope’s cannot be sampled");
  elf_end (elf);
  g_close (fd, NULL);
  return obstacle;
}

gboolean
cs_preload_init (CsPreload *self, const char *program, GError **error)
{
  g_autofree char *program_path = g_find_program_in_path (program);
  g_autofree char *sampler = cs_sampler_find_file (CS_SAMPLER_LIBRARY, error);
  const char *obstacle = program_path != NULL ? find_obstacle (program_path) : NULL;

  if (sampler == NULL)
    return FALSE;
  if (obstacle != NULL)
    return cs_fail_in_file (error, CS_ERROR_UNSUPPORTED, program, "%s", obstacle);

  /* LD_PRELOAD is split at these, and has no quoting. */
  if (strpbrk (sampler, " :") == NULL)
    {
      self->path = g_steal_pointer (&sampler);
      return TRUE;
    }

  self->link_folder = g_dir_make_tmp ("callscope-XXXXXX", error);
  if (self->link_folder == NULL)
    return FALSE;

  self->path = g_build_filename (self->link_folder, CS_SAMPLER_LIBRARY, NULL);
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
