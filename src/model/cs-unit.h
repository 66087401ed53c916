#pragma once

#include <glib.h>

G_BEGIN_DECLS

typedef enum
{
  CS_UNIT_NONE, /* events and ratios */
  CS_UNIT_SECONDS,
  CS_UNIT_MILLISECONDS,
  CS_UNIT_MICROSECONDS,
  CS_UNIT_NANOSECONDS,
  CS_UNIT_BYTES,
  CS_UNIT_PERCENT,
} CsUnit;

/* Reads the unit from a name such as "CPUTIME (sec)". */
CsUnit cs_unit_from_name (const char *name);

/* "CPUTIME (sec)" becomes "CPUTIME". A name without a known unit is copied whole. */
char *cs_unit_strip_from_name (const char *name);

/* "s", "us", "B" and so on; empty for CS_UNIT_NONE. */
const char *cs_unit_get_symbol (CsUnit unit);

/* The length of one unit in seconds, or 0 if it is not a unit of time. */
double cs_unit_get_seconds (CsUnit unit);

G_END_DECLS
