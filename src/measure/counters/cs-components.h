#pragma once

#include "measure/counters/cs-facts.h"

G_BEGIN_DECLS

/* Adds a CsItem for each of PAPI's components: what it can do, or why it is disabled. */
gboolean cs_components_describe (GPtrArray *items, GError **error);

G_END_DECLS
