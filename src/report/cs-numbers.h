#pragma once

#include "model/cs-unit.h"

G_BEGIN_DECLS

/* A way to write values of one size: divide by @divisor, and add @suffix ("ms", "G", "MiB" or
 * nothing). */
typedef struct
{
  double divisor;
  const char *suffix;
} CsScale;

/* The scale that writes @magnitude with few digits before the point. */
CsScale cs_scale_choose (double magnitude, CsUnit unit);

/* A value for people, in their locale: "48.9 s", "1.20 G", "3.40 MiB". Undefined is empty. */
char *cs_format_value (double value, CsUnit unit);

/* The same for one value of a column. Times are in hours only if the column's @whole is. */
char *cs_format_part (double value, double whole, CsUnit unit);

/* The same for seconds, but never in hours, so that a sum and its parts can be compared. */
char *cs_format_duration (double seconds);

/* A value with a sign: "+1.20 s", "−3.4%". */
char *cs_format_change (double value, CsUnit unit);

/* A fraction as "79.1%". Undefined is empty. */
char *cs_format_share (double share);

/* A value for machine formats: the fewest digits that read back exactly, in the C locale. */
const char *cs_format_exact (char buffer[G_ASCII_DTOSTR_BUF_SIZE], double value);

/* "4.46×" */
char *cs_format_imbalance (double imbalance);

G_END_DECLS
