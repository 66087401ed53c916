#include "measure/recording/cs-run-words.h"

#include <glib/gi18n.h>

#include "measure/recording/cs-sampled-event.h"

#define MAX_DESCRIBED_WARNINGS 8
#define NOTABLE_UNSAMPLED_PERCENT 10
#define NOTABLE_MISSING_SHARE 0.1
#define NOTABLE_MISSING_SECONDS 0.1

/* How many processes have an error, and one of those errors. */
typedef struct
{
  guint count;
  int code;
} Failures;

static void
count_failure (Failures *failures, int code)
{
  if (code != 0)
    *failures = (Failures){ failures->count + 1, code };
}

void
cs_run_warn_of_losses (const GArray *headers, GPtrArray *warnings)
{
  Failures writes = { 0 };
  Failures clocks = { 0 };
  guint n_escaped = 0;
  guint n_unfinished = 0;

  for (guint i = 0; i < headers->len; i++)
    {
      const CsRawHeader *header = &g_array_index (headers, CsRawHeader, i);
      const gboolean is_in_exec = header->cpu_time_spent != G_MAXUINT64;

      count_failure (&writes, header->write_error);
      count_failure (&clocks, header->clock_error);
      n_escaped += is_in_exec;
      n_unfinished += header->end_time == 0 && !is_in_exec;
    }

  if (writes.count > 0)
    g_ptr_array_add (
      warnings, g_strdup_printf (ngettext ("%u process could not write all its samples: %s.",
                                           "%u processes could not write all their samples: %s.",
                                           writes.count),
                                 writes.count, g_strerror (writes.code)));
  if (clocks.count > 0)
    g_ptr_array_add (
      warnings, g_strdup_printf (ngettext ("%u process could not sample all its threads: %s.",
                                           "%u processes could not sample all their threads: %s.",
                                           clocks.count),
                                 clocks.count, g_strerror (clocks.code)));
  if (n_escaped > 0)
    g_ptr_array_add (
      warnings,
      g_strdup_printf (
        ngettext ("%u process became a program that cannot be sampled, such as a static one.",
                  "%u processes became programs that cannot be sampled, such as static ones.",
                  n_escaped),
        n_escaped));
  if (n_unfinished > 0)
    g_ptr_array_add (
      warnings,
      g_strdup_printf (ngettext ("%u process was ended by a signal, or had not yet ended.",
                                 "%u processes were ended by a signal, or had not yet ended.",
                                 n_unfinished),
                       n_unfinished));
}

void
cs_run_warn_of_unsampled (const CsRecordedRun *run, const CsRawTally *tally, GPtrArray *warnings)
{
  for (guint i = 0; i < run->events->len; i++)
    {
      const double percent = 100 * tally->unsampled_cost[i] / MAX (tally->cost[i], 1);

      if (percent >= NOTABLE_UNSAMPLED_PERCENT)
        g_ptr_array_add (
          warnings,
          g_strdup_printf (_ ("%.0f%% of %s has no call stack. It was spent as threads started or "
                              "ended, or in the kernel if the event may not be sampled there."),
                           percent, g_array_index (run->events, CsSampledEvent, i).name));
    }
}

void
cs_run_warn_of_escapes (const CsRecordedRun *run, const CsRawTally *tally, GPtrArray *warnings)
{
  const int event = cs_sampled_events_find (run->events, CS_RAW_CPU_TIME);
  const double seconds = event >= 0 ? tally->cost[event] / CS_NANOSECONDS : run->cpu_seconds;

  if (run->cpu_seconds - seconds
      > MAX (NOTABLE_MISSING_SHARE * run->cpu_seconds, NOTABLE_MISSING_SECONDS))
    g_ptr_array_add (
      warnings,
      g_strdup_printf (_ ("The kernel counted %.2f s of CPU time, and the samples hold %.2f s. "
                          "Some threads or programs, such as static ones, could not be followed."),
                       run->cpu_seconds, seconds));
}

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
cs_run_dup_description (const CsRecordedRun *run, guint n_left_out, const GPtrArray *warnings)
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
  if (n_left_out > 0)
    add_line (text,
              ngettext ("Left out: %u process without a rank",
                        "Left out: %u processes without a rank", n_left_out),
              n_left_out);
  for (guint i = 0; i < MIN (warnings->len, MAX_DESCRIBED_WARNINGS); i++)
    add_line (text, _ ("Warning: %s"), (const char *) warnings->pdata[i]);
  return g_string_free (text, FALSE);
}
