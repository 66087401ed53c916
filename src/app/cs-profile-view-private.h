#pragma once

#include "app/cs-notice.h"
#include "app/cs-page-state.h"
#include "app/cs-profile-view.h"

G_BEGIN_DECLS

struct _CsProfileView
{
  AdwBin parent_instance;

  CsNotice *notice;
  GtkStack *outer_stack;
  GtkStack *inner_stack;
  GtkPaned *paned;
  GtkWidget *table_tools;
  GtkMenuButton *columns_button;
  AdwBin *overview_bin;
  AdwBin *formula_bin;
  AdwBin *filter_bin;
  AdwBin *threads_bin;
  AdwBin *banner_bin;
  AdwBin *search_bin;
  AdwBin *tree_bin;
  AdwBin *flame_bin;
  GtkWidget *thread_pane;
  GtkWidget *source_pane;

  GtkWidget *tree;
  CsPageState *state;
  GSimpleActionGroup *actions;
  GSettings *settings;
  int placed_side_width; /* 0 until the first layout */
};

void cs_profile_view_add_actions (CsProfileView *self);

G_END_DECLS
