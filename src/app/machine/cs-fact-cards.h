#pragma once

#include <adwaita.h>

#include "measure/counters/cs-machine.h"

G_BEGIN_DECLS

/* Adds a section's facts to @group: one table for the caches or TLBs, otherwise a card for each
 * item. */
void cs_fact_cards_fill (AdwPreferencesGroup *group, const CsMachine *machine, CsSection section);

G_END_DECLS
