#pragma once

#include "analysis/cs-view.h"

G_BEGIN_DECLS

/* A row, and its part of an ancestor's cost. */
typedef struct
{
  CsRow row;
  double value;
} CsFlamePart;

/* Whether rows are modules, files and procedures rather than call paths. */
gboolean cs_flame_is_flat (const CsView *view);

/* The form of @metric in which the children of a row add up to no more than the row: the inclusive
 * sum top-down, and otherwise the exclusive one. Fails with CS_ERROR_USAGE if there is none. */
CsMetric *cs_flame_find_metric (const CsView *view, CsMetric *metric, GError **error);

/* An array of CsFlamePart: the children of @row that have cost in @metric, in stored order. With
 * @is_frames_only, loops, lines and inlined regions are replaced by the calls in them. */
GArray *cs_flame_list_parts (const CsView *view,
                             CsRow row,
                             const CsMetric *metric,
                             gboolean is_frames_only);

/* Whether such a list leaves out rows of this kind. */
static inline gboolean
cs_kind_is_inside_frame (CsKind kind)
{
  return cs_kind_is_statement (kind) || kind == CS_KIND_INLINED_REGION;
}

G_END_DECLS
