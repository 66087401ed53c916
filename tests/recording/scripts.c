#include "scripts.h"

char *
run_job_script (const char *folder, const char *script)
{
  g_autofree char *whole =
    g_strconcat ("exec 2>&1; set -e; callscope () { \"$CALLSCOPE_CLI\" \"$@\"; }; ", script, NULL);
  const char *const command[] = { "sh", "-c", whole, NULL };
  char *output = NULL;
  int status = -1;

  g_spawn_sync (folder, (char **) command, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &output, NULL,
                &status, NULL);
  if (status != 0)
    g_error ("The script has failed: %s", output);
  return output;
}

char *
record_by_script (const char *script, char **output)
{
  g_autofree char *folder = cs_test_new_folder ();
  g_autofree char *printed = run_job_script (folder, script);
  char *database = g_build_filename (folder, "run", NULL);

  assert_sound (database);
  if (output != NULL)
    *output = g_steal_pointer (&printed);
  return database;
}
