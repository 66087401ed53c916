#pragma once

#include <gio/gio.h>

#include "measure/recording/cs-record-plan.h"

G_BEGIN_DECLS

typedef enum
{
  CS_RECORD_RUNNING,
  CS_RECORD_STOPPING,
  CS_RECORD_ANALYZING, /* only if the recorder did not get to do that itself */

  /* The job has ended, with this result: */
  CS_RECORD_NOTHING,
  CS_RECORD_SAMPLES,
  CS_RECORD_DATABASE,
} CsRecordStage;

/* A job in which callscope-cli carries out a plan. It emits "output" with GBytes, and "changed" for
 * each new stage. Freeing it kills all its processes. */
#define CS_TYPE_RECORD_JOB (cs_record_job_get_type ())
G_DECLARE_FINAL_TYPE (CsRecordJob, cs_record_job, CS, RECORD_JOB, GObject)

CsRecordJob *cs_record_job_new (const CsRecordPlan *plan, GError **error);

/* The first call interrupts the program, and later ones kill what is running. */
void cs_record_job_stop (CsRecordJob *self);

CsRecordStage cs_record_job_get_stage (const CsRecordJob *self);
const char *cs_record_job_get_folder (const CsRecordJob *self);

/* How the program failed, as a sentence. NULL if it did not, or if it was stopped. */
char *cs_record_job_dup_failure (const CsRecordJob *self);

G_END_DECLS
