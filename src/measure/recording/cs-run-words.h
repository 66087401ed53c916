#pragma once

#include "measure/recording/cs-recorded-process.h"
#include "measure/recording/cs-recorded-run.h"

G_BEGIN_DECLS

/* The start of the description: what was recorded, where and when. */
char *cs_run_dup_heading (const CsRecordedRun *run);

/* The description for the database, in Markdown. @processes is of CsRecordedProcess. */
char *cs_run_dup_description (const CsRecordedRun *run,
                              const GPtrArray *processes,
                              const GPtrArray *warnings);

G_END_DECLS
