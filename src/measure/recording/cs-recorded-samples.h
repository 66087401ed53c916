#pragma once

#include "measure/analysis/cs-measurements.h"

G_BEGIN_DECLS

/* The samples that our recorder has left in a folder. */
#define CS_TYPE_RECORDED_SAMPLES (cs_recorded_samples_get_type ())
G_DECLARE_FINAL_TYPE (CsRecordedSamples, cs_recorded_samples, CS, RECORDED_SAMPLES, GObject)

CsMeasurements *cs_recorded_samples_new (const CsAnalysisRequest *request, GError **error);

G_END_DECLS
