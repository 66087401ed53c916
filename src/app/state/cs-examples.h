#pragma once

#include "config.h"

#include <glib.h>

G_BEGIN_DECLS

#define CS_EXAMPLE_PATH PKGDATADIR "/examples/heat-16x4"

/* The path of the installed example, or else of the one in the checkout where this program was
 * built, or NULL. */
char *cs_example_dup_path (void);

/* The same program sampled by real time, so that its trace also has the waiting. */
#define CS_TIMELINE_EXAMPLE "heat-16x4-realtime"

G_END_DECLS
