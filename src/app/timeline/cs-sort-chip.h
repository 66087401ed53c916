#pragma once

#include "app/state/cs-job.h"
#include "app/state/cs-timeline-state.h"
#include "app/widgets/cs-pane.h"

G_BEGIN_DECLS

/* Sorts the timeline's tracks by their time in some contexts, within the selected or else the
 * visible time. It shows the name of the order while there is one. */
#define CS_TYPE_SORT_CHIP (cs_sort_chip_get_type ())
G_DECLARE_FINAL_TYPE (CsSortChip, cs_sort_chip, CS, SORT_CHIP, CsPane)

void cs_sort_chip_sort_by_highlight (CsSortChip *self, const CsHighlight *highlight);

/* @label is the label of a frame in the state's cut. */
void cs_sort_chip_sort_by_label (CsSortChip *self, CsLabel label);

void cs_sort_chip_sort_by_group (CsSortChip *self);

CsJob *cs_sort_chip_get_job (const CsSortChip *self);

G_END_DECLS
