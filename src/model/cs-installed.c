#include "config.h"

#include "model/cs-installed.h"

char *
cs_dup_installed_path (const char *path)
{
  g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);
  g_autofree char *relative = NULL;
  g_autofree char *moved = NULL;

  if (program == NULL || !g_str_has_prefix (path, INSTALL_PREFIX "/"))
    return g_strdup (path);

  relative = g_build_filename ("../..", path + strlen (INSTALL_PREFIX), NULL);
  moved = g_canonicalize_filename (relative, program);
  return g_strdup (g_file_test (moved, G_FILE_TEST_EXISTS) ? moved : path);
}
