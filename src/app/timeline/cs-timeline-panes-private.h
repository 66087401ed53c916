#pragma once

#include <adwaita.h>

#include "app/source/cs-source-pane.h"
#include "app/timeline/cs-sort-chip.h"
#include "app/timeline/cs-stack-pane.h"
#include "app/timeline/cs-time-strip.h"
#include "app/timeline/cs-timeline-panes.h"
#include "app/timeline/cs-timeline-search.h"
#include "app/timeline/cs-timeline-toolbar.h"
#include "app/timeline/cs-timeline-view.h"

G_BEGIN_DECLS

struct _CsTimelinePanes
{
  CsPane parent_instance;

  GtkPaned *paned;
  GtkPaned *middle;
  GtkPaned *side;
  CsTimelineSearch *search;
  CsSortChip *sort_chip;
  CsTimelineToolbar *toolbar;
  GtkWidget *highlight_chip;
  GtkLabel *highlight_label;
  GtkWidget *selection_button;
  GtkLabel *pointed_label;
  GtkWidget *blame_button;
  GtkStack *details;
  AdwBin *source_bin; /* empty until it is first shown */

  CsTimelineView *view;
  CsTimeStrip *strip;
  CsStackPane *stack_pane;

  CsTimelineState *state;
  GActionMap *actions;
  guint finite_depth; /* the last that was not CS_DEEPEST */
};

void cs_timeline_panes_add_actions (CsTimelinePanes *self);

G_END_DECLS
