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
  guint32 *depths; /* of the tree's rows, where they are needed */

  GPtrArray *columns;
  const double **values; /* by input; NULL where no metric needs it */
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

/* The first level covers the whole tree, so its sums are not left to whoever first sorts it. */
void _cs_view_add_up_top_rows (CsView *self);

gboolean
_cs_view_begin_spread (CsView *self, const CsView *previous, CsProgress *progress, GError **error);

double _cs_view_get_figure (const CsView *self, CsRow row, const CsMetric *metric);

G_END_DECLS
