#pragma once

#include <glib-object.h>

G_BEGIN_DECLS

/* These let the pane's choices be properties, and its buttons name them by nick. */
#define CS_TYPE_THREAD_CHART_KIND (cs_thread_chart_kind_get_type ())
#define CS_TYPE_GROUPING (cs_grouping_get_type ())
#define CS_TYPE_COVERAGE (cs_coverage_get_type ())

GType cs_thread_chart_kind_get_type (void);
GType cs_grouping_get_type (void);
GType cs_coverage_get_type (void);

G_END_DECLS
