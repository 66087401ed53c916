#pragma once

#include <glib.h>
#include <linux/perf_event.h>

G_BEGIN_DECLS

/* The kernel's encoding of a PAPI preset or native event that is a single counter, for sampling on
 * overflow. It sets size, type, config* and the exclude_* bits with which this user has just opened
 * the event. The rest is zero. A wrong name is CS_ERROR_USAGE, and any other failure
 * CS_ERROR_UNSUPPORTED. */
gboolean cs_event_encode (const char *name, struct perf_event_attr *attributes, GError **error);

G_END_DECLS
