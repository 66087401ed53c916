#pragma once

#include <adwaita.h>

#include "app/state/cs-job.h"

G_BEGIN_DECLS

/* A spinner that starts once any of its jobs has been busy for a while, so that quick jobs cause no
 * flicker. */
#define CS_TYPE_JOB_SPINNER (cs_job_spinner_get_type ())
G_DECLARE_FINAL_TYPE (CsJobSpinner, cs_job_spinner, CS, JOB_SPINNER, AdwBin)

/* @job must not be busy yet. */
void cs_job_spinner_add (CsJobSpinner *self, CsJob *job);

G_END_DECLS
