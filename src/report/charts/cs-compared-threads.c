#include "report/charts/cs-compared-threads.h"

#include <glib/gi18n.h>

#include "analysis/cs-thread-query.h"
#include "model/cs-error.h"
#include "report/charts/cs-chart-stack.h"
#include "report/charts/cs-compared-chart.h"
#include "report/charts/cs-thread-words.h"
#include "report/cs-comparison-words.h"
#include "report/cs-text.h"

struct _CsComparedThreads
{
  GObject parent_instance;

  char *title;
  CsUnit unit;
  char *labels[CS_N_SIDES];
  CsThreadValues *values[CS_N_SIDES];
  const char *absences[CS_N_SIDES]; /* why there are no values */
};

G_DEFINE_FINAL_TYPE (CsComparedThreads, cs_compared_threads, G_TYPE_OBJECT)

static void
cs_compared_threads_finalize (GObject *object)
{
  CsComparedThreads *self = CS_COMPARED_THREADS (object);

  g_free (self->title);
  for (CsSide side = 0; side < CS_N_SIDES; side++)
    {
      g_free (self->labels[side]);
      g_clear_object (&self->values[side]);
    }

  G_OBJECT_CLASS (cs_compared_threads_parent_class)->finalize (object);
}

static void
cs_compared_threads_class_init (CsComparedThreadsClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cs_compared_threads_finalize;
}

static void
cs_compared_threads_init (CsComparedThreads *self)
{
}

static gboolean
read_side (CsComparedThreads *self,
           CsSide side,
           const CsView *view,
           CsRow row,
           CsMetric *metric,
           const CsThreadOptions *options,
           CsProgress *progress,
           GError **error)
{
  g_autoptr (GError) failure = NULL;
  g_autoptr (CsThreadValues) values = cs_query_threads_of_row (
    view, row, metric, &(CsThreadOptions){ options->grouping, options->coverage }, progress,
    &failure);

  if (g_error_matches (failure, CS_ERROR, CS_ERROR_MISSING))
    self->absences[side] = _ ("no per-thread values");
  else if (failure != NULL)
    {
      g_propagate_error (error, g_steal_pointer (&failure));
      return FALSE;
    }
  else if (cs_thread_values_get_spread (values)->count == 0)
    self->absences[side] = _ ("no cost in this row");
  else
    self->values[side] = g_steal_pointer (&values);
  return TRUE;
}

static char *
dup_title (const CsComparedThreads *self, const CsComparison *comparison, CsCost cost)
{
  for (CsSide side = 0; side < CS_N_SIDES; side++)
    if (self->values[!side] == NULL)
      return cs_comparison_dup_side_title (comparison, side, cost);
  return cs_comparison_dup_metric_title (comparison, cost);
}

CsComparedThreads *
cs_compared_threads_new (CsComparison *comparison,
                         const CsView *view,
                         CsRow row,
                         CsCost cost,
                         const CsThreadOptions *options,
                         CsProgress *progress,
                         GError **error)
{
  g_autoptr (CsComparedThreads) self = g_object_new (CS_TYPE_COMPARED_THREADS, NULL);
  const CsPairing *pairing = cs_comparison_get_pairing (comparison);

  self->unit = cs_metric_get_info (pairing->metrics[CS_SIDE_REF])->unit;
  for (CsSide side = 0; side < CS_N_SIDES; side++)
    {
      CsMetric *metric = cs_comparison_get_metric (
        comparison, side == CS_SIDE_REF ? CS_COMPARED_REF : CS_COMPARED_DEV, cost);

      self->labels[side] = cs_text_dup_printable (pairing->labels[side]);
      if (cs_comparison_find_side_context (comparison, view, row, side) == CS_NO_ROW)
        self->absences[side] = _ ("does not have this row");
      else if (!read_side (self, side, view, row, metric, options, progress, error))
        return NULL;
    }

  if (self->values[CS_SIDE_REF] != NULL || self->values[CS_SIDE_DEV] != NULL)
    {
      self->title = dup_title (self, comparison, cost);
      return g_steal_pointer (&self);
    }

  cs_fail (error, CS_ERROR_MISSING, "%s: %s\n%s: %s", self->labels[CS_SIDE_REF],
           self->absences[CS_SIDE_REF], self->labels[CS_SIDE_DEV], self->absences[CS_SIDE_DEV]);
  return NULL;
}

const char *
cs_compared_threads_get_title (const CsComparedThreads *self)
{
  return self->title;
}

CsUnit
cs_compared_threads_get_unit (const CsComparedThreads *self)
{
  return self->unit;
}

CsThreadValues *const *
cs_compared_threads_get_values (const CsComparedThreads *self)
{
  return self->values;
}

CsHistogram *
cs_compared_threads_new_histogram (const CsComparedThreads *self,
                                   CsSide side,
                                   guint n_bins,
                                   const CsAxisRange *range)
{
  return cs_histogram_new_beside (self->values[side], self->values[CS_N_SIDES - 1 - side], n_bins,
                                  range);
}

const char *
cs_compared_threads_get_label (const CsComparedThreads *self, CsSide side)
{
  return self->labels[side];
}

char *
cs_compared_threads_dup_summary (const CsComparedThreads *self, CsSide side)
{
  const CsSpread *spread;
  g_autofree char *mean = NULL;
  g_autofree char *max = NULL;
  g_autofree char *count_text = NULL;

  if (self->values[side] == NULL)
    return g_strdup_printf ("%s: %s", self->labels[side], self->absences[side]);

  spread = cs_thread_values_get_spread (self->values[side]);
  mean = cs_spread_format_value (spread, spread->mean, self->unit);
  max = cs_spread_format_value (spread, spread->max, self->unit);
  count_text = cs_thread_values_dup_count_text (self->values[side]);
  /* Translators: as in "Ref: mean 1.00 s, max 2.00 s, 64 threads". */
  return g_strdup_printf (_ ("%s: mean %s, max %s, %s"), self->labels[side], mean, max, count_text);
}

static CsAxisRange
find_common_range (const CsComparedThreads *self, CsThreadChartKind kind)
{
  static const double headroom = 0.04;
  CsAxisRange range = { FALSE, TRUE, TRUE, kind == CS_THREAD_CHART_MAP ? INFINITY : 0, -INFINITY };

  for (CsSide side = 0; side < CS_N_SIDES; side++)
    if (self->values[side] != NULL)
      {
        range.min = fmin (range.min, cs_thread_values_get_spread (self->values[side])->min);
        range.max = fmax (range.max, cs_thread_values_get_spread (self->values[side])->max);
      }
  range.max += kind != CS_THREAD_CHART_MAP ? headroom * fabs (range.max) : 0;
  return range.min < range.max ? range : (CsAxisRange){ 0 };
}

CsChart *
cs_compared_threads_new_chart (CsComparedThreads *self,
                               CsThreadChartKind kind,
                               guint n_bins,
                               const char *row_name)
{
  const CsAxisRange range = find_common_range (self, kind);
  CsChartStack *stack = NULL;

  if (kind == CS_THREAD_CHART_HISTOGRAM)
    return cs_compared_chart_new (self, n_bins, row_name);

  for (CsSide side = 0; side < CS_N_SIDES; side++)
    if (self->values[side] != NULL)
      {
        g_autoptr (CsChart) chart =
          cs_thread_chart_new (self->values[side], kind, 0, row_name, self->title);
        g_autofree char *label = cs_chart_dup_label (chart);
        g_autofree char *heading = cs_compared_threads_dup_summary (self, side);

        stack = stack != NULL ? stack : cs_chart_stack_new (label, &range);
        cs_chart_stack_add (stack, heading, chart);
      }
  return CS_CHART (stack);
}
