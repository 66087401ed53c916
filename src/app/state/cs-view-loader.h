#pragma once

#include "analysis/trace/cs-trace-region.h"
#include "app/state/cs-job.h"
#include "app/state/cs-snapshot.h"
#include "app/state/cs-view-source.h"

G_BEGIN_DECLS

/* Loads a page's views in the background. The latest request wins, and after a failure the query
 * reverts to that of the visible view.
 *
 * The property "query" is the latest request, and "view" and "source" are what has arrived. Panes
 * follow the cursor's "view" instead, which comes with its row.
 *   "preparing"  this CsQuery is about to be loaded, and needs its metrics
 *   "reverted"   the request was abandoned
 *   "failed"     something could not be loaded; the message says why */
#define CS_TYPE_VIEW_LOADER (cs_view_loader_get_type ())
G_DECLARE_FINAL_TYPE (CsViewLoader, cs_view_loader, CS, VIEW_LOADER, GObject)

/* It starts with the opening of @source. */
CsViewLoader *cs_view_loader_new (CsViewSource *source);

CsView *cs_view_loader_get_view (const CsViewLoader *self);
CsViewSource *cs_view_loader_get_source (const CsViewLoader *self);
CsJob *cs_view_loader_get_job (const CsViewLoader *self);

/* The source's experiment. While a time range is selected, the view has a different one. */
CsExperiment *cs_view_loader_get_profile (const CsViewLoader *self);

const CsQuery *cs_view_loader_get_query (const CsViewLoader *self);
CsViewSource *cs_view_loader_get_requested_source (const CsViewLoader *self);

/* Loads the query again, so that "preparing" can give it other metrics. */
void cs_view_loader_reload (CsViewLoader *self);
void cs_view_loader_revert (CsViewLoader *self);
void cs_view_loader_report_failure (CsViewLoader *self, const char *message);

/* A hot path can be 200,000 rows long, so the worker can compute it. Call the first during
 * "preparing" to request the path from the root, if the time, threads or filters change. The getter
 * returns the path while that view is being announced, and otherwise NULL. */
void cs_view_loader_request_hot_path (CsViewLoader *self, CsMetric *metric);
GArray *
cs_view_loader_get_hot_path (const CsViewLoader *self, const CsView *view, const CsMetric *metric);

/* Keeps the visible view as the property "kept", to compare a later one with. It starts as NULL. */
void cs_view_loader_keep_view (CsViewLoader *self);
CsView *cs_view_loader_get_kept_view (const CsViewLoader *self);

/* Fills in the loader's parts of @place: the query, and the threads from before a time range was
 * selected. */
void cs_view_loader_fill_snapshot (const CsViewLoader *self, CsSnapshot *place);

/* Loads the view of @place. Returns FALSE if that is the visible view already. */
gboolean cs_view_loader_load_snapshot (CsViewLoader *self, const CsSnapshot *place);

/* Each of the remaining functions changes one thing in the query, and loads it. */

/* @source must have an opening, and be of the same kind as the previous one. */
void cs_view_loader_set_source (CsViewLoader *self, CsViewSource *source);

/* Ignores a kind that the source lacks. */
void cs_view_loader_set_kind (CsViewLoader *self, CsViewKind kind);
void cs_view_loader_set_level (CsViewLoader *self, CsHotspotLevel level);
void cs_view_loader_set_flattening (CsViewLoader *self, guint flattening);
void cs_view_loader_set_spread (CsViewLoader *self, CsThreadOptions options);

/* @selection is among the threads of the visible view, or NULL for all. */
void cs_view_loader_choose_threads (CsViewLoader *self, CsThreadSelection *selection);

/* The choice among the profile's own threads, which is suspended while a time range is selected;
 * NULL for all. */
CsThreadSelection *cs_view_loader_get_profile_threads (const CsViewLoader *self);
void cs_view_loader_clear_profile_threads (CsViewLoader *self);

/* Adds @filter, unless the query has an equal one. */
void cs_view_loader_add_filter (CsViewLoader *self, CsFilter *filter);

/* Removes @filter, or for NULL all filters. */
void cs_view_loader_remove_filter (CsViewLoader *self, CsFilter *filter);

/* Replaces the profile's metrics by the time in a region of the trace. NULL restores the profile,
 * with the threads that were chosen in it. */
void cs_view_loader_select_time (CsViewLoader *self, const CsTraceRegion *region);

/* The kind in the view's query, but flat instead of top-down for a profile without call paths. */
CsViewKind cs_view_get_kind (const CsView *view);

G_END_DECLS
