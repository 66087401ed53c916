#pragma once

#include "analysis/narrowing/cs-thread-selection.h"
#include "model/cs-experiment.h"

G_BEGIN_DECLS

typedef enum
{
  CS_SIDE_REF,
  CS_SIDE_DEV,
  CS_N_SIDES,
} CsSide;

typedef enum
{
  CS_SCALING_NONE,
  CS_SCALING_STRONG, /* the same problem on more ranks or threads */
  CS_SCALING_WEAK,   /* a problem that grows with them */
} CsScaling;

/* The two runs to compare, and how to compare them. It owns nothing. */
typedef struct
{
  CsExperiment *experiments[CS_N_SIDES]; /* with any choice of threads and filters applied */
  CsMetric *metrics[CS_N_SIDES];         /* either cost of a sum */
  const char *labels[CS_N_SIDES];        /* NULL for "Ref" and "Dev" */
  CsCost cost;                           /* the cost whose columns have no suffix in their names */
  CsScaling scaling;
  CsFigure figure; /* a figure of spread over ranks to compare instead of sums, or CS_FIGURE_NONE */
  guint divisors[CS_N_SIDES]; /* to compare means: the numbers of ranks or threads; otherwise 0 */
  gboolean is_by_thread;
  guint units[CS_N_SIDES]; /* for weak scaling */

  /* Each run's choice of threads, for showing the run by itself; or NULL. */
  CsThreadSelection *selections[CS_N_SIDES];
} CsPairing;

/* Fills in each metric that is NULL, with the counterpart of the other or else the first that both
 * runs measured. Fails with CS_ERROR_USAGE if there is none, or if the units cannot be
 * converted. */
gboolean cs_pairing_choose_metrics (CsPairing *self, GError **error);

/* Sets the units to the numbers of ranks, or of threads if both runs have equally many ranks; 0
 * where unknown. Returns whether they are ranks. */
gboolean cs_pairing_count_units (CsPairing *self);

/* The factor that converts the values of @side to the reference's unit; 0 if there is none. */
double cs_pairing_get_factor (const CsPairing *self, CsSide side);

/* The factor for a sum over threads, which may also turn it into a mean. */
double cs_pairing_get_sum_factor (const CsPairing *self, CsSide side);

/* Sets the divisors to the numbers of ranks, or of threads if @by_thread. */
gboolean
cs_pairing_take_means (CsPairing *self, gboolean by_thread, CsProgress *progress, GError **error);

/* The sum that is compared on @side, with the given @cost, or NULL. */
CsMetric *cs_pairing_get_sum (const CsPairing *self, CsSide side, CsCost cost);

/* Warns in @experiment of whatever makes the runs' figures or functions hard to compare. */
void cs_pairing_warn (const CsPairing *self, CsExperiment *experiment);

/* Whether one run states no unit, and is assumed to have the other's. */
gboolean cs_pairing_assumes_unit (const CsPairing *self);

/* The grouping for a side's spread: by rank, unless it has no ranks or neither side has several. */
CsGrouping cs_pairing_choose_grouping (const CsPairing *self, CsSide side);

G_END_DECLS
