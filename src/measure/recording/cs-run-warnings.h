#pragma once

#include "measure/recording/cs-recorded-process.h"
#include "measure/recording/cs-recorded-run.h"

G_BEGIN_DECLS

/* Adds to @warnings everything that makes the result doubtful. @processes is an array of
 * CsRecordedProcess with their roles. The run should have at least @n_ranks. */
void cs_run_add_warnings (const CsRecordedRun *run,
                          const GPtrArray *processes,
                          guint n_ranks,
                          GPtrArray *warnings);

G_END_DECLS
