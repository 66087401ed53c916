#pragma once

#include "analysis/cs-derived-metric.h"

G_BEGIN_DECLS

/* How a display is stored. @word may be NULL. */
const char *cs_display_get_word (CsDisplay display);
gboolean cs_display_parse (const char *word, CsDisplay *display);

/* An empty array of CsDerivation, which owns the copies that are added to it. */
GPtrArray *cs_derivations_new (void);
void cs_derivations_add (GPtrArray *derivations, const CsDerivation *derivation);

/* What a derived metric was made from. The strings belong to @metric. */
CsDerivation cs_metric_get_derivation (const CsMetric *metric);

/* Below, @derived is a profile's array of derived CsMetric, each after those that it names. */

/* @metric, and then those of @derived that are worked out from it, directly or not. */
GPtrArray *
cs_list_dependents (const CsExperiment *experiment, const GPtrArray *derived, CsMetric *metric);

/* The metrics that take the places of cs_list_dependents() once @metric is redefined. It fails as
 * cs_derive_metric() does, and also if a dependent would lose an operand. */
GPtrArray *cs_redefine_metric (const CsExperiment *experiment,
                               const GPtrArray *derived,
                               CsMetric *metric,
                               const CsDerivation *derivation,
                               guint *error_offset,
                               GError **error);

G_END_DECLS
