#pragma once

#include "analysis/cs-spread.h"
#include "report/cs-stacked-bar.h"

G_BEGIN_DECLS

#define CS_NO_PART G_MAXUINT

/* An item of the sheet: a heading, or one quantity with both its costs. */
typedef struct
{
  char *label;          /* printable, and without the words that the item above it has */
  char *keywords;       /* NULL for a heading */
  CsMetric *metrics[2]; /* by CsCost; either may be NULL, and both are for a heading */
  double values[2];
  guint depth;       /* 0 unless it is a part of an item above it */
  gboolean is_blank; /* it has no value in this row */

  /* These are for the item's main metric. */
  double share;    /* of the root's value; NaN without one */
  double fraction; /* of the item that it is a part of, or a percentage's own value, or NaN */
  guint part;      /* its position in a CsMetricFamily, which decides its color; or CS_NO_PART */
} CsSheetItem;

/* All metrics of one row, in groups. Parts come below their whole, largest first, and metrics
 * without a value in the row come last. It is immutable. */
typedef struct
{
  CsView *view;
  CsRow row;
  GArray *items; /* of CsSheetItem */
  CsView *kept;  /* as for cs_view_read_row() */
} CsMetricSheet;

/* @families is an array of CsMetricFamily, and @formulas one of CsMetric. It reads columns unless
 * @previous (optional) has them, so call it in a worker thread. */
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

/* The positions of the items that have all words of @text in their title, name or description, and
 * of the items and headings that they lie under. The result is an array of guint. */
GArray *cs_metric_sheet_search (const CsMetricSheet *self, const char *text);

/* A CsSpread for each item's main metric, over the threads that the view's query names. Its count
 * is 0 if there are no values. It reads files, so call it in a worker thread. */
GArray *
cs_metric_sheet_read_spreads (const CsMetricSheet *self, CsProgress *progress, GError **error);

/* The item's main cost: inclusive, unless only the exclusive one is known. */
CsCost cs_sheet_item_get_main_cost (const CsSheetItem *self);

gboolean cs_sheet_item_matches (const CsSheetItem *self, const char *text);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsMetricSheet, cs_metric_sheet_unref)

G_END_DECLS
