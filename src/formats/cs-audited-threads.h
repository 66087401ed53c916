#pragma once

#include "model/cs-experiment.h"

G_BEGIN_DECLS

/* Up to this many rows, a source that is quick by row checks its values against the summary itself.
 * That avoids loading a whole column. */
#define CS_AUDIT_FEW_ROWS 64

/* Gives @experiment the values of @source. It warns whenever values that are read do not add up to
 * their thread's total or to the summary. @row_files and @thread_files name, for people, the files
 * that rows and whole threads are read from. */
void cs_add_audited_threads (CsExperiment *experiment,
                             CsThreadSource *source,
                             const char *row_files,
                             const char *thread_files);

/* Adds the warning that per-thread values from @files do not add up to the summary. */
void cs_warn_of_thread_sum (CsWarnings *warnings, const char *files);

G_END_DECLS
