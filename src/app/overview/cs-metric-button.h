#pragma once

#include <adwaita.h>

#include "report/findings/cs-finding-words.h"

G_BEGIN_DECLS

/* A button that chooses the metric to examine, and emits "chosen". It is hidden if there is no
 * choice. */
#define CS_TYPE_METRIC_BUTTON (cs_metric_button_get_type ())
G_DECLARE_FINAL_TYPE (CsMetricButton, cs_metric_button, CS, METRIC_BUTTON, AdwBin)

/* Offers the metrics of @experiment, and keeps the choice if it is among them. @titler must outlive
 * the button. */
void cs_metric_button_offer (CsMetricButton *self,
                             const CsExperiment *experiment,
                             const CsTitler *titler);

/* The chosen metric, or NULL for the profile's default. */
CsMetric *cs_metric_button_get_chosen (const CsMetricButton *self);

G_END_DECLS
