#pragma once

#include <gtk/gtk.h>

#include "analysis/cs-calls.h"

G_BEGIN_DECLS

/* The metrics of the calls in a comparison. A single profile has only the first. */
enum
{
  CS_CALL_VALUE,
  CS_CALL_PERCENT,
  CS_CALL_REF,
  CS_CALL_DEV,
  CS_N_CALL_METRICS,
};

/* How to format a CsCall. */
typedef struct
{
  const CsCalls *calls;
  CsUnit unit;
  gboolean is_compared;
  double full_bar;
} CsCallFormat;

/* A caller or callee: its name over a bar, its value and its share. */
#define CS_TYPE_CALL_ROW (cs_call_row_get_type ())
G_DECLARE_FINAL_TYPE (CsCallRow, cs_call_row, CS, CALL_ROW, GtkBox)

void cs_call_row_show (CsCallRow *self, const CsCall *call, const CsCallFormat *format);

/* "1.20 s → 900 ms", for the @values of a comparison. */
char *cs_format_compared_call (const double *values, CsUnit unit);

G_END_DECLS
