#pragma once

#include "analysis/narrowing/cs-filter.h"
#include "model/cs-experiment.h"

G_BEGIN_DECLS

/* A value of the old tree that is added to a remaining row's exclusive cost, or subtracted from
 * it. */
typedef struct
{
  CsRow from; /* in the old tree */
  CsCost cost;
  CsRow to; /* in the new tree, or CS_NO_ROW */
  gboolean is_subtracted;
} CsTransfer;

/* The effect of hiding rows, called thinning the tree. It is immutable. */
typedef struct
{
  CsExperiment *original;
  CsTree *tree;
  CsRow *new_rows; /* by old row; CS_NO_ROW where it is hidden */
  CsRow *old_rows;

  /* By new row: all its cost is now its own, so it gets its inclusive value and no transfers. */
  guint8 *is_collapsed;

  GArray *transfers; /* of CsTransfer, in order of @from */
  GArray *released;  /* of CsTransfer: the cost of hidden frames, once each and without @to */
} CsThinning;

/* @hidings has a CsHiding for each row. */
CsThinning *cs_thinning_new (CsExperiment *experiment,
                             const guint8 *hidings,
                             CsProgress *progress,
                             GError **error);
CsThinning *cs_thinning_ref (CsThinning *self);
void cs_thinning_unref (CsThinning *self);

/* Extends an array of CsInput by the inclusive inputs that its exclusive inputs need. Returns, for
 * each original input, the position of that partner, or -1. */
int *cs_thinning_add_partners (const CsThinning *self, GArray *inputs);

/* How much of @metric moved from hidden frames to other rows, in the values of @whole. */
gboolean cs_thinning_measure (const CsThinning *self,
                              CsExperiment *whole,
                              const CsMetric *metric,
                              double *moved,
                              CsProgress *progress,
                              GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsThinning, cs_thinning_unref)

G_END_DECLS
