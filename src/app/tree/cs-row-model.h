#pragma once

#include <gtk/gtk.h>

#include "analysis/compare/cs-comparison.h"
#include "analysis/cs-view-order.h"
#include "analysis/views/cs-fold.h"
#include "app/tree/cs-row-item.h"

G_BEGIN_DECLS

/* A GListModel of CsRowItem: the rows of a view whose ancestors are all expanded, from the top of
 * the table to its bottom. "marks-changed" says that rows became or ceased to be expanded or hot,
 * "values-changed" that they have other values, and "rows-replaced" that the rows known so far mean
 * nothing any more. */
#define CS_TYPE_ROW_MODEL (cs_row_model_get_type ())
G_DECLARE_FINAL_TYPE (CsRowModel, cs_row_model, CS, ROW_MODEL, GObject)

/* The list also has an item for the folded children of a row. Its number is the row's with this
 * bit, and means nothing to a view. */
#define CS_FOLD_BIT ((CsRow) 1 << 31)

static inline gboolean
cs_row_is_fold (CsRow row)
{
  return row != CS_NO_ROW && (row & CS_FOLD_BIT);
}

/* It starts with the root alone. */
CsRowModel *cs_row_model_new (CsView *view, const CsOrder *order);

CsView *cs_row_model_get_view (const CsRowModel *self);

/* The view that the marks for @view were made in, or NULL if none of its kind has been shown. */
CsView *cs_row_model_get_forerunner (const CsRowModel *self, const CsView *view);

/* Lists @top and the rows below it; a new list is opened down to @selected. Each kind of view keeps
 * its marks while its rows stay. */
void
cs_row_model_show (CsRowModel *self, CsView *view, CsRow top, CsRow selected, const CsOrder *order);

void cs_row_model_sort (CsRowModel *self, const CsOrder *order);

CsRow cs_row_model_get_row (const CsRowModel *self, guint position);
guint cs_row_model_get_depth (const CsRowModel *self, guint position);

/* GTK_INVALID_LIST_POSITION if an ancestor of @row is collapsed. */
guint cs_row_model_find (const CsRowModel *self, CsRow row);

gboolean cs_row_model_is_expanded (const CsRowModel *self, CsRow row);

/* Expands the ancestors of @row as well, and @row only if it has children. */
void cs_row_model_expand (CsRowModel *self, CsRow row);

/* The rows below remember whether they were expanded. */
void cs_row_model_collapse (CsRowModel *self, CsRow row);

/* For the number of a fold that is listed. */
const CsFold *cs_row_model_get_fold (const CsRowModel *self, CsRow fold);

/* Lists its rows in its place. */
void cs_row_model_unfold (CsRowModel *self, CsRow fold);

/* Of a row or a fold. */
double cs_row_model_get_value (const CsRowModel *self, CsRow row, const CsMetric *metric);

/* Marks an array of CsRow in place of the path before. */
void cs_row_model_set_hot_path (CsRowModel *self, const GArray *path);

/* Unmarks the path, and collapses it but for the rows above @spared and the top. */
void cs_row_model_close_hot_path (CsRowModel *self, CsRow spared);

gboolean cs_row_model_is_hot (const CsRowModel *self, CsRow row);

/* The largest size that @metric has in a listed row. */
double cs_row_model_get_extent (CsRowModel *self, const CsMetric *metric);

/* Call before any row is expanded. With a @comparison (optional), rows below 1% in both runs are
 * folded into one unless they are asked for. */
void cs_row_model_set_comparison (CsRowModel *self, CsComparison *comparison);
CsComparison *cs_row_model_get_comparison (const CsRowModel *self);
void cs_row_model_show_small_rows (CsRowModel *self, gboolean shows_small_rows);

/* Saves @row and its ancestors from being folded away, in place of the row before. */
void cs_row_model_keep (CsRowModel *self, CsRow row);

G_END_DECLS
