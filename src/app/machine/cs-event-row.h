#pragma once

#include <adwaita.h>

#include "measure/counters/cs-event-list.h"

G_BEGIN_DECLS

#define CS_TYPE_EVENT_ROW (cs_event_row_get_type ())
G_DECLARE_FINAL_TYPE (CsEventRow, cs_event_row, CS, EVENT_ROW, AdwBin)

void cs_event_row_set_event (CsEventRow *self, const CsEvent *event);

G_END_DECLS
