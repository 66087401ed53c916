#include "measure/symbols/cs-downloads.h"

#define NAME "DEBUGINFOD_URLS"

static char *variable;

void
cs_forbid_downloads (void)
{
  if (g_getenv (NAME) != NULL && variable == NULL)
    variable = g_strconcat (NAME "=", g_getenv (NAME), NULL);
  g_unsetenv (NAME);
}

const char *
cs_get_download_variable (void)
{
  return variable;
}
