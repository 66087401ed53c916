/* For libFuzzer. build-aux/fuzz sets the variables. */

#include "targets.h"

int LLVMFuzzerTestOneInput (const guint8 *data, gsize size);

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  static const FuzzTarget *target;

  if (target == NULL)
    {
      g_log_set_always_fatal (G_LOG_LEVEL_WARNING | G_LOG_LEVEL_CRITICAL);
      target = fuzz_find_target (g_getenv ("FUZZ_TARGET"));
      fuzz_prepare (target, g_getenv ("FUZZ_INPUTS"), g_getenv ("FUZZ_FOLDER"));
    }
  fuzz_run (target, g_getenv ("FUZZ_FOLDER"), data, size);
  return 0;
}
