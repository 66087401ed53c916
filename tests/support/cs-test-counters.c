#include "support/cs-test-counters.h"

#include "measure/counters/cs-event-encoding.h"

gboolean
cs_test_need_counters (void)
{
  g_autoptr (GError) error = NULL;
  struct perf_event_attr attributes;

  if (cs_event_encode ("perf::TASK-CLOCK", &attributes, &error))
    return TRUE;

  if (g_strcmp0 (g_getenv ("CALLSCOPE_REQUIRE_COUNTERS"), "1") == 0)
    g_test_fail_printf ("%s", error->message);
  else
    g_test_skip (error->message);
  return FALSE;
}
