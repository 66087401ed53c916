#include "measure/recording/cs-run-words.h"

#include <glib/gi18n.h>

#include "measure/database/cs-database-plan.h"
#include "measure/recording/cs-sampled-event.h"

char *
cs_run_dup_heading (const CsRecordedRun *run)
{
  GString *text = g_string_new (NULL);

  cs_description_add_line (text, _ ("Command: %s"), run->command);
  cs_description_add_line (text, _ ("Machine: %s"), run->machine);
  cs_description_add_line (text, _ ("Recorded: %s"), run->date);
  for (guint i = 0; i < run->events->len; i++)
    {
      g_autofree char *event =
        cs_sampled_event_dup_description (&g_array_index (run->events, CsSampledEvent, i));

      cs_description_add_line (text, _ ("Event: %s"), event);
    }
  return g_string_free (text, FALSE);
}

static void
describe_pauses (GString *text, const CsRecordedRun *run, const GPtrArray *processes)
{
  gboolean was_paused = FALSE;

  for (guint i = 0; i < processes->len; i++)
    was_paused |= ((const CsRecordedProcess *) processes->pdata[i])->header.was_paused != 0;

  if (run->delay > 0 && run->delay != CS_RAW_PAUSED)
    cs_description_add_line (text, _ ("Sampled: after a delay of %g s"),
                             (double) run->delay / CS_NANOSECONDS);
  else if (run->delay == CS_RAW_PAUSED || was_paused)
    cs_description_add_line (text, "%s",
                             _ ("Sampled: in part, and paused where the program asked for that"));
}

static void
describe_left_out (GString *text, const CsRecordedRun *run, const GPtrArray *processes)
{
  const int event = cs_sampled_events_find (run->events, CS_RAW_CPU_TIME);
  double seconds = 0;
  guint count = 0;

  for (guint i = 0; i < processes->len; i++)
    {
      const CsRecordedProcess *process = processes->pdata[i];

      count += process->is_left_out;
      if (process->is_left_out && event >= 0)
        seconds += process->tally.cost[event] / CS_NANOSECONDS;
    }

  if (count > 0 && event >= 0)
    cs_description_add_line (
      text,
      ngettext ("Left out: %u launcher, script or brief process, with %.2f s of CPU time",
                "Left out: %u launchers, scripts or brief processes, with %.2f s of CPU time",
                count),
      count, seconds);
  else if (count > 0)
    cs_description_add_line (text,
                             ngettext ("Left out: %u launcher, script or brief process",
                                       "Left out: %u launchers, scripts or brief processes", count),
                             count);
}

char *
cs_run_dup_description (const CsRecordedRun *run,
                        const GPtrArray *processes,
                        const GPtrArray *warnings)
{
  g_autofree char *heading = cs_run_dup_heading (run);
  GString *text = g_string_new (heading);

  describe_pauses (text, run, processes);
  describe_left_out (text, run, processes);
  cs_description_add_warnings (text, warnings);
  return g_string_free (text, FALSE);
}
