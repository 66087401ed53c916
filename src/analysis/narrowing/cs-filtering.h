#pragma once

#include "analysis/narrowing/cs-recursion-fold.h"
#include "analysis/narrowing/cs-thinning.h"
#include "rpc/cs-proxy.h"

G_BEGIN_DECLS

/* What filters do to a tree: they hide rows, and then fold the recursion among those that are left.
 * It is immutable. */
typedef struct
{
  CsTree *tree;
  CsRow *new_rows;   /* by old row; CS_NO_ROW where it is hidden. Merged rows share theirs. */
  CsRow *shown_rows; /* by old row; see cs_filtering_find_row() */
  CsRow *old_rows;   /* by new row; one of them, where several have merged */
  guint32 n_hidden;  /* how many rows fewer there are */
  GArray *n_matches; /* of guint, for each filter; for recursion, the frames that it folds */

  GPtrArray *filters;
  gboolean is_frames_only;
  CsThinning *thinning;
  CsRecursionFold *fold; /* NULL if nothing is folded */
} CsFiltering;

/* With @is_frames_only, loops and lines are hidden too. */
CsFiltering *cs_filtering_new (CsExperiment *experiment,
                               const GPtrArray *filters,
                               gboolean is_frames_only,
                               CsProgress *progress,
                               GError **error);
CsFiltering *cs_filtering_ref (CsFiltering *self);
void cs_filtering_unref (CsFiltering *self);

/* The row of the filtered tree that shows the cost of an unfiltered @row: itself, the row that it
 * has merged into, or the one that has taken its cost if it is hidden. Its path is the filtered
 * call stack of @row, so the timeline applies the page's filters with this. It takes constant time,
 * and gives @row if @self is NULL. */
CsRow cs_filtering_find_row (const CsFiltering *self, CsRow row);

/* @unfiltered with the filtered tree, in which cost has moved alike on every thread. */
CsExperiment *cs_filtering_apply (CsFiltering *self, CsExperiment *unfiltered);

#define CS_FILTERING_TYPE "(a" CS_FILTER_DESCRIPTION_TYPE "b)"

GVariant *cs_filtering_describe (const CsFiltering *self);
CsFiltering *cs_filtering_new_from_description (CsExperiment *experiment,
                                                GVariant *description,
                                                CsProgress *progress,
                                                GError **error);

extern const CsRemoteStep cs_filtering_step;

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsFiltering, cs_filtering_unref)

G_END_DECLS
