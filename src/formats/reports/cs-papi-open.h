#pragma once

#include "model/cs-experiment.h"

G_BEGIN_DECLS

/* Whether a file in a folder is named as PAPI's high-level interface names its output. */
gboolean cs_papi_is_output_name (const char *name);

/* Whether @text is a job's log into which PAPI has printed its output. */
gboolean cs_papi_is_log (const char *text);

/* Whether @text has PAPI's output somewhere, well-formed or not. */
gboolean cs_papi_is_in_text (const char *text);

/* Opens one such file or log, under any name, or all such files in a folder. */
CsExperiment *cs_papi_open (const char *path, CsProgress *progress, GError **error);

G_END_DECLS
