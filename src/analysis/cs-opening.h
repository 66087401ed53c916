#pragma once

#include "analysis/cs-view.h"

G_BEGIN_DECLS

/* What to show when a profile opens: a view with its hot path, and a row to select. */
typedef struct
{
  CsView *view;     /* its metrics are the first columns */
  CsMetric *metric; /* the column to sort by; NULL if the profile has none */
  GArray *hot_path; /* of CsRow, from the root */
  CsRow row;        /* the row of the hot path to select */
} CsOpening;

CsOpening *cs_opening_new (CsExperiment *experiment, CsProgress *progress, GError **error);
void cs_opening_free (CsOpening *self);

/* The row to select on a hot path of @metric, in a top-down @view. */
CsRow cs_choose_opening_row (const CsView *view, const CsMetric *metric, const GArray *hot_path);

/* The row to select on the hot path of a comparison or series: the deepest function in the
 * program's own code, or else the deepest of any kind. */
CsRow cs_choose_deepest_own_row (const CsExperiment *experiment, const GArray *path);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsOpening, cs_opening_free)

G_END_DECLS
