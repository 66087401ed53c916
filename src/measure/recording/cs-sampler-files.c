#include "config.h"

#include "measure/recording/cs-sampler-files.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <unistd.h>

#include "model/cs-error.h"
#include "model/cs-installed.h"

#if defined(__x86_64__) || defined(__aarch64__)
#define HAS_SAMPLER TRUE
#else
#define HAS_SAMPLER FALSE
#endif

/* A program that is not installed takes the sampler that was built with it. */
static char *
dup_path (const char *name)
{
  g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);
  g_autofree char *relative = g_build_filename ("../../sampler", name, NULL);
  g_autofree char *built = program != NULL ? g_canonicalize_filename (relative, program) : NULL;
  g_autofree char *installed = g_build_filename (PKGLIBDIR, name, NULL);

  if (built != NULL && g_file_test (built, G_FILE_TEST_IS_REGULAR))
    return g_steal_pointer (&built);
  return cs_dup_installed_path (installed);
}

char *
cs_sampler_find_file (const char *name, GError **error)
{
  g_autofree char *path = dup_path (name);

  if (!HAS_SAMPLER)
    cs_fail (error, CS_ERROR_UNSUPPORTED, _ ("programs can be sampled only on x86-64 and AArch64"));
  else if (g_access (path, R_OK) != 0)
    cs_fail_with_errno (error, path, errno);
  else
    return g_steal_pointer (&path);
  return NULL;
}
