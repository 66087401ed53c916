#pragma once

#include "formats/cs-format.h"

G_BEGIN_DECLS

/* The file that "perf record" writes. It holds addresses, so the user's perf must turn it into
 * text. */
extern const CsFormat cs_perf_data_format;

G_END_DECLS
