#include "report/charts/cs-thread-words.h"

#include <glib/gi18n.h>
#include <math.h>

#include "report/charts/cs-round-step.h"
#include "report/cs-numbers.h"

#define MOST_LISTED 5
#define SLIGHT_SHARE 0.005

char *
cs_spread_format_value (const CsSpread *spread, double value, CsUnit unit)
{
  const double size = fmax (spread->max, -spread->min);
  const double range = spread->max - spread->min;
  const CsScale scale = cs_scale_choose (size, unit);

  if (range > size / 50 || !cs_round_step_can_divide (spread->min, spread->max)
      || (unit == CS_UNIT_NONE && scale.divisor == 1 && value == round (value)))
    return cs_format_value (value, unit);
  return g_strdup_printf ("%#.*g%s%s", 3 + (int) log10 (size / range), value / scale.divisor,
                          *scale.suffix != '\0' && unit != CS_UNIT_PERCENT ? " " : "",
                          scale.suffix);
}

char *
cs_grouping_dup_count (CsGrouping grouping, guint count)
{
  if (grouping == CS_GROUPING_RANK)
    return g_strdup_printf (ngettext ("%'u rank", "%'u ranks", count), count);
  if (grouping == CS_GROUPING_NODE)
    return g_strdup_printf (ngettext ("%'u node", "%'u nodes", count), count);
  return g_strdup_printf (ngettext ("%'u thread", "%'u threads", count), count);
}

const char *
cs_grouping_get_caption (CsGrouping grouping)
{
  if (grouping == CS_GROUPING_RANK)
    return _ ("Ranks");
  return grouping == CS_GROUPING_NODE ? _ ("Nodes") : _ ("Threads");
}

char *
cs_bin_dup_heading (const CsBin *bin, CsGrouping grouping, CsUnit unit)
{
  g_autofree char *count = cs_grouping_dup_count (grouping, bin->count);
  const double size = fmax (fabs (bin->low), fabs (bin->high));
  const CsScale scale = cs_scale_choose (size, unit);
  int digits;

  if (!cs_round_step_can_divide (bin->low, bin->high))
    return g_steal_pointer (&count);

  digits = MAX (3 + (int) log10 (size / (bin->high - bin->low)), 5);
  /* Translators: as in "12 threads from 1.2 to 1.4 ms"; the last two parts are a space and a unit,
   * or empty. */
  return g_strdup_printf (_ ("%s from %.*g to %.*g%s%s"), count, digits, bin->low / scale.divisor,
                          digits, bin->high / scale.divisor, *scale.suffix != '\0' ? " " : "",
                          scale.suffix);
}

static char *
dup_counts (const CsThreadValues *self)
{
  const guint n_defined = cs_thread_values_get_spread (self)->count;
  const guint n_undefined = cs_thread_values_get_length (self) - n_defined;
  const guint n_idle = cs_thread_values_get_n_unlisted (self);
  g_autofree char *count = cs_grouping_dup_count (cs_thread_values_get_grouping (self), n_defined);

  if (n_idle > 0 && n_undefined > 0)
    /* Translators: the first part is a count, such as "64 threads". */
    return g_strdup_printf (_ ("%s (%'u idle and %'u undefined left out)"), count, n_idle,
                            n_undefined);
  if (n_idle > 0)
    return g_strdup_printf (ngettext ("%s (%'u idle left out)", "%s (%'u idle left out)", n_idle),
                            count, n_idle);
  if (n_undefined > 0)
    return g_strdup_printf (
      ngettext ("%s (%'u undefined left out)", "%s (%'u undefined left out)", n_undefined), count,
      n_undefined);
  return g_steal_pointer (&count);
}

char *
cs_thread_values_dup_count_text (const CsThreadValues *self)
{
  const CsThreadValues *auxiliary = cs_thread_values_get_auxiliary (self);
  const guint n_auxiliary = auxiliary != NULL ? cs_thread_values_get_length (auxiliary) : 0;
  g_autofree char *counts = dup_counts (self);

  if (n_auxiliary == 0)
    return g_steal_pointer (&counts);
  /* Translators: the first part is a count, such as "64 threads". */
  return g_strdup_printf (ngettext ("%s, without %'u helper or serial step",
                                    "%s, without %'u helpers or serial steps", n_auxiliary),
                          counts, n_auxiliary);
}

static char *
format_value (const CsThreadValues *self, double value)
{
  return cs_spread_format_value (cs_thread_values_get_spread (self), value,
                                 cs_metric_get_info (cs_thread_values_get_metric (self))->unit);
}

char *
cs_thread_values_dup_range (const CsThreadValues *self)
{
  const CsSpread *spread = cs_thread_values_get_spread (self);
  g_autofree char *min = format_value (self, spread->min);
  g_autofree char *mean = format_value (self, spread->mean);
  g_autofree char *max = format_value (self, spread->max);
  g_autofree char *worst = cs_thread_values_dup_description (self, spread->worst);

  if (spread->count == 1)
    /* Translators: as in "1.20 s on rank 3 thread 0". */
    return g_strdup_printf (_ ("%s on %s"), max, worst);
  if (spread->min == spread->max)
    /* Translators: the value that every thread has. */
    return g_strdup_printf (_ ("%s on each"), max);
  /* Translators: the maximum comes first because a narrow pane cuts off the end. */
  return g_strdup_printf (_ ("max %s on %s, mean %s, min %s"), max, worst, mean, min);
}

char *
cs_thread_values_dup_imbalance (const CsThreadValues *self)
{
  const CsSpread *spread = cs_thread_values_get_spread (self);

  if (spread->count < 2 || spread->min < 0 || isnan (spread->imbalance))
    return NULL;
  /* Translators: the maximum divided by the mean. */
  return g_strdup_printf (_ ("imbalance %.*f×"), spread->imbalance < 10 ? 2 : 1, spread->imbalance);
}

gboolean
cs_thread_values_is_negligible (const CsThreadValues *self)
{
  const CsMetricInfo *metric = cs_metric_get_info (cs_thread_values_get_metric (self));
  const CsSpread *spread = cs_thread_values_get_spread (self);

  return metric->is_additive
         && spread->mean * spread->count < SLIGHT_SHARE * cs_thread_values_get_total (self);
}

char *
cs_thread_values_dup_summary (const CsThreadValues *self)
{
  g_autofree char *count_text = cs_thread_values_dup_count_text (self);
  g_autofree char *imbalance = cs_thread_values_dup_imbalance (self);
  g_autofree char *range = NULL;

  if (cs_thread_values_get_spread (self)->count == 0)
    return g_steal_pointer (&count_text);

  range = cs_thread_values_dup_range (self);
  if (imbalance == NULL)
    return g_strdup_printf ("%s: %s", count_text, range);
  return g_strdup_printf ("%s: %s, %s", count_text, range, imbalance);
}

static int
compare_descending (gconstpointer first, gconstpointer second, gpointer user_data)
{
  const double *values = user_data;
  const double a = values[*(const guint *) first];
  const double b = values[*(const guint *) second];

  return (a < b) - (a > b);
}

char *
cs_thread_values_dup_listing (const CsThreadValues *self, const GArray *positions)
{
  const double *values = cs_thread_values_get_values (self);
  g_autoptr (GArray) sorted = g_array_copy ((GArray *) positions);
  GString *text = g_string_new (NULL);

  /* "and 1 more" would take the room of the line that it stands for. */
  const guint n_listed = sorted->len <= MOST_LISTED + 1 ? sorted->len : MOST_LISTED;
  const guint n_more = sorted->len - n_listed;

  g_array_sort_with_data (sorted, compare_descending, (gpointer) values);
  for (guint i = 0; i < n_listed; i++)
    {
      const guint position = g_array_index (sorted, guint, i);
      g_autofree char *label = cs_thread_values_dup_description (self, position);
      g_autofree char *value = format_value (self, values[position]);

      g_string_append_printf (text, "%s%s: %s", i > 0 ? "\n" : "", label, value);
    }

  if (n_more > 0)
    {
      g_string_append_c (text, '\n');
      g_string_append_printf (text, ngettext ("and %'u more", "and %'u more", n_more), n_more);
    }
  return g_string_free (text, FALSE);
}
