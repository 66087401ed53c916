#pragma once

#include "app/state/cs-comparison-source.h"
#include "app/state/cs-group-finder.h"
#include "app/state/cs-history.h"
#include "app/state/cs-page-colors.h"
#include "app/state/cs-row-list.h"

G_BEGIN_DECLS

/* The state objects of one page. Panes change them and follow their properties, and know nothing of
 * each other. Each part knows only those above it. */
#define CS_TYPE_PAGE_STATE (cs_page_state_get_type ())
G_DECLARE_FINAL_TYPE (CsPageState, cs_page_state, CS, PAGE_STATE, GObject)

/* The fields never change. */
struct _CsPageState
{
  GObject parent_instance;

  CsViewLoader *loader;
  CsColumnSet *columns;
  CsCursor *cursor;
  CsRowList *rows;
  CsPageColors *colors;
  CsHistory *history;
  CsGroupFinder *groups;
};

/* @source must have an opening. */
CsPageState *cs_page_state_new (CsViewSource *source);

/* The visible view's comparison, for the few panes that show each run; NULL for a single
 * profile. */
CsComparison *cs_page_state_get_comparison (const CsPageState *self);

/* The title of @metric, with the name that the user has given to its column. */
char *cs_page_state_dup_title (const CsPageState *self, const CsMetric *metric);

G_END_DECLS
