#pragma once

#include "app/state/cs-page-state.h"
#include "app/widgets/cs-pane.h"

G_BEGIN_DECLS

/* A loaded profile: its overview, or else its tree or flame graph beside the threads and the
 * source of the selected row. */
#define CS_TYPE_PROFILE_VIEW (cs_profile_view_get_type ())
G_DECLARE_FINAL_TYPE (CsProfileView, cs_profile_view, CS, PROFILE_VIEW, CsPane)

/* Builds a few more panes, since building all at once would stall the main loop. Returns FALSE if
 * none was left. */
gboolean cs_profile_view_build_step (CsProfileView *self);

/* The next step after those: builds the overview and the table's rows. The last step is to set
 * "state". */
void cs_profile_view_prepare (CsProfileView *self, CsPageState *state);

CsPageState *cs_profile_view_get_state (const CsProfileView *self);

/* The view's actions. The window offers those of its selected tab, with the prefix "profile". */
GActionGroup *cs_profile_view_get_actions (const CsProfileView *self);

gboolean cs_profile_view_has_metrics (const CsProfileView *self);
void cs_profile_view_follow_hot_path (CsProfileView *self);
void cs_profile_view_choose_columns (CsProfileView *self);

/* Moves the keyboard focus to the next pane for a @direction of 1, or the one before for -1. */
void cs_profile_view_move_focus (CsProfileView *self, int direction);

G_END_DECLS
