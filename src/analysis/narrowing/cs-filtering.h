#pragma once

#include "analysis/narrowing/cs-filter.h"
#include "model/cs-experiment.h"

G_BEGIN_DECLS

/* A value of the old tree that joins a remaining row's exclusive cost, or is taken from it. */
typedef struct
{
  CsRow from; /* in the old tree */
  CsCost cost;
  CsRow to; /* in the new tree, or CS_NO_ROW */
  gboolean is_subtracted;
} CsTransfer;

/* What filters do to a tree. It is immutable. */
typedef struct
{
  CsExperiment *original;
  CsTree *tree;
  CsRow *new_rows; /* by old row; CS_NO_ROW where it is hidden */
  CsRow *old_rows;

  /* By new row: all its cost is now its own, so it takes its inclusive value and no transfers. */
  guint8 *is_collapsed;

  GArray *transfers; /* of CsTransfer, in order of @from */
  GArray *released;  /* of CsTransfer: the cost of hidden frames, once each and without @to */
  guint32 n_hidden;
  GArray *n_matches; /* of guint, for each filter */
} CsFiltering;

/* With @is_frames_only, loops and lines are hidden too. */
CsFiltering *cs_filtering_new (CsExperiment *experiment,
                               const GPtrArray *filters,
                               gboolean is_frames_only,
                               CsProgress *progress,
                               GError **error);
CsFiltering *cs_filtering_ref (CsFiltering *self);
void cs_filtering_unref (CsFiltering *self);

/* Adds to an array of CsInput the inclusive inputs that its exclusive ones need. Gives, for each
 * input that it had, the position of that partner, or -1. */
int *cs_filtering_add_partners (const CsFiltering *self, GArray *inputs);

/* How much of @metric went from hidden frames to other rows, by the values of @unfiltered. */
gboolean cs_filtering_measure (const CsFiltering *self,
                               CsExperiment *unfiltered,
                               const CsMetric *metric,
                               double *moved,
                               CsProgress *progress,
                               GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsFiltering, cs_filtering_unref)

G_END_DECLS
