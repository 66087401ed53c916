#pragma once

#include "analysis/compare/cs-comparison.h"
#include "analysis/cs-view-walk.h"
#include "cli/cs-terminal.h"

G_BEGIN_DECLS

/* Prints the rows that @options selects, for people, with a column for each CsMetric. If
 * the view is of a @comparison (optional), new and vanished rows are marked. */
gboolean cs_print_tree (CsTerminal *terminal,
                        CsView *view,
                        const GPtrArray *metrics,
                        const CsWalkOptions *options,
                        const CsComparison *comparison,
                        GError **error);

G_END_DECLS
