#pragma once

#include "formats/cs-format.h"
#include "formats/cs-line-reader.h"
#include "formats/perf/cs-perf-lines.h"

G_BEGIN_DECLS

/* The text that "perf script" prints. */
extern const CsFormat cs_perf_script_format;

/* Reads such text as the profile at @path. */
CsExperiment *cs_perf_script_read (CsLineReader *lines,
                                   CsPerfLayout layout,
                                   const char *path,
                                   const char *format,
                                   GError **error);

G_END_DECLS
