#pragma once

#include "app/cs-notice.h"
#include "app/cs-page-state.h"
#include "app/cs-profile-view.h"
#include "app/timeline/cs-timeline-panes.h"

G_BEGIN_DECLS

struct _CsProfileView
{
  AdwBin parent_instance;

  CsNotice *notice;
  GtkStack *outer_stack;
  GtkStack *inner_stack;
  GtkPaned *paned;
  GtkPaned *side;
  GtkWidget *table_tools;
  GtkWidget *top_down_button;
  GtkWidget *bottom_up_button;
  GtkWidget *hotspots_button;
  GtkLabel *lines_label;
  GtkDropDown *level_drop_down;
  GtkWidget *hot_path_button;
  GtkWidget *zoom_button;
  GtkWidget *callers_button;
  GtkWidget *contexts_button;
  GtkWidget *flatten_tools;
  GtkWidget *imbalance_button;
  GtkWidget *small_rows_check;
  GtkSpinner *spinner;
  GtkMenuButton *columns_button;
  AdwBin *overview_bin;
  AdwBin *formula_bin;
  AdwBin *filter_bin;
  AdwBin *threads_bin;
  AdwBin *banner_bin;
  AdwBin *search_bin;
  AdwBin *crumbs_bin;
  AdwBin *tree_bin;
  AdwBin *flame_bin;
  AdwBin *timeline_bin;
  GtkWidget *thread_pane;
  GtkWidget *source_pane;

  GtkWidget *tree;
  CsPageState *state;
  GSimpleActionGroup *actions;
};

void cs_profile_view_add_actions (CsProfileView *self);
void cs_profile_view_add_table_actions (CsProfileView *self);
GSimpleAction *cs_profile_view_get_action (const CsProfileView *self, const char *name);

/* @name is "overview", "profile", "flame" or "timeline". */
void cs_profile_view_show_page (CsProfileView *self, const char *name);

/* NULL unless the timeline is the page on show, and has a trace. */
CsTimelinePanes *cs_profile_view_get_timeline (const CsProfileView *self);

G_END_DECLS
