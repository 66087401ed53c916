#pragma once

#include "formats/cs-format.h"

G_BEGIN_DECLS

/* The output of PAPI's high-level interface. */
extern const CsFormat cs_papi_format;

/* Whether @text is a job's log into which PAPI has printed its output. */
gboolean cs_papi_is_log (const char *text);

/* Whether @text has PAPI's output somewhere, well-formed or not. */
gboolean cs_papi_is_in_text (const char *text);

G_END_DECLS
