#include "formats/tau/cs-tau-columns.h"

#include <glib/gi18n.h>

#define MICROSECONDS_PER_SECOND 1e6
#define NO_COLUMN G_MAXUINT

/* In the order of the columns. */
enum
{
  TIMES,
  COUNTERS,
  SAMPLED,
  STORED_INCLUSIVE,
  CALLS,
  SAMPLES,
  PER_CALL,
};

typedef struct
{
  char *name;
  gboolean is_time;
  guint timed; /* these two are columns */
  guint sampled;
  GArray *inclusive; /* by node, the stored values of all threads together; NaN for none */
} Metric;

struct _CsTauColumns
{
  CsBuilder *builder;
  GArray *metrics;
  guint calls;
  guint samples;
  const char *first_sampled;
};

static void
clear_metric (gpointer data)
{
  g_free (((Metric *) data)->name);
  g_array_unref (((Metric *) data)->inclusive);
}

CsTauColumns *
cs_tau_columns_new (CsBuilder *builder)
{
  CsTauColumns *self = g_new (CsTauColumns, 1);

  *self =
    (CsTauColumns){ builder, g_array_new (FALSE, FALSE, sizeof (Metric)), NO_COLUMN, NO_COLUMN };
  g_array_set_clear_func (self->metrics, clear_metric);
  return self;
}

void
cs_tau_columns_free (CsTauColumns *self)
{
  g_array_unref (self->metrics);
  g_free (self);
}

/* No file states a unit. Clocks are in microseconds. */
static gboolean
is_clock (const char *name)
{
  return !g_str_has_prefix (name, "PAPI_")
         && (g_str_has_suffix (name, "TIME") || g_str_has_suffix (name, "_TIMERS")
             || g_str_equal (name, "GET_TIME_OF_DAY"));
}

static guint
add_sum (const CsTauColumns *self,
         const char *name,
         const char *description,
         gboolean is_time,
         guint order)
{
  return cs_builder_add_column (
    self->builder,
    &(CsColumnInfo){ name, description, is_time ? CS_UNIT_SECONDS : CS_UNIT_NONE,
                     .is_additive = TRUE, .has_cost = { TRUE, TRUE }, .order = order });
}

static Metric *
find_metric (CsTauColumns *self, const char *name)
{
  const gboolean is_time = is_clock (name);

  for (guint i = 0; i < self->metrics->len; i++)
    if (g_str_equal (g_array_index (self->metrics, Metric, i).name, name))
      return &g_array_index (self->metrics, Metric, i);

  g_array_append_vals (self->metrics,
                       &(Metric){ g_strdup (name), is_time,
                                  add_sum (self, name, _ ("As TAU’s timers measured it"), is_time,
                                           is_time ? TIMES : COUNTERS),
                                  NO_COLUMN, g_array_new (FALSE, FALSE, sizeof (double)) },
                       1);
  if (self->calls == NO_COLUMN)
    self->calls = add_sum (self, "Calls", _ ("How often a timer was started"), FALSE, CALLS);
  return &g_array_index (self->metrics, Metric, self->metrics->len - 1);
}

/* Samples measure the timers' cost a second time, so they have columns of their own. */
static void
add_sampled_columns (CsTauColumns *self, Metric *metric)
{
  g_autofree char *name = g_strconcat ("sampled ", metric->name, NULL);

  metric->sampled = add_sum (self, name, _ ("As samples measured it, apart from the timers"),
                             metric->is_time, SAMPLED);
  if (self->samples != NO_COLUMN)
    return;

  self->samples = add_sum (self, "samples", _ ("The number of samples"), FALSE, SAMPLES);
  self->first_sampled = cs_builder_get_column (self->builder, metric->sampled)->name;
}

static void
add_inclusive (const Metric *metric, CsNode node, double value)
{
  double *sum;

  while (metric->inclusive->len <= node)
    g_array_append_vals (metric->inclusive, &(double){ NAN }, 1);
  sum = &g_array_index (metric->inclusive, double, node);
  *sum = isnan (*sum) ? value : *sum + value;
}

void
cs_tau_columns_add (CsTauColumns *self, const char *name, const GArray *costs, gboolean has_counts)
{
  Metric *metric = find_metric (self, name);
  const double per_unit = metric->is_time ? MICROSECONDS_PER_SECOND : 1;

  for (guint i = 0; i < costs->len; i++)
    {
      const CsTauCost *cost = &g_array_index (costs, CsTauCost, i);

      if (cost->is_sample && metric->sampled == NO_COLUMN)
        add_sampled_columns (self, metric);
      cs_builder_add_value (self->builder, cost->node,
                            cost->is_sample ? metric->sampled : metric->timed,
                            cost->exclusive / per_unit);
      if (has_counts)
        cs_builder_add_value (self->builder, cost->node,
                              cost->is_sample ? self->samples : self->calls, cost->calls);
      if (!cost->is_sample && !isnan (cost->inclusive))
        add_inclusive (metric, cost->node, cost->inclusive / per_unit);
    }
}

/* Where the tree lacks calls, TAU's own inclusive values say more, although they overlap. */
static void
add_stored_inclusive (const CsTauColumns *self, const Metric *metric)
{
  g_autofree char *name = g_strconcat (metric->name, " with callees", NULL);
  const guint column = cs_builder_add_column (
    self->builder,
    &(CsColumnInfo){ name, _ ("TAU’s own inclusive value, which cannot be added up over rows"),
                     metric->is_time ? CS_UNIT_SECONDS : CS_UNIT_NONE, .has_cost = { TRUE, FALSE },
                     .order = STORED_INCLUSIVE });

  for (CsNode node = 0; node < metric->inclusive->len; node++)
    if (!isnan (g_array_index (metric->inclusive, double, node)))
      cs_builder_add_value (self->builder, node, column,
                            g_array_index (metric->inclusive, double, node));
}

static void
add_time_per_call (const CsTauColumns *self, const Metric *metric, gboolean lacks_callees)
{
  g_autofree char *name = g_strconcat (metric->name, " per call", NULL);

  cs_builder_add_column (
    self->builder,
    &(CsColumnInfo){ name, _ ("The time divided by the row’s own calls"), CS_UNIT_SECONDS,
                     .has_cost = { !lacks_callees, TRUE }, .order = PER_CALL, .factor = 1,
                     .numerator = metric->timed, .denominator = self->calls, .is_per_call = TRUE });
}

void
cs_tau_columns_finish (CsTauColumns *self, const CsTauShape *shape)
{
  const gboolean is_flat = shape->has_calls && !shape->has_paths;

  for (guint i = 0; i < self->metrics->len; i++)
    {
      const Metric *metric = &g_array_index (self->metrics, Metric, i);

      cs_builder_get_column (self->builder, metric->timed)->lacks_callees = is_flat;
      cs_builder_get_column (self->builder, self->calls)->lacks_callees = is_flat;
      if (is_flat || shape->has_cut_paths)
        add_stored_inclusive (self, metric);
      if (metric->is_time)
        add_time_per_call (self, metric, is_flat || shape->has_cut_paths);
    }
}

const char *
cs_tau_columns_get_sampled (const CsTauColumns *self)
{
  return self->first_sampled;
}
