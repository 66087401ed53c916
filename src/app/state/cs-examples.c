#include "app/state/cs-examples.h"

char *
cs_example_dup_path (void)
{
  g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);
  g_autofree char *in_checkout =
    program != NULL ? g_canonicalize_filename ("../../../../data/examples/heat-16x4", program)
                    : NULL;

  if (g_file_test (CS_EXAMPLE_PATH, G_FILE_TEST_IS_DIR))
    return g_strdup (CS_EXAMPLE_PATH);
  return in_checkout != NULL && g_file_test (in_checkout, G_FILE_TEST_IS_DIR)
           ? g_steal_pointer (&in_checkout)
           : NULL;
}
