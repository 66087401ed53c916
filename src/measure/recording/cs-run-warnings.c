#include "measure/recording/cs-run-warnings.h"

#include <glib/gi18n.h>

#include "measure/recording/cs-sampled-event.h"
#include "model/cs-compare.h"

#define MAX_NAMED_PROCESSES 3
#define MAX_NAMED_RANGES 10
#define NOTABLE_UNSAMPLED_PERCENT 10
#define NOTABLE_UNSAMPLED_NANOSECONDS 2e7
#define NOTABLE_MISSING_SHARE 0.1
#define NOTABLE_MISSING_SECONDS 0.1

/* Where the kernel's tick has probably misplaced cost. */
#define TICK_UNSAMPLED_SHARE 0.02
#define TICK_LEAST_SLEEPS 20
#define TICK_SAMPLES_PER_SLEEP 10

/* The processes that one warning is about. All zero is none. */
typedef struct
{
  guint count;
  const CsRecordedProcess *first[MAX_NAMED_PROCESSES];
  int error; /* that one of them has met */
} Culprits;

static void
blame (Culprits *self, const CsRecordedProcess *process, int error)
{
  if (self->count < MAX_NAMED_PROCESSES)
    self->first[self->count] = process;
  self->count++;
  self->error = error;
}

/* Says nothing if there are no @culprits. */
G_GNUC_PRINTF (3, 4)
static void
warn (GPtrArray *warnings, const Culprits *culprits, const char *format, ...)
{
  const guint n_named = MIN (culprits->count, MAX_NAMED_PROCESSES);
  const guint n_more = culprits->count - n_named;
  g_autoptr (GString) names = g_string_new (NULL);
  g_autofree char *sentence = NULL;
  va_list arguments;

  if (culprits->count == 0)
    return;

  for (guint i = 0; i < n_named; i++)
    {
      g_autofree char *name = cs_recorded_process_dup_name (culprits->first[i]);

      g_string_append_printf (names, "%s%s", i > 0 ? ", " : "", name);
    }
  if (n_more > 0)
    g_string_append_printf (names, ngettext (" and %u more", " and %u more", n_more), n_more);

  va_start (arguments, format);
  sentence = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  /* Translators: a warning, then a list of processes. */
  g_ptr_array_add (warnings, g_strdup_printf (_ ("%s This concerns %s."), sentence, names->str));
}

static int
compare_ranks (gconstpointer a, gconstpointer b)
{
  return CS_COMPARE (*(const gint64 *) a, *(const gint64 *) b);
}

static void
warn_of_missing_ranks (const GPtrArray *processes, gint64 n_ranks, GPtrArray *warnings)
{
  g_autoptr (GArray) ranks = g_array_new (FALSE, FALSE, sizeof (gint64));
  g_autoptr (GString) list = g_string_new (NULL);
  gint64 next = 0;
  guint n_missing = 0;
  guint n_ranges = 0;

  for (guint i = 0; i < processes->len; i++)
    g_array_append_vals (ranks, &((const CsRecordedProcess *) processes->pdata[i])->header.rank, 1);
  g_array_sort (ranks, compare_ranks);
  g_array_append_val (ranks, n_ranks);

  for (guint i = 0; i < ranks->len; i++)
    {
      const gint64 rank = g_array_index (ranks, gint64, i);

      if (rank > next && n_ranges++ < MAX_NAMED_RANGES)
        {
          g_string_append_printf (list, "%s%" G_GINT64_FORMAT, list->len > 0 ? ", " : "", next);
          if (rank - 1 > next)
            g_string_append_printf (list, "-%" G_GINT64_FORMAT, rank - 1);
        }
      n_missing += MAX (rank - next, 0);
      next = MAX (next, rank + 1);
    }

  g_string_append (list, n_ranges > MAX_NAMED_RANGES ? ", …" : "");
  if (n_missing > 0)
    g_ptr_array_add (
      warnings,
      g_strdup_printf (
        ngettext ("There are no samples of %u rank, so totals and means lack it: rank %s.",
                  "There are no samples of %u ranks, so totals and means lack them: ranks %s.",
                  n_missing),
        n_missing, list->str));
}

static void
warn_of_losses (const GPtrArray *processes, GPtrArray *warnings)
{
  Culprits writes = { 0 };
  Culprits clocks = { 0 };
  Culprits escaped = { 0 };
  Culprits unfinished = { 0 };

  for (guint i = 0; i < processes->len; i++)
    {
      const CsRecordedProcess *process = processes->pdata[i];
      const CsRawHeader *header = &process->header;

      if (header->write_error != 0)
        blame (&writes, process, header->write_error);
      if (header->clock_error != 0)
        blame (&clocks, process, header->clock_error);
      if (header->cpu_time_spent != G_MAXUINT64)
        blame (&escaped, process, 0);
      else if (header->end_time == 0 && !process->is_left_out && !process->is_minor)
        blame (&unfinished, process, 0);
    }

  warn (warnings, &writes,
        ngettext ("%u process could not write all its samples: %s.",
                  "%u processes could not write all their samples: %s.", writes.count),
        writes.count, g_strerror (writes.error));
  warn (warnings, &clocks,
        ngettext ("%u process could not sample all its threads: %s.",
                  "%u processes could not sample all their threads: %s.", clocks.count),
        clocks.count, g_strerror (clocks.error));
  warn (warnings, &escaped,
        ngettext ("%u process became a program that cannot be sampled, such as a static one "
                  "that was linked without “callscope-cli link”.",
                  "%u processes became programs that cannot be sampled, such as static ones "
                  "that were linked without “callscope-cli link”.",
                  escaped.count),
        escaped.count);
  warn (warnings, &unfinished,
        ngettext ("%u process was ended by a signal, or had not yet ended.",
                  "%u processes were ended by a signal, or had not yet ended.", unfinished.count),
        unfinished.count);
}

static void
warn_of_unsampled (const GPtrArray *kept,
                   guint event,
                   const char *name,
                   double least,
                   GPtrArray *warnings)
{
  Culprits culprits = { 0 };
  double cost = 0;
  double unsampled = 0;

  for (guint i = 0; i < kept->len; i++)
    {
      const CsRecordedProcess *process = kept->pdata[i];
      const CsRawTally *tally = &process->tally;

      cost += tally->cost[event];
      unsampled += tally->unsampled_cost[event];
      if (100 * tally->unsampled_cost[event] / MAX (tally->cost[event], 1)
          >= NOTABLE_UNSAMPLED_PERCENT)
        blame (&culprits, process, 0);
    }

  if (100 * unsampled / MAX (cost, 1) >= NOTABLE_UNSAMPLED_PERCENT && unsampled >= least)
    warn (warnings, &culprits,
          _ ("%.0f%% of %s has no call stack. It was spent in the kernel, or by "
             "threads that ended before their first sample."),
          100 * unsampled / cost, name);
}

static void
warn_of_estimates (const GPtrArray *kept,
                   guint event,
                   const char *name,
                   gboolean is_unscaled,
                   GPtrArray *warnings)
{
  Culprits culprits = { 0 };
  double enabled = 0;
  double running = 0;

  for (guint i = 0; i < kept->len; i++)
    {
      const CsRecordedProcess *process = kept->pdata[i];

      enabled += (double) process->header.enabled_time[event];
      running += (double) process->header.running_time[event];
      if (process->header.running_time[event] < process->header.enabled_time[event])
        blame (&culprits, process, 0);
    }

  if (is_unscaled)
    warn (warnings, &culprits,
          _ ("%.1f%% of the time was spent on cores that cannot count %s, so its counts lack that "
             "part."),
          100 - 100 * running / MAX (enabled, 1), name);
  else
    warn (warnings, &culprits,
          _ ("The counts of %s are estimates: it had a counter for %.1f%% of the time."), name,
          100 * running / MAX (enabled, 1));
}

/* The tick misses brief threads, and locks onto a program that is paced by the clock. */
static void
warn_of_tick (const CsRecordedRun *run, const GPtrArray *kept, GPtrArray *warnings)
{
  const int event = MAX (cs_sampled_events_find (run->events, CS_RAW_CPU_TIME), 0);
  Culprits culprits = { 0 };
  double cost = 0;
  double unsampled = 0;
  guint64 n_samples = 0;
  guint64 n_sleeps = 0;

  for (guint i = 0; i < kept->len; i++)
    {
      const CsRecordedProcess *process = kept->pdata[i];

      cost += process->tally.cost[event];
      n_samples += process->tally.n_samples;
      if (process->header.alarm_error == 0)
        continue;

      blame (&culprits, process, process->header.alarm_error);
      unsampled += process->tally.unsampled_cost[event];
      n_sleeps += process->header.n_sleeps;
    }

  if (unsampled >= TICK_UNSAMPLED_SHARE * MAX (cost, 1)
      || (n_sleeps >= TICK_LEAST_SLEEPS && n_sleeps > n_samples / TICK_SAMPLES_PER_SLEEP))
    warn (warnings, &culprits,
          _ ("perf_event_open failed (%s), so samples followed the kernel’s tick. Brief threads, "
             "and work between frequent sleeps, may be charged to the wrong functions."),
          g_strerror (culprits.error));
}

static gboolean
lacks_much (double counted, double sampled)
{
  return counted - sampled > MAX (NOTABLE_MISSING_SHARE * counted, NOTABLE_MISSING_SECONDS);
}

static char *
dup_escape_warning (double counted, double sampled)
{
  return g_strdup_printf (
    _ ("The kernel counted %.2f s of CPU time, and the samples hold %.2f s. "
       "Some threads or programs, such as static ones, could not be followed."),
    counted, sampled);
}

/* Each recorder is judged by itself, since one rank's loss is little of a large job's time. */
static void
warn_of_escapes_in_ranks (const GPtrArray *processes, int event, GPtrArray *warnings)
{
  g_autoptr (GHashTable) sums = g_hash_table_new_full (g_int64_hash, g_int64_equal, NULL, g_free);
  g_autofree char *sentence = NULL;
  Culprits culprits = { 0 };
  double counted = 0;
  double sampled = 0;

  for (guint i = 0; i < processes->len; i++)
    {
      CsRecordedProcess *process = processes->pdata[i];
      double *sum = g_hash_table_lookup (sums, &process->recorder);

      if (sum == NULL)
        g_hash_table_insert (sums, &process->recorder, sum = g_new0 (double, 1));
      *sum += process->tally.cost[event] / CS_NANOSECONDS;
    }

  for (guint i = 0; i < processes->len; i++)
    {
      const CsRecordedProcess *process = processes->pdata[i];
      const double *sum = g_hash_table_lookup (sums, &process->recorder);

      if (sum != NULL && lacks_much (process->recorder_cpu_seconds, *sum))
        {
          blame (&culprits, process, 0);
          counted += process->recorder_cpu_seconds;
          sampled += *sum;
        }
      g_hash_table_remove (sums, &process->recorder);
    }

  sentence = dup_escape_warning (counted, sampled);
  warn (warnings, &culprits, "%s", sentence);
}

static void
warn_of_escapes (const CsRecordedRun *run, const GPtrArray *processes, GPtrArray *warnings)
{
  const int event = cs_sampled_events_find (run->events, CS_RAW_CPU_TIME);
  double seconds = 0;

  if (event < 0 || run->delay != 0)
    return;

  for (guint i = 0; i < processes->len; i++)
    {
      const CsRecordedProcess *process = processes->pdata[i];

      if (process->header.was_paused)
        return;
      seconds += process->tally.cost[event] / CS_NANOSECONDS;
    }

  if (lacks_much (run->cpu_seconds, seconds))
    g_ptr_array_add (warnings, dup_escape_warning (run->cpu_seconds, seconds));
  warn_of_escapes_in_ranks (processes, event, warnings);
}

static void
warn_of_silence (const CsRecordedRun *run, const GPtrArray *kept, GPtrArray *warnings)
{
  for (guint i = 0; i < kept->len; i++)
    if (((const CsRecordedProcess *) kept->pdata[i])->tally.n_samples > 0)
      return;

  if (run->delay == CS_RAW_PAUSED)
    g_ptr_array_add (warnings,
                     g_strdup (_ ("Nothing was sampled. With --paused, the program must call "
                                  "callscope_sampling_start() or hpctoolkit_sampling_start().")));
  else if (run->delay > 0)
    g_ptr_array_add (warnings,
                     g_strdup (_ ("Nothing was sampled. The program may have ended before the "
                                  "delay did.")));
}

void
cs_run_add_warnings (const CsRecordedRun *run,
                     const GPtrArray *processes,
                     guint n_ranks,
                     GPtrArray *warnings)
{
  g_autoptr (GPtrArray) kept = g_ptr_array_new ();

  for (guint i = 0; i < processes->len; i++)
    if (!((const CsRecordedProcess *) processes->pdata[i])->is_left_out)
      g_ptr_array_add (kept, processes->pdata[i]);

  warn_of_missing_ranks (processes, n_ranks, warnings);
  warn_of_losses (processes, warnings);
  for (guint i = 0; i < run->events->len; i++)
    {
      const char *name = g_array_index (run->events, CsSampledEvent, i).name;
      const gboolean is_time =
        g_array_index (run->events, CsSampledEvent, i).clock != CS_RAW_COUNTER;

      warn_of_unsampled (kept, i, name, is_time ? NOTABLE_UNSAMPLED_NANOSECONDS : 0, warnings);
      warn_of_estimates (kept, i, name, (run->unscaled_events & 1U << i) != 0, warnings);
    }
  warn_of_tick (run, kept, warnings);
  warn_of_escapes (run, processes, warnings);
  warn_of_silence (run, kept, warnings);
}
