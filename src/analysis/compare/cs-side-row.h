#pragma once

#include "analysis/compare/cs-comparison.h"

G_BEGIN_DECLS

/* A row of a comparison, as it appears when one of the runs is opened alone. */
typedef struct
{
  CsView *view;
  CsRow row; /* CS_NO_ROW if the run lacks it */
} CsSideRow;

/* A request for a worker thread, whose result is a CsSideRow. @view is a view of the comparison,
 * and @previous (optional) is that side's view from an earlier result. */
gpointer cs_side_request_new (CsComparison *comparison,
                              CsView *view,
                              CsRow row,
                              CsSide side,
                              CsView *previous);
void cs_side_request_free (gpointer data);
gpointer cs_side_request_run (gconstpointer data, CsProgress *progress, GError **error);

void cs_side_row_free (CsSideRow *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsSideRow, cs_side_row_free)

G_END_DECLS
