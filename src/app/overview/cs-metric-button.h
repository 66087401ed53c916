#pragma once

#include <adwaita.h>

#include "report/findings/cs-finding-words.h"

G_BEGIN_DECLS

/* Chooses the metric to examine, and emits "chosen". It hides if there is no choice. */
#define CS_TYPE_METRIC_BUTTON (cs_metric_button_get_type ())
G_DECLARE_FINAL_TYPE (CsMetricButton, cs_metric_button, CS, METRIC_BUTTON, AdwBin)

/* The choice stays if @experiment has that metric. @titler must outlive the button. */
void cs_metric_button_offer (CsMetricButton *self,
                             const CsExperiment *experiment,
                             const CsTitler *titler);

/* NULL for the profile's usual one. */
CsMetric *cs_metric_button_get_chosen (const CsMetricButton *self);

G_END_DECLS
