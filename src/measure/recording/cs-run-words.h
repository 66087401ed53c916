#pragma once

#include "measure/recording/cs-raw-thread.h"
#include "measure/recording/cs-recorded-run.h"

G_BEGIN_DECLS

/* Adds to @warnings what the @headers of the processes say went wrong. */
void cs_run_warn_of_losses (const GArray *headers, GPtrArray *warnings);

void
cs_run_warn_of_unsampled (const CsRecordedRun *run, const CsRawTally *tally, GPtrArray *warnings);

/* @tally is of all the run's processes. */
void
cs_run_warn_of_escapes (const CsRecordedRun *run, const CsRawTally *tally, GPtrArray *warnings);

/* The description for the database, in Markdown. */
char *
cs_run_dup_description (const CsRecordedRun *run, guint n_left_out, const GPtrArray *warnings);

G_END_DECLS
