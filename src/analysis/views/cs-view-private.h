#pragma once

#include "analysis/cs-view.h"
#include "analysis/narrowing/cs-filtering.h"
#include "analysis/views/cs-merged-rows.h"

G_BEGIN_DECLS

/* What a view works out as it is asked. */
typedef struct
{
  GMutex lock;
  GPtrArray *sums; /* by input: an array of doubles by merged row, infinite where not yet known */
  GHashTable *spreads; /* from a CsMetric to its CsSpreadTable */
} CsViewMemo;

struct _CsView
{
  GObject parent_instance;

  CsQuery *query;
  CsExperiment *selected;
  CsFiltering *filtering; /* NULL without filters */
  CsExperiment *experiment;
  const CsTree *tree;
  CsMergedRows *merged; /* NULL where the rows are those of the tree */
  GArray *top_rows;
  CsRow other_row;    /* the number of <other>; CS_NO_ROW in a view that never has it */
  gboolean has_other; /* whether it has any cost, and so is among the top rows */
  guint32 *depths;    /* of the tree's rows, where they are needed */

  GPtrArray *columns;
  const double **values; /* by input; NULL where no metric needs it */
  double *other_values;  /* by input */
  CsViewMemo *memo;
};

/* These are for a view whose query and previous view are at hand. */
gboolean _cs_view_narrow (CsView *self,
                          CsExperiment *original,
                          const CsView *previous,
                          CsProgress *progress,
                          GError **error);
gboolean _cs_view_arrange (CsView *self, const CsView *previous, GError **error);
gboolean _cs_view_load_values (CsView *self, CsProgress *progress, GError **error);

/* The rows of the first level before flattening, without <other>. */
GArray *_cs_view_list_first_level (const CsView *self);

/* The first level covers the whole tree, so its sums are not left to whoever first sorts it. What
 * they leave of the total is the cost of <other>. */
void _cs_view_add_up_top_rows (CsView *self);

/* These take an array of CsRow whose numbers are to be used again. */
void _cs_view_forget_sums (CsView *self, const GArray *rows);
void _cs_view_forget_spreads (CsView *self, const GArray *rows);

gboolean
_cs_view_begin_spread (CsView *self, const CsView *previous, CsProgress *progress, GError **error);

double _cs_view_get_figure (const CsView *self, CsRow row, const CsMetric *metric);

G_END_DECLS
