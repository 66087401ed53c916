#pragma once

#include "report/charts/cs-picture-options.h"

G_BEGIN_DECLS

typedef enum
{
  CS_AXIS_VALUES, /* from @low to @high, in @unit */
  CS_AXIS_COUNTS, /* from 0 to @high, with whole ticks */
  CS_AXIS_SLOTS,  /* from 0 to the number of @ids; slot i spans [i, i + 1] and is named by its id */
} CsAxisKind;

/* What an axis must show. */
typedef struct
{
  CsAxisKind kind;
  double low;
  double high;
  CsUnit unit;
  const GArray *ids; /* of gint64, not empty; negative is unknown */
  CsAxisRange range; /* its ends replace @low and @high; slots ignore it */
  gboolean is_whole; /* values get no ticks between whole numbers */
} CsAxisDomain;

typedef struct
{
  double value;
  char *label;
} CsTick;

/* An axis that covers its domain, with @low less than @high. A logarithmic axis of counts starts
 * below 1, so that a count of 1 has a bar. */
typedef struct
{
  double low;
  double high;
  gboolean is_log;
  GArray *ticks; /* of CsTick, ascending */
} CsAxis;

/* Ticks are round numbers, as many as @most_ticks allows. That counts as at least 3. */
CsAxis *cs_axis_new (const CsAxisDomain *domain, guint most_ticks);
void cs_axis_free (CsAxis *self);

/* How far along the axis @value lies, from 0 to 1. */
double cs_axis_get_fraction (const CsAxis *self, double value);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsAxis, cs_axis_free)

G_END_DECLS
