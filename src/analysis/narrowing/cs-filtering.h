#pragma once

#include "analysis/narrowing/cs-recursion-fold.h"
#include "analysis/narrowing/cs-thinning.h"
#include "rpc/cs-proxy.h"

G_BEGIN_DECLS

/* The effect of filters on a tree. They hide rows, and then fold recursion among the remaining
 * rows. It is immutable. */
typedef struct
{
  CsTree *tree;
  CsRow *new_rows;   /* by old row; CS_NO_ROW if hidden. Merged rows have the same new row. */
  CsRow *shown_rows; /* by old row; see cs_filtering_find_row() */
  CsRow *old_rows;   /* by new row; one of them, where several have merged */
  guint32 n_hidden;  /* how many fewer rows there are */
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
 * merged into, or the row that took its cost if it is hidden. That row's path is the filtered call
 * stack of @row, which is how the timeline applies filters. Takes constant time, and returns @row
 * if @self is NULL. */
CsRow cs_filtering_find_row (const CsFiltering *self, CsRow row);

/* @unfiltered with the filtered tree. Cost moves in the same way on every thread. */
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
