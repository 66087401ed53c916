#pragma once

#include "formats/v4/cs-v4-database.h"
#include "model/cs-experiment.h"

G_BEGIN_DECLS

/* Lets @experiment open trace.db on demand. */
void cs_v4_offer_trace (CsExperiment *experiment, CsV4Database *database);

G_END_DECLS
