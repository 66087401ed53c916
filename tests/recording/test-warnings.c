/* What this machine cannot be made to do, told by headers that are made up. */

#include <errno.h>

#include "measure/recording/cs-run-warnings.h"
#include "measure/recording/cs-sampled-event.h"
#include "support/cs-test.h"

typedef struct
{
  CsRecordedRun run;
  GPtrArray *processes;
  CsRecordedProcess *last;
} Fixture;

static void
set_up (Fixture *self, gconstpointer data)
{
  self->run.events =
    cs_sampled_events_parse ((const char *const[]){ "CPUTIME", "PAPI_TOT_CYC", NULL }, NULL);
  self->processes = g_ptr_array_new_with_free_func ((GDestroyNotify) cs_recorded_process_free);
  for (guint rank = 0; rank < 5; rank++)
    {
      const CsRawHeader header = { .end_time = 1,
                                   .rank = rank,
                                   .process = 100 + rank,
                                   .cpu_time_spent = G_MAXUINT64,
                                   .host = "node",
                                   .program = "ocean" };

      self->last = cs_recorded_process_new ("", &header);
      self->last->tally = (CsRawTally){ .n_samples = 200, .cost = { CS_NANOSECONDS } };
      g_ptr_array_add (self->processes, self->last);
    }
}

static void
tear_down (Fixture *self, gconstpointer data)
{
  cs_recorded_run_clear (&self->run);
  g_ptr_array_unref (self->processes);
}

static char *
dup_warnings (const Fixture *self)
{
  g_autoptr (GPtrArray) warnings = g_ptr_array_new_with_free_func (g_free);

  cs_run_add_warnings (&self->run, self->processes, 0, warnings);
  g_ptr_array_add (warnings, NULL);
  return g_strjoinv ("\n", (char **) warnings->pdata);
}

static void
assert_warns (const Fixture *self, const char *part)
{
  g_autofree char *text = dup_warnings (self);

  cs_assert_contains (text, part);
}

static void
test_names (Fixture *self, gconstpointer data)
{
  cs_assert_text (dup_warnings (self), "");
  for (guint i = 0; i < self->processes->len; i++)
    ((CsRecordedProcess *) self->processes->pdata[i])->header.end_time = 0;
  cs_assert_text (dup_warnings (self),
                  "5 processes were ended by a signal, or had not yet ended. This concerns ocean "
                  "(pid 100, rank 0, on node), ocean (pid 101, rank 1, on node), ocean (pid 102, "
                  "rank 2, on node) and 2 more.");
}

static void
test_estimates (Fixture *self, gconstpointer data)
{
  self->last->header.enabled_time[1] = self->last->header.running_time[1] = 1000;
  cs_assert_text (dup_warnings (self), "");

  self->last->header.running_time[1] = 250;
  assert_warns (self, "PAPI_TOT_CYC are estimates: it had a counter for 25.0% of the time. This "
                      "concerns ocean (pid 104, rank 4, on node).");
  self->run.unscaled_events = 1 << 1;
  assert_warns (self, "75.0% of the time was spent on cores that cannot count PAPI_TOT_CYC");
}

static void
test_tick (Fixture *self, gconstpointer data)
{
  self->last->header.n_sleeps = 101;
  cs_assert_text (dup_warnings (self), "");
  self->last->header.alarm_error = EACCES;
  assert_warns (self, "(Permission denied), so samples followed the kernel’s tick");

  self->last->header.n_sleeps = 100;
  self->last->tally.unsampled_cost[0] = 0.099 * CS_NANOSECONDS;
  cs_assert_text (dup_warnings (self), "");
  self->last->tally.unsampled_cost[0] = 0.101 * CS_NANOSECONDS;
  assert_warns (self, "the kernel’s tick");
}

static void
test_pauses (Fixture *self, gconstpointer data)
{
  self->run.cpu_seconds = 10;
  assert_warns (self, "The kernel counted 10.00 s of CPU time, and the samples hold 5.00 s");
  self->last->header.was_paused = TRUE;
  cs_assert_text (dup_warnings (self), "");
}

int
main (int argc, char **argv)
{
  cs_test_init (&argc, &argv);
  g_test_add ("/recording/warnings/names", Fixture, NULL, set_up, test_names, tear_down);
  g_test_add ("/recording/warnings/estimates", Fixture, NULL, set_up, test_estimates, tear_down);
  g_test_add ("/recording/warnings/tick", Fixture, NULL, set_up, test_tick, tear_down);
  g_test_add ("/recording/warnings/pauses", Fixture, NULL, set_up, test_pauses, tear_down);
  return g_test_run ();
}
