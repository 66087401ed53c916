#pragma once

#include "model/cs-unit.h"

G_BEGIN_DECLS

/* The role of a count in the rates that are derived from it. */
typedef enum
{
  CS_EVENT_ROLE_NONE, /* times, memory and the rates themselves */
  CS_EVENT_ROLE_EVENTS,
  CS_EVENT_ROLE_CYCLES,
  CS_EVENT_ROLE_INSTRUCTIONS,
  CS_EVENT_ROLE_FLOATING_POINT,
} CsEventRole;

typedef struct
{
  char *name;
  double value; /* NaN if it is unavailable, and then the note says why */
  CsUnit unit;
  const char *per; /* of a rate: "s" or "cycle" */
  char *note;      /* or NULL */
  CsEventRole role;
  gboolean is_estimate;
} CsMeasurement;

/* An empty array of CsMeasurement that owns their texts. */
GArray *cs_measurements_new (void);

/* "s", "B", "1/cycle" and so on; empty for a count. */
char *cs_measurement_dup_unit (const CsMeasurement *self);

/* Appends instructions per cycle, other events per cycle, and floating-point counts per second of
 * real time. A rate is left out unless its counts were asked for. */
void cs_measurements_add_rates (GArray *measurements, double real_seconds);

G_END_DECLS
