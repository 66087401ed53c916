#pragma once

#include "measure/counters/cs-facts.h"

G_BEGIN_DECLS

/* What PAPI says of this process. Each adds to an array of CsItem. */

void cs_process_describe_memory (GPtrArray *items);
gboolean cs_process_describe_executable (GPtrArray *items, GError **error);
gboolean cs_process_describe_libraries (GPtrArray *items, GError **error);

G_END_DECLS
