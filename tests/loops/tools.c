#include "tools.h"

#include <fcntl.h>
#include <gelf.h>
#include <sys/stat.h>
#include <unistd.h>

#define SECOND G_GINT64_CONSTANT (1000000000)

void
skip_without (const char *what)
{
  g_test_skip_printf ("%s is not installed", what);
  g_assert_null (g_getenv ("CALLSCOPE_REQUIRE_TOOLCHAINS"));
}

char *
run_tool (const char *folder, const char *command)
{
  g_autofree char *program = g_strndup (command, strcspn (command, " "));
  g_autofree char *path = g_find_program_in_path (program);
  g_autoptr (GError) error = NULL;
  char *output = NULL;
  int status;

  if (path == NULL)
    {
      skip_without (program);
      return NULL;
    }

  g_test_message ("%s", command);
  if (g_spawn_sync (folder, (char **) (const char *[]){ "/bin/sh", "-ec", command, NULL }, NULL, 0,
                    NULL, NULL, &output, NULL, &status, &error))
    g_spawn_check_wait_status (status, &error);
  g_assert_no_error (error);
  return g_strchomp (output);
}

void
visit_chains (const char *path, guint stride, ChainFunc func, gpointer data)
{
  const int descriptor = open (path, O_RDONLY | O_CLOEXEC);
  struct stat status;
  GElf_Shdr header;
  CsBinary *binary;
  Elf *elf;

  g_assert_no_errno (fstat (descriptor, &status));
  binary = cs_binary_new (&(CsBinaryIdentity){
    path, "", status.st_size, status.st_mtim.tv_sec * SECOND + status.st_mtim.tv_nsec });
  elf_version (EV_CURRENT);
  elf = elf_begin (descriptor, ELF_C_READ_MMAP, NULL);
  for (Elf_Scn *section = NULL; (section = elf_nextscn (elf, section)) != NULL;)
    if (gelf_getshdr (section, &header) != NULL && (header.sh_flags & SHF_EXECINSTR) != 0)
      for (guint64 at = 0; at < header.sh_size; at += stride)
        {
          const GArray *steps = cs_binary_find_steps (binary, header.sh_offset + at, 0);

          func ((const CsDraftStep *) steps->data, steps->len, data);
        }
  cs_binary_free (binary);
  elf_end (elf);
  close (descriptor);
}
