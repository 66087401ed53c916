#include "measure/recording/cs-run-words.h"

#include <glib/gi18n.h>

#include "measure/recording/cs-sampled-event.h"

#define MAX_DESCRIBED_WARNINGS 24

/* Indented lines are a block of code, in which nothing is markup. */
G_GNUC_PRINTF (2, 3)
static void
add_line (GString *text, const char *format, ...)
{
  g_autofree char *line = NULL;
  va_list arguments;

  va_start (arguments, format);
  line = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  g_string_append_printf (text, "    %s\n", g_strdelimit (line, "\r\n", ' '));
}

char *
cs_run_dup_heading (const CsRecordedRun *run)
{
  GString *text = g_string_new (NULL);

  add_line (text, _ ("Command: %s"), run->command);
  add_line (text, _ ("Machine: %s"), run->machine);
  add_line (text, _ ("Recorded: %s"), run->date);
  for (guint i = 0; i < run->events->len; i++)
    {
      g_autofree char *event =
        cs_sampled_event_dup_description (&g_array_index (run->events, CsSampledEvent, i));

      add_line (text, _ ("Event: %s"), event);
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
    add_line (text, _ ("Sampled: after a delay of %g s"), (double) run->delay / CS_NANOSECONDS);
  else if (run->delay == CS_RAW_PAUSED || was_paused)
    add_line (text, "%s", _ ("Sampled: in part, and paused where the program asked for that"));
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
    add_line (
      text,
      ngettext ("Left out: %u launcher, script or brief process, with %.2f s of CPU time",
                "Left out: %u launchers, scripts or brief processes, with %.2f s of CPU time",
                count),
      count, seconds);
  else if (count > 0)
    add_line (text,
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
  const guint n_described = MIN (warnings->len, MAX_DESCRIBED_WARNINGS);
  const guint n_more = warnings->len - n_described;
  GString *text = g_string_new (heading);

  describe_pauses (text, run, processes);
  describe_left_out (text, run, processes);
  for (guint i = 0; i < n_described; i++)
    add_line (text, _ ("Warning: %s"), (const char *) warnings->pdata[i]);
  if (n_more > 0)
    add_line (text, ngettext ("%u more warning", "%u more warnings", n_more), n_more);
  return g_string_free (text, FALSE);
}
