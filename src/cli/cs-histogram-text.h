#pragma once

#include "cli/cs-terminal.h"
#include "report/charts/cs-histogram.h"

G_BEGIN_DECLS

/* Draws the histogram in characters, with the key figures below it. */
gboolean cs_print_histogram (CsTerminal *terminal,
                             const CsThreadValues *values,
                             const CsHistogram *histogram,
                             const char *row_name,
                             GError **error);

G_END_DECLS
