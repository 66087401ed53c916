#pragma once

#include "formats/cs-format.h"

G_BEGIN_DECLS

/* A report of Intel VTune, or a job's log with one or with PAPI's output near its start. */
extern const CsFormat cs_report_format;

/* The same in any text, which is searched to its end. So this comes last among the formats. */
extern const CsFormat cs_log_format;

/* Whether the file has a VTune report or PAPI's output, well-formed or not. */
gboolean cs_file_holds_report (const CsOpenRequest *request);

G_END_DECLS
