#pragma once

#include <glib.h>

G_BEGIN_DECLS

#define CS_PMU_FOLDER "/sys/bus/event_source/devices"

/* Whether only some cores count events of this perf_event_attr @type, as on a processor with two
 * kinds of core. The counter then pauses while its thread is on the others, which looks like
 * multiplexing and is not. @pmu_folder is CS_PMU_FOLDER, or a tree like it. */
gboolean cs_pmu_covers_some_cores (const char *pmu_folder, guint32 type);

G_END_DECLS
