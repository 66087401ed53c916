#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Whether PAPI's software events can be counted here. If not, the test is skipped with the reason,
 * or fails where CALLSCOPE_REQUIRE_COUNTERS is 1. */
gboolean cs_test_need_counters (void);

G_END_DECLS
