#include "app/threads/cs-thread-enums.h"

#include "analysis/cs-thread-query.h"
#include "report/charts/cs-thread-chart.h"

G_DEFINE_ENUM_TYPE (CsThreadChartKind,
                    cs_thread_chart_kind,
                    G_DEFINE_ENUM_VALUE (CS_THREAD_CHART_HISTOGRAM, "histogram"),
                    G_DEFINE_ENUM_VALUE (CS_THREAD_CHART_PLOT, "plot"),
                    G_DEFINE_ENUM_VALUE (CS_THREAD_CHART_SORTED, "sorted"))

G_DEFINE_ENUM_TYPE (CsGrouping,
                    cs_grouping,
                    G_DEFINE_ENUM_VALUE (CS_GROUPING_THREAD, "thread"),
                    G_DEFINE_ENUM_VALUE (CS_GROUPING_RANK, "rank"),
                    G_DEFINE_ENUM_VALUE (CS_GROUPING_NODE, "node"))

G_DEFINE_ENUM_TYPE (CsCoverage,
                    cs_coverage,
                    G_DEFINE_ENUM_VALUE (CS_COVERAGE_WORKING, "working"),
                    G_DEFINE_ENUM_VALUE (CS_COVERAGE_ALL, "all"),
                    G_DEFINE_ENUM_VALUE (CS_COVERAGE_ACTIVE, "active"))
