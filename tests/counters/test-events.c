#include "measure/counters/cs-event-list.h"
#include "support/cs-test-cli.h"
#include "support/cs-test-counters.h"
#include "support/cs-test.h"

static void
test_presets (void)
{
  cs_assert_text (cs_test_read_cli_columns (NULL, "events 'papi_l?_dcm'", "name;kind;description"),
                  "PAPI_L1_DCM|preset|Level 1 data cache misses\n"
                  "PAPI_L2_DCM|preset|Level 2 data cache misses\n"
                  "PAPI_L3_DCM|preset|Level 3 data cache misses\n");
}

static void
check_task_clock (void)
{
  cs_assert_text (cs_test_read_cli_columns (NULL, "events --available task-clock",
                                            "name;kind;component;available;units;derived;note"),
                  "perf::TASK-CLOCK|native|perf_event|true|ns|false|\n");
}

static void
test_software (void)
{
  if (!cs_test_need_counters ())
    return;

  check_task_clock ();
  g_setenv ("LIBPFM_FORCE_PMU", "perf", TRUE);
  check_task_clock ();
  g_unsetenv ("LIBPFM_FORCE_PMU");
}

static void
test_derived (void)
{
#ifdef __x86_64__
  g_autofree char *row = NULL;

  g_setenv ("LIBPFM_FORCE_PMU", "skl", TRUE);
  row = cs_test_read_cli_columns (NULL, "events PAPI_DP_OPS", "derived;derivation;note");
  g_unsetenv ("LIBPFM_FORCE_PMU");
  if (strstr (row, "support for the processor is off") != NULL)
    g_test_skip (g_strchomp (row));
  else
    cs_assert_contains (row, "true|FP_ARITH:SCALAR_DOUBLE + FP_ARITH:128B_PACKED_DOUBLE * 2 + ");
#else
  g_test_skip ("libpfm has Skylake's events only on x86");
#endif
}

static void
test_every_event (void)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) events = cs_events_list (&error);
  g_autofree char *output = cs_test_run_cli (NULL, "events --available --format csv", 0, NULL);
  guint n_presets = 0, n_available = 0, n_lines = 0;

  g_assert_no_error (error);
  for (guint i = 0; i < events->len; i++)
    {
      const CsEvent *event = g_ptr_array_index (events, i);

      g_assert_null (strchr (event->name, '='));
      g_assert_cmpint (event->is_preset, ==, g_str_has_prefix (event->name, "PAPI_"));
      n_presets += event->is_preset;
      n_available += event->is_available;
    }
  for (const char *c = output; *c != '\0'; c++)
    n_lines += *c == '\n';

  g_assert_cmpuint (n_presets, >, 100);
  g_assert_cmpuint (n_lines, ==, n_available + 1);
}

static void
test_search (void)
{
  char name[] = "perf::L1-DCACHE-LOADS", description[] = "Level 1 loads", none[] = "";
  const CsEvent event = {
    .name = name, .description = description, .component = none, .derivation = none
  };

  g_assert_true (cs_event_matches (&event, ""));
  g_assert_true (cs_event_matches (&event, "level  dcache"));
  g_assert_false (cs_event_matches (&event, "level stores"));
  g_assert_true (cs_event_matches (&event, "l?-dcache*"));
  g_assert_false (cs_event_matches (&event, "dcache*"));
}

static void
test_mistakes (void)
{
  g_autofree char *messages = NULL;

  cs_assert_text (cs_test_run_cli (NULL, "events no-such", 0, &messages), "");
  cs_assert_contains (messages, "No event matches");
  cs_test_assert_cli_fails (NULL, "events a b", 2, "one pattern");
}

int
main (int argc, char **argv)
{
  cs_test_init (&argc, &argv);
  g_test_add_func ("/events/presets", test_presets);
  g_test_add_func ("/events/software", test_software);
  g_test_add_func ("/events/derived", test_derived);
  g_test_add_func ("/events/every-event", test_every_event);
  g_test_add_func ("/events/search", test_search);
  g_test_add_func ("/events/mistakes", test_mistakes);
  return g_test_run ();
}
