#pragma once

#include "measure/counters/cs-event-definition.h"

#include <stdio.h>

G_BEGIN_DECLS

/* What PAPI says of one event. */
typedef struct
{
  CsEventDefinition definition;
  gboolean is_preset;
  char component[128];
  char units[64];
  char description[1024];
  char terms[2048]; /* a preset's native events, one on each line */
} CsEventRecord;

/* The CsPapiListing of all events. */
void cs_event_records_write (FILE *records);

G_END_DECLS
