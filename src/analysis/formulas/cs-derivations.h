#pragma once

#include "analysis/cs-derived-metric.h"

G_BEGIN_DECLS

/* The word that stores a CsDisplay, and back. @word may be NULL. */
const char *cs_display_get_word (CsDisplay display);
gboolean cs_display_parse (const char *word, CsDisplay *display);

/* An empty array of CsDerivation, which owns the copies that are added to it. */
GPtrArray *cs_derivations_new (void);
void cs_derivations_add (GPtrArray *derivations, const CsDerivation *derivation);

/* The derivation that @metric was made from. The strings belong to @metric. */
CsDerivation cs_metric_get_derivation (const CsMetric *metric);

/* Below, @derived is a profile's array of derived CsMetric, each after those that it names. */

/* @metric, followed by the metrics in @derived that depend on it, directly or not. */
GPtrArray *
cs_list_dependents (const CsExperiment *experiment, const GPtrArray *derived, CsMetric *metric);

/* The metrics that replace those from cs_list_dependents() when @metric is redefined. It fails as
 * cs_derive_metric() does, and also if a dependent would lose an operand. */
GPtrArray *cs_redefine_metric (const CsExperiment *experiment,
                               const GPtrArray *derived,
                               CsMetric *metric,
                               const CsDerivation *derivation,
                               guint *error_offset,
                               GError **error);

G_END_DECLS
