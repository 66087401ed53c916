#pragma once

#include "app/cs-page-state.h"

G_BEGIN_DECLS

/* Each of these asks the page for a new view. */

/* @selection is NULL for all threads. */
void cs_request_threads (CsPageState *state, CsThreadSelection *selection);

/* Does nothing if the page has an equal filter. */
void cs_request_filter (CsPageState *state, CsFilter *filter);

/* @filter is NULL for all of them. */
void cs_request_filter_removal (CsPageState *state, CsFilter *filter);

/* The experiment group whose threads are plotted for @metric (optional) with @options, or 0 if
 * there is none. */
guint cs_find_thread_group (const CsView *view, CsMetric *metric, const CsThreadOptions *options);

/* The engine's messages are written to follow a colon. This is one that can stand alone. */
char *cs_error_dup_sentence (const GError *error);

G_END_DECLS
