#pragma once

#include "app/state/cs-history.h"

G_BEGIN_DECLS

/* Takes a newly opened page to where the profile in @file was left, as a step in its history. It
 * stores the place when the user pauses, and when it is freed. */
#define CS_TYPE_PLACE_MEMORY (cs_place_memory_get_type ())
G_DECLARE_FINAL_TYPE (CsPlaceMemory, cs_place_memory, CS, PLACE_MEMORY, GObject)

CsPlaceMemory *cs_place_memory_new (CsHistory *history, CsExperiment *profile, GFile *file);

/* Stores the place now, if it has changed. */
void cs_place_memory_store (CsPlaceMemory *self);

/* Whether it is still reading the trace that the stored place needs. */
gboolean cs_place_memory_is_busy (const CsPlaceMemory *self);

G_END_DECLS
