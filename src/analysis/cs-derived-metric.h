#pragma once

#include "model/cs-experiment.h"

G_BEGIN_DECLS

/* How the value of a formula is shown. */
typedef enum
{
  CS_DISPLAY_NUMBER,
  CS_DISPLAY_SHARE,   /* a number, with its share of the root's */
  CS_DISPLAY_PERCENT, /* a number that is already a percentage */
  CS_DISPLAY_SECONDS,
  CS_DISPLAY_BYTES,
} CsDisplay;

/* A column that a user defines. It is computed in each row from that row's sums. */
typedef struct
{
  const char *name;
  const char *formula;
  CsDisplay display;
} CsDerivation;

/* Every CsMetric that a formula may name: the profile's, then @derived (optional). */
GPtrArray *cs_list_operands (const CsExperiment *experiment, const GPtrArray *derived);

/* Makes the metric for @derivation, with the formula's text as its description. The formula may
 * name the experiment's columns and the CsMetric in @earlier (optional). A mistake is a
 * CS_ERROR_USAGE. @error_offset (optional) then gets its place in the formula, in characters, or
 * G_MAXUINT if the mistake is in the name. */
CsMetric *cs_derive_metric (const CsExperiment *experiment,
                            const GPtrArray *earlier,
                            const CsDerivation *derivation,
                            guint *error_offset,
                            GError **error);

/* A copy of a derived metric that other formulas know as $@number. */
CsMetric *cs_metric_new_renumbered (const CsMetric *metric, guint number);

G_END_DECLS
