#pragma once

#include <glib-object.h>

#include "model/cs-thread-list.h"
#include "model/cs-totals.h"
#include "model/cs-unit.h"

G_BEGIN_DECLS

typedef enum
{
  CS_COST_INCLUSIVE,
  CS_COST_EXCLUSIVE,
} CsCost;

/* How a column combines the threads' values. Only a plain CS_STATISTIC_SUM can be added up. */
typedef enum
{
  CS_STATISTIC_SUM,
  CS_STATISTIC_MEAN,
  CS_STATISTIC_STDDEV,
  CS_STATISTIC_CFVAR,
  CS_STATISTIC_MIN,
  CS_STATISTIC_MAX,
  CS_STATISTIC_OTHER,
} CsStatistic;

typedef enum
{
  CS_VISIBILITY_SHOWN,
  CS_VISIBILITY_HIDDEN,   /* until the user asks for it */
  CS_VISIBILITY_INTERNAL, /* an operand of other columns, never offered */
} CsVisibility;

/* A figure of how a column is spread over threads. */
typedef enum
{
  CS_FIGURE_NONE,
  CS_FIGURE_MIN,
  CS_FIGURE_MEAN,
  CS_FIGURE_MAX,
  CS_FIGURE_STDDEV,
  CS_FIGURE_IMBALANCE,
  CS_FIGURE_LOST,
  CS_FIGURE_WORST,
  CS_FIGURE_ACTIVE,
  CS_N_FIGURES,
} CsFigure;

/* One column that a profile offers. It is immutable. */
#define CS_TYPE_METRIC (cs_metric_get_type ())
G_DECLARE_FINAL_TYPE (CsMetric, cs_metric, CS, METRIC, GObject)

typedef struct
{
  guint number;            /* as in a formula's $n */
  const char *name;        /* "CPUTIME (sec): Sum (I)" */
  const char *quantity;    /* "CPUTIME (sec)", shared by all its columns */
  const char *alias;       /* another title for the quantity, or NULL */
  const char *description; /* or NULL */
  CsCost cost;
  CsStatistic statistic;
  CsVisibility visibility;
  CsUnit unit;
  CsFormula *formula;
  gboolean is_additive; /* rows can be added up, and a share of the total makes sense */
  gboolean shows_share; /* show a share even though it cannot be added up */
  gboolean is_derived;  /* defined by a user, so its name says nothing about its quantity */
  gboolean is_signed;   /* a change, which is shown with its sign */
  gboolean is_stand_in; /* the profile lacks this cost, so the column repeats the other cost */
  double total;         /* for cs_metric_get_total() */
  CsTotals *deferred;   /* supplies the total instead, if that is costly to read; otherwise NULL */
  gboolean has_zero_inputs; /* all its inputs are zero throughout the run */

  const char *part_of; /* the quantity that contains this one, if the profile says so; or NULL */

  CsFigure figure;
  CsMetric *spread_of; /* with a figure, the column that it describes */

  /* For a sum whose spread always uses this grouping, whatever a query asks for. */
  gboolean has_grouping;
  CsGrouping grouping;
} CsMetricInfo;

CsMetric *cs_metric_new (const CsMetricInfo *info);

/* The description in the result is never NULL. */
const CsMetricInfo *cs_metric_get_info (const CsMetric *self);

gboolean cs_metric_has_share (const CsMetric *self);

/* The value at the root, over all threads. */
double cs_metric_get_total (const CsMetric *self);

/* Whether the root's value is not zero. A deferred total is assumed not to be. */
gboolean cs_metric_has_values (const CsMetric *self);

/* Whether no row has a value to show. Rows may have one, such as a ratio, where the root has
 * none. */
gboolean cs_metric_is_empty (const CsMetric *self);

/* Parses HPCToolkit's names: "Sum", "Mean" and so on. Any other is CS_STATISTIC_OTHER. */
CsStatistic cs_statistic_from_name (const char *name);
const char *cs_statistic_get_name (CsStatistic statistic);

/* " (I)" or " (E)". */
const char *cs_cost_get_suffix (CsCost cost);

G_END_DECLS
