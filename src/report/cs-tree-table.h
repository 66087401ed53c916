#pragma once

#include "analysis/cs-view-walk.h"
#include "report/cs-table-writer.h"

G_BEGIN_DECLS

/* Adds a row's value. For the figure "worst", that is a thread's label. */
void cs_table_writer_add_cell (CsTableWriter *writer,
                               const CsView *view,
                               CsRow row,
                               const CsMetric *metric);

/* Writes the rows that @options selects in a machine format, with a column for each CsMetric.
 * Figures of spread need cs_view_prepare_walk() first. */
gboolean cs_write_tree_table (const CsTableSink *sink,
                              CsView *view,
                              const GPtrArray *metrics,
                              const CsWalkOptions *options,
                              GError **error);

/* The same with @names (optional) in place of the metrics' own. */
gboolean cs_write_named_tree_table (const CsTableSink *sink,
                                    CsView *view,
                                    const GPtrArray *metrics,
                                    const char *const *names,
                                    const CsWalkOptions *options,
                                    GError **error);

/* The same without the columns of the call site, which may differ between two runs. */
gboolean cs_write_compared_tree_table (const CsTableSink *sink,
                                       CsView *view,
                                       const GPtrArray *metrics,
                                       const CsWalkOptions *options,
                                       GError **error);

G_END_DECLS
