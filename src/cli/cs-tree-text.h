#pragma once

#include "analysis/cs-view-walk.h"
#include "cli/cs-terminal.h"

G_BEGIN_DECLS

/* Prints the rows that @options selects, for people, with a column for each CsMetric. */
gboolean cs_print_tree (CsTerminal *terminal,
                        CsView *view,
                        const GPtrArray *metrics,
                        const CsWalkOptions *options,
                        GError **error);

G_END_DECLS
