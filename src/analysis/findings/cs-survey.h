#pragma once

#include "analysis/findings/cs-findings.h"

G_BEGIN_DECLS

/* The facts about a top-down tree that all rules need, for one inclusive metric. */
typedef struct
{
  const CsView *view;
  const CsTree *tree;
  CsMetric *metric;
  double total;

  double *costs;    /* by row, with 0 for undefined */
  guint8 *waiting;  /* by row, as from cs_classify_waiting_rows() */
  gboolean *is_own; /* by procedure */
  guint8 *openmp;   /* by procedure, its CsOpenmpPart */

  CsProcedureId *functions; /* by procedure, the real function of an inlined copy, or itself */
  CsProcedureId unsampled;  /* the placeholder that only recordings have, or G_MAXUINT32 */
} CsSurvey;

CsSurvey *cs_survey_new (const CsView *view, CsMetric *metric);
void cs_survey_free (CsSurvey *self);

/* The procedure of @row, with a function and its inlined copies as one. */
static inline CsProcedureId
cs_survey_get_function (const CsSurvey *self, CsRow row)
{
  return self->functions[self->tree->procedure[row]];
}

const char *cs_survey_get_name (const CsSurvey *self, CsRow row);

/* Whether @row holds the stacks that could not be unwound to their start. */
gboolean cs_survey_is_partial_unwind (const CsSurvey *self, CsRow row);

/* Whether @row is a frame of the program's own code, and not part of a wait. */
gboolean cs_survey_is_own_frame (const CsSurvey *self, CsRow row);

/* The row for the same context in the unfiltered tree. */
CsRow cs_survey_find_unfiltered (const CsSurvey *self, CsRow row);

/* A finding about @row, with its share of the total. */
CsFinding cs_survey_describe (const CsSurvey *self, CsFindingKind kind, CsRow row, double value);

/* The summed cost of several contexts. Initialize it to zeros. */
typedef struct
{
  double value;
  double largest;
  CsRow context; /* the one with the largest cost */
} CsSubtotal;

void cs_subtotal_add (CsSubtotal *self, CsRow context, double value);

/* Whether @value, at @place of a ranking (from 0), is worth reporting. */
gboolean cs_survey_is_notable (const CsSurvey *self, guint place, double value);

/* Adds a finding for each of the few largest @subtotals that are worth reporting. */
void cs_survey_rank (const CsSurvey *self,
                     CsFindingKind kind,
                     const CsSubtotal *subtotals,
                     guint n_subtotals,
                     GArray *findings);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsSurvey, cs_survey_free)

G_END_DECLS
