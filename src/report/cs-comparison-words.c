#include "report/cs-comparison-words.h"

#include <glib/gi18n.h>

#include "report/cs-numbers.h"
#include "report/cs-titles.h"

char *
cs_comparison_dup_side_title (const CsComparison *comparison, CsSide side, CsCost cost)
{
  const CsPairing *pairing = cs_comparison_get_pairing (comparison);
  const CsMetric *sum = cs_pairing_get_sum (pairing, side, cost);

  return cs_metric_dup_title (sum != NULL ? sum : pairing->metrics[side]);
}

char *
cs_comparison_dup_metric_title (const CsComparison *comparison, CsCost cost)
{
  g_autofree char *ref = cs_comparison_dup_side_title (comparison, CS_SIDE_REF, cost);
  g_autofree char *dev = cs_comparison_dup_side_title (comparison, CS_SIDE_DEV, cost);

  return g_str_equal (ref, dev) ? g_steal_pointer (&ref) : g_strjoin (" / ", ref, dev, NULL);
}

static char *
dup_change (double ref, double dev, CsUnit unit)
{
  const double diff = cs_value_add (dev, -ref);
  g_autofree char *size = cs_format_value (fabs (diff), unit);
  g_autofree char *percent = cs_format_change (ref != 0 ? 100 * diff / ref : NAN, CS_UNIT_PERCENT);
  g_autofree char *amount = g_strdup_printf (diff > 0 ? _ ("%s more") : _ ("%s less"), size);

  if (diff == 0)
    return g_strdup (_ ("no change"));
  return *percent != '\0' ? g_strdup_printf ("%s (%s)", amount, percent)
                          : g_steal_pointer (&amount);
}

static char *
dup_sentence (const CsPairing *pairing, const char *subject, double ref, double dev)
{
  const CsUnit unit = cs_metric_get_info (pairing->metrics[CS_SIDE_REF])->unit;
  g_autofree char *before = cs_format_value (ref, unit);
  g_autofree char *after = cs_format_value (dev, unit);
  g_autofree char *change = dup_change (ref, dev, unit);

  /* Translators: a metric, a value and its run, another value and its run, and "3 s less (−5%)". */
  return g_strdup_printf (_ ("%s: %s in %s, %s in %s: %s"), subject, before,
                          pairing->labels[CS_SIDE_REF], after, pairing->labels[CS_SIDE_DEV],
                          change);
}

char *
cs_comparison_dup_verdict (const CsComparison *comparison)
{
  const CsPairing *pairing = cs_comparison_get_pairing (comparison);
  const double ref = cs_comparison_get_total (comparison, CS_COMPARED_REF);
  const double dev = cs_comparison_get_total (comparison, CS_COMPARED_DEV);
  g_autofree char *title = cs_comparison_dup_metric_title (comparison, CS_COST_INCLUSIVE);
  /* Translators: %s is a metric. */
  g_autofree char *mean =
    g_strdup_printf (pairing->is_by_thread ? _ ("%s per thread") : _ ("%s per rank"), title);

  if (isnan (ref + dev))
    /* Translators: %s is a metric. */
    return g_strdup_printf (_ ("%s: the totals cannot be compared, since a run has none"), title);
  return dup_sentence (pairing, pairing->divisors[CS_SIDE_REF] > 0 ? mean : title, ref, dev);
}

char *
cs_comparison_dup_slowest_verdict (const CsComparison *comparison)
{
  const CsPairing *pairing = cs_comparison_get_pairing (comparison);
  CsGrouping groupings[CS_N_SIDES];
  const CsSpread *ref = cs_comparison_get_spread (comparison, CS_SIDE_REF, &groupings[CS_SIDE_REF]);
  const CsSpread *dev = cs_comparison_get_spread (comparison, CS_SIDE_DEV, &groupings[CS_SIDE_DEV]);
  const char *subject =
    groupings[CS_SIDE_REF] == CS_GROUPING_RANK ? _ ("Slowest rank") : _ ("Slowest thread");

  if (MIN (ref->count, dev->count) == 0 || MAX (ref->count, dev->count) == 1)
    return NULL;
  if (pairing->figure == CS_FIGURE_LOST)
    return dup_sentence (pairing, _ ("Lost time without waiting"),
                         cs_comparison_get_lost_work (comparison, CS_SIDE_REF),
                         cs_comparison_get_lost_work (comparison, CS_SIDE_DEV));
  return dup_sentence (
    pairing,
    groupings[CS_SIDE_REF] == groupings[CS_SIDE_DEV] ? subject : _ ("Slowest rank or thread"),
    ref->max, dev->max);
}

/* Numbers that the user gave may count either. */
static const char *
name_units (const CsPairing *pairing)
{
  const guint n = pairing->units[CS_SIDE_DEV];
  CsPairing counted = *pairing;
  const gboolean are_ranks = cs_pairing_count_units (&counted);

  if (memcmp (counted.units, pairing->units, sizeof counted.units) != 0)
    return ngettext ("rank or thread", "ranks or threads", n);
  return are_ranks ? ngettext ("rank", "ranks", n) : ngettext ("thread", "threads", n);
}

char *
cs_comparison_dup_scaling_verdict (const CsComparison *comparison)
{
  const CsPairing *pairing = cs_comparison_get_pairing (comparison);
  const char *kind =
    pairing->scaling == CS_SCALING_STRONG ? _ ("Strong scaling") : _ ("Weak scaling");
  g_autofree char *step = NULL;
  g_autofree char *size = NULL;
  double loss;

  if (pairing->scaling == CS_SCALING_NONE
      || isnan (cs_comparison_get_total (comparison, CS_COMPARED_DIFF)))
    return NULL;

  loss = cs_comparison_get_total (comparison, CS_COMPARED_LOSS);
  if (pairing->units[CS_SIDE_REF] > 0 && pairing->units[CS_SIDE_DEV] > 0)
    /* Translators: as in "Strong scaling from 4 to 16 ranks". */
    step = g_strdup_printf (_ ("%s from %u to %u %s"), kind, pairing->units[CS_SIDE_REF],
                            pairing->units[CS_SIDE_DEV], name_units (pairing));

  if (isnan (loss))
    return g_strdup_printf (_ ("%s: %s has no cost"), step != NULL ? step : kind,
                            pairing->labels[CS_SIDE_DEV]);

  /* A loss is a share of what was measured, and a saving one of the ideal. */
  size = cs_format_share (loss >= 0 ? loss / 100 : -loss / (100 - loss));
  if (loss >= 0)
    return g_strdup_printf (_ ("%s: %s of %s is lost"), step != NULL ? step : kind, size,
                            pairing->labels[CS_SIDE_DEV]);
  return g_strdup_printf (_ ("%s: no loss, %s costs %s less than ideal"),
                          step != NULL ? step : kind, pairing->labels[CS_SIDE_DEV], size);
}

const char *
cs_presence_get_title (CsPresence presence)
{
  if (presence == CS_PRESENCE_BOTH)
    return "";
  return presence == CS_PRESENCE_NEW ? _ ("new") : _ ("vanished");
}
