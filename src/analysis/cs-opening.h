#pragma once

#include "analysis/cs-view.h"

G_BEGIN_DECLS

/* What to show first, so that a profile opens on its answer. */
typedef struct
{
  CsView *view;     /* whose metrics are the first columns */
  CsMetric *metric; /* the one of them to sort by; NULL if the profile has none */
  GArray *hot_path; /* of CsRow, from the root */
  CsRow row;        /* the row of the hot path to select */
} CsOpening;

CsOpening *cs_opening_new (CsExperiment *experiment, CsProgress *progress, GError **error);
void cs_opening_free (CsOpening *self);

/* The row to select on a hot path of @metric, in a top-down @view. */
CsRow cs_choose_opening_row (const CsView *view, const CsMetric *metric, const GArray *hot_path);

/* The same on a path of change: its deepest routine of the user's own code, or failing that of any.
 */
CsRow cs_choose_deepest_own_row (const CsExperiment *experiment, const GArray *path);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsOpening, cs_opening_free)

G_END_DECLS
