#include "reading.h"

char *
write_report (const char *text)
{
  g_autofree char *folder = cs_test_new_folder ();

  cs_test_write (folder, "report", text);
  return g_build_filename (folder, "report", NULL);
}

CsExperiment *
open_report (const char *text)
{
  g_autofree char *path = write_report (text);

  return cs_test_open (path);
}

char *
print_report (const char *text, const char *columns)
{
  g_autoptr (CsExperiment) experiment = open_report (text);

  return cs_test_print_tree (experiment, columns);
}

void
assert_refused (const char *text, CsError code, const char *message)
{
  g_autofree char *path = write_report (text);
  g_autofree char *said = cs_test_open_in_vain (path, CS_ERROR, (int) code);

  cs_assert_contains (said, path);
  cs_assert_contains (said, message);
}

char *
replace (const char *text, const char *old, const char *replacement)
{
  GString *changed = g_string_new (text);

  g_assert_cmpuint (g_string_replace (changed, old, replacement, 0), >, 0);
  return g_string_free (changed, FALSE);
}

char *
to_json (const char *text)
{
  return g_strdelimit (g_strdup (text), "'", '"');
}
