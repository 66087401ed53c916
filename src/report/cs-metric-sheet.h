#pragma once

#include "analysis/cs-spread.h"
#include "report/cs-stacked-bar.h"

G_BEGIN_DECLS

#define CS_NO_PART G_MAXUINT

/* A heading, or one quantity with both its costs. */
typedef struct
{
  char *label;          /* printable, and without what the item above it says */
  char *keywords;       /* NULL for a heading */
  CsMetric *metrics[2]; /* by CsCost; either may be NULL, and both are for a heading */
  double values[2];
  guint depth;       /* 0 unless it is a part of an item above it */
  gboolean is_blank; /* it has nothing in this row */

  /* These are of its main metric. */
  double share;    /* of the root's; NaN without one */
  double fraction; /* of the item that it is a part of, or else a percentage's own; or NaN */
  guint part;      /* its position in a CsMetricFamily, which decides its color; or CS_NO_PART */
} CsSheetItem;

/* Every metric of one row: in groups, with parts below their whole and the largest of them first.
 * Those with nothing in the row come last. It is immutable. */
typedef struct
{
  CsView *view;
  CsRow row;
  GArray *items; /* of CsSheetItem */
  CsView *kept;  /* as for cs_view_read_row() */
} CsMetricSheet;

/* These are arrays of CsMetricFamily and of CsMetric. @previous (optional) may spare the reading of
 * columns, for which it belongs in a worker thread. */
CsMetricSheet *cs_metric_sheet_new (CsView *view,
                                    CsRow row,
                                    const GPtrArray *families,
                                    const GPtrArray *formulas,
                                    const CsMetricSheet *previous,
                                    CsProgress *progress,
                                    GError **error);
CsMetricSheet *cs_metric_sheet_ref (CsMetricSheet *self);
void cs_metric_sheet_unref (CsMetricSheet *self);

const CsSheetItem *cs_metric_sheet_get_item (const CsMetricSheet *self, guint position);

/* The positions, as an array of guint, of the items that have all the words of @text in their
 * title, name or description, with the items and headings that they lie under. */
GArray *cs_metric_sheet_search (const CsMetricSheet *self, const char *text);

/* A CsSpread of each item's main metric, over the threads that the view's query names. Its count is
 * 0 where there are no values. It reads files, so it belongs in a worker thread. */
GArray *
cs_metric_sheet_read_spreads (const CsMetricSheet *self, CsProgress *progress, GError **error);

/* Inclusive, unless only the other is known. */
CsCost cs_sheet_item_get_main_cost (const CsSheetItem *self);

gboolean cs_sheet_item_matches (const CsSheetItem *self, const char *text);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsMetricSheet, cs_metric_sheet_unref)

G_END_DECLS
