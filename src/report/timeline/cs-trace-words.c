#include "report/timeline/cs-trace-words.h"

#include <glib/gi18n.h>
#include <math.h>

#include "report/colors/cs-activity-style.h"
#include "report/cs-numbers.h"
#include "report/cs-text.h"

#define MAX_DECIMALS 9
#define MAX_EXTRA_DECIMALS 2
#define MAX_NAMED 3
#define PIXELS_PER_PICTURE 1000

char *
cs_time_dup_label (gint64 time, gint64 latest, gint64 step)
{
  const CsScale scale = cs_scale_choose (cs_time_to_seconds (MAX (latest, 1)), CS_UNIT_SECONDS);
  const double unit = scale.divisor * CS_NANOSECONDS_PER_SECOND;
  const int decimals = (int) ceil (log10 (unit / (double) MAX (step, 1)) - 1e-6);

  return g_strdup_printf ("%.*f %s", time != 0 ? CLAMP (decimals, 0, MAX_DECIMALS) : 0,
                          (double) time / unit, scale.suffix);
}

char *
cs_time_dup_description (gint64 time, CsTimeRange shown)
{
  return cs_time_dup_label (time, shown.end, cs_time_range_get_length (shown) / PIXELS_PER_PICTURE);
}

/* The decimals of a second that give the range's length to three digits. */
static int
count_least_decimals (CsTimeRange range)
{
  const double length = cs_time_to_seconds (MAX (cs_time_range_get_length (range), 1));

  return CLAMP (2 - (int) floor (log10 (length)), 0, MAX_DECIMALS);
}

static gint64
get_last_digit (int decimals)
{
  return llround (pow (10, MAX (MAX_DECIMALS - decimals, 0)));
}

static int
count_decimals (gint64 time, int least)
{
  for (int decimals = least; decimals <= least + MAX_EXTRA_DECIMALS; decimals++)
    if (time % get_last_digit (decimals) == 0)
      return decimals;
  return least;
}

static gint64
round_time (gint64 time, gint64 step, CsTimeRange extent)
{
  return time >= extent.end ? extent.end : MIN ((time + step / 2) / step * step, extent.end);
}

CsTimeRange
cs_time_range_round (CsTimeRange range, CsTimeRange extent)
{
  const gint64 step = get_last_digit (count_least_decimals (range) + 1);

  return (CsTimeRange){ round_time (range.start, step, extent),
                        round_time (range.end, step, extent) };
}

char *
cs_time_range_dup_description (CsTimeRange range)
{
  const int least = count_least_decimals (range);
  const int decimals = MAX (count_decimals (range.start, least), count_decimals (range.end, least));

  return g_strdup_printf (_ ("%.*f s to %.*f s"), range.start != 0 ? decimals : 0,
                          cs_time_to_seconds (range.start), decimals,
                          cs_time_to_seconds (range.end));
}

char *
cs_trace_part_dup_description (const CsTrace *trace, guint n_taken, CsTimeRange time)
{
  const guint n_tracks = cs_thread_list_get_length (cs_trace_get_threads (trace));
  g_autofree char *range = cs_time_range_dup_description (time);

  if (n_taken == n_tracks)
    return g_strdup_printf (ngettext ("%u track, %s", "%u tracks, %s", n_tracks), n_tracks, range);
  return g_strdup_printf (ngettext ("%u of %u track, %s", "%u of %u tracks, %s", n_tracks), n_taken,
                          n_tracks, range);
}

char *
cs_trace_region_dup_description (const CsTraceRegion *region)
{
  return cs_trace_part_dup_description (region->trace, region->tracks->len, region->range);
}

char *
cs_track_order_dup_description (const CsTraceRegion *region)
{
  const CsTrackOrder *order = region->order;
  g_autofree char *most =
    cs_format_duration (cs_time_to_seconds (order->times[cs_trace_region_get_track (region, 0)]));
  g_autofree char *least = cs_format_duration (
    cs_time_to_seconds (order->times[cs_trace_region_get_track (region, region->tracks->len - 1)]));

  if (order->name == NULL)
    return g_strdup (_ ("Sorted by group, the smallest first"));

  /* Translators: the tracks of a timeline, as in "Sorted by solve: most 5.20 s, least 310 ms". */
  return g_strdup_printf (_ ("Sorted by %s: most %s, least %s"), order->name, most, least);
}

char *
cs_label_dup_name (const CsStackCut *cut, CsLabel label)
{
  return cs_label_is_activity (label)
           ? g_strdup (cs_activity_get_title (label - CS_LABEL_FIRST_ACTIVITY))
           : cs_scope_dup_short_name (cs_stack_cut_get_scope (cut, label));
}

char *
cs_timeline_dup_label (const CsStackCut *cut)
{
  if (cut->is_by_activity)
    return g_strdup (_ ("Timeline by kind of activity"));
  if (cut->depth >= cut->max_depth)
    return g_strdup (_ ("Timeline of the innermost procedures"));
  return g_strdup_printf (_ ("Timeline of the procedures at depth %u"), cut->depth);
}

static void
append_share (GString *text, const CsStackCut *cut, CsLabel label, double share)
{
  g_autofree char *name = cs_label_dup_name (cut, label);
  g_autofree char *percentage = cs_format_share (share);

  g_string_append_c (text, ' ');
  g_string_append_printf (text, _ ("%s has %s."), name, percentage);
}

static GString *
begin_description (const CsTraceRegion *region)
{
  g_autofree char *text = cs_trace_region_dup_description (region);

  return g_string_append_c (g_string_new (text), '.');
}

char *
cs_timeline_dup_description (const CsTraceRegion *region, const CsTraceStatistics *statistics)
{
  GString *text = begin_description (region);

  if (region->order != NULL)
    {
      g_autofree char *order = cs_track_order_dup_description (region);

      g_string_append_printf (text, " %s.", order);
    }
  for (guint i = 0; statistics != NULL && i < MIN (statistics->ranking->len, MAX_NAMED); i++)
    {
      const CsProcedureTime *entry = &g_array_index (statistics->ranking, CsProcedureTime, i);

      append_share (text, statistics->cut, entry->label,
                    cs_trace_statistics_get_share (statistics, i));
    }
  return g_string_free (text, FALSE);
}

char *
cs_trace_summary_dup_label (const CsTraceSummary *summary)
{
  return g_strdup_printf (ngettext ("Summary of %u track over time",
                                    "Summary of %u tracks over time", summary->region->tracks->len),
                          summary->region->tracks->len);
}

char *
cs_trace_summary_dup_description (const CsTraceSummary *summary)
{
  GString *text = begin_description (summary->region);
  const guint n_series = summary->series->len;

  for (guint series = 0; series < MIN (n_series - 1, MAX_NAMED); series++)
    {
      double sum = 0;

      for (gsize column = 0; column < summary->width; column++)
        sum += summary->shares[column * n_series + series];
      append_share (text, summary->cut, g_array_index (summary->series, CsLabel, series),
                    sum / summary->width);
    }
  return g_string_free (text, FALSE);
}

char *
cs_track_stacks_dup_label (const CsTrackStacks *stacks)
{
  g_autofree char *track =
    cs_thread_list_dup_label (cs_trace_get_threads (stacks->trace), stacks->track);

  return g_strdup_printf (_ ("Call stack of %s over time"), track);
}

char *
cs_track_stacks_dup_description (const CsTrackStacks *stacks)
{
  g_autofree char *range = cs_time_range_dup_description (stacks->range);

  if (stacks->n_levels == 0)
    return g_strdup_printf (_ ("No activity from %s."), range);
  return g_strdup_printf (
    ngettext ("Up to %u frame deep, %s.", "Up to %u frames deep, %s.", stacks->n_levels),
    stacks->n_levels, range);
}
