#pragma once

#include "app/page/cs-pane-layout.h"
#include "app/page/cs-profile-toolbar.h"
#include "app/page/cs-profile-view.h"
#include "app/search/cs-search-bar.h"
#include "app/state/cs-page-state.h"
#include "app/timeline/cs-timeline-page.h"
#include "app/widgets/cs-notice.h"

G_BEGIN_DECLS

struct _CsProfileView
{
  CsPane parent_instance;

  CsNotice *notice;
  GtkStack *outer_stack;
  GtkStack *inner_stack;
  GtkPaned *paned;
  GtkPaned *side;
  CsProfileToolbar *toolbar;
  CsSearchBar *search_bar;
  CsTimelinePage *timeline;
  GtkStack *details;
  GtkWidget *source_pane;

  GtkWidget *tree;
  CsPageState *state;
  GSimpleActionGroup *actions;
  CsPaneLayout *layout;
  guint dim_source;
  guint n_steps;  /* the building steps that are done */
  guint n_frames; /* counts only the first few */
};

void cs_profile_view_add_actions (CsProfileView *self);

/* @name is "overview", "profile", "flame" or "timeline". */
void cs_profile_view_show_page (CsProfileView *self, const char *name);

G_END_DECLS
