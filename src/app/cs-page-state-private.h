#pragma once

#include "app/cs-job.h"
#include "app/cs-page-state.h"

G_BEGIN_DECLS

/* Where the user is in one view. */
typedef struct
{
  CsView *view; /* owned, and it keeps the order's metric alive */
  CsOrder order;
  CsRow zoom;
  CsRow row;
  gboolean is_row_chosen; /* by the user, rather than for them */
} CsViewPlace;

typedef enum
{
  CS_TARGET_NONE,
  CS_TARGET_CONTEXT,            /* of the view's own tree */
  CS_TARGET_UNFILTERED_CONTEXT, /* of the opening view's tree, or CS_NO_ROW for the top */
} CsTarget;

/* Where to go once the wanted view is there. All zero is nowhere new. */
typedef struct
{
  CsMetric *ranking; /* one of the wanted columns */
  CsTarget target;
  CsRow context;
  gboolean follows_hot_path;
} CsDestination;

struct _CsPageState
{
  GObject parent_instance;

  CsComparison *comparison;
  CsView *opening_view;
  CsMetric *opening_metric;
  GPtrArray *derived;
  GPtrArray *time_derived;
  GPtrArray *figures;
  GPtrArray *families;
  CsColumnStyles *column_styles;

  CsViewPlace place;
  GPtrArray *columns;
  GArray *outer_zooms;               /* of CsRow: those that were zoomed in from, in that order */
  CsViewPlace left[CS_N_VIEW_KINDS]; /* by kind; without a view until that kind has been left */

  CsJob *job;
  CsQuery *wanted;
  GPtrArray *wanted_columns;
  CsDestination destination;
  CsPageState *swapped;   /* the one with the sides swapped, until its selection is taken over */
  CsQuery *profile_query; /* what was wanted before a time was, with the columns as its metrics */
};

extern const CsJobFuncs cs_page_state_load_funcs;

/* What to sort the answer to @query by, failing all else. */
CsMetric *cs_page_state_get_first_metric (const CsPageState *self, const CsQuery *query);

/* @metric if the wanted query can have it. Otherwise its counterpart in trace time or in the
 * profile, or NULL. */
CsMetric *cs_page_state_translate (CsPageState *self, const CsMetric *metric);

/* Panes ask in terms of the view on show, while a time may have been selected or cleared. */
void cs_page_state_translate_wanted (CsPageState *self);

/* Decides the columns that come back when the selected time is cleared. */
void cs_page_state_set_aside_columns (CsPageState *self, const GPtrArray *columns);

/* Only adds it to the wanted columns, in its place. */
void cs_page_state_add_column (CsPageState *self, CsMetric *metric);

void cs_page_state_want_what_is_shown (CsPageState *self);

/* Starts on the wanted query with the wanted columns. */
void cs_page_state_load (CsPageState *self);

/* The place in @view, which answers the wanted query, that follows from the present one. */
CsViewPlace cs_page_state_find_place (CsPageState *self, CsView *view);

/* The deepest row that is or lies above both. */
CsRow cs_view_find_common_ancestor (const CsView *view, CsRow a, CsRow b);

G_END_DECLS
