#pragma once

#include <adwaita.h>

#include "app/source/cs-source-pane.h"
#include "app/timeline/cs-job-spinner.h"
#include "app/timeline/cs-stack-pane.h"
#include "app/timeline/cs-time-strip.h"
#include "app/timeline/cs-timeline-panes.h"
#include "app/timeline/cs-timeline-view.h"

G_BEGIN_DECLS

struct _CsTimelinePanes
{
  GtkBox parent_instance;

  GtkPaned *paned;
  GtkPaned *middle;
  GtkPaned *side;
  AdwBin *positions_bin;
  GtkSpinButton *depth_button;
  AdwBin *map_bin;
  CsJobSpinner *spinner;
  AdwBin *lines_bin;
  AdwBin *filter_bin;
  AdwBin *view_bin;
  GtkWidget *highlight_chip;
  GtkLabel *highlight_label;
  GtkWidget *selection_button;
  GtkLabel *pointed_label;
  AdwBin *strip_bin;
  AdwBin *banner_bin;
  AdwBin *stack_bin;
  GtkWidget *blame_button;
  GtkStack *details;
  CsSourcePane *source_pane;

  CsTimelineView *view;
  CsTimeStrip *strip;
  CsStackPane *stack_pane;

  CsTimelineState *state;
  GActionMap *actions;
  CsJob *export_job;
  guint finite_depth; /* the last that was not CS_DEEPEST */
  gboolean is_showing_depth;
};

void cs_timeline_panes_add_actions (CsTimelinePanes *self);

/* Draws what is in sight, and then asks for a file to save it in. */
void cs_timeline_panes_export (CsTimelinePanes *self);

G_END_DECLS
