#pragma once

#include "analysis/cs-thread-values.h"
#include "report/charts/cs-picture-options.h"

G_BEGIN_DECLS

/* Counts of the values outside an axis's range. A picture must mention them. */
typedef struct
{
  guint n_not_positive; /* on a logarithmic axis without a minimum */
  guint n_below;
  guint n_above;
} CsOmissions;

/* Whether @value is defined and within @range. If it is outside, it is counted in @omissions
 * (optional). */
gboolean cs_axis_range_admits (const CsAxisRange *range, double value, CsOmissions *omissions);

/* Widens @self, whose figures start as NaN, to cover the defined @values (optional). */
void cs_axis_offer_extend (CsAxisOffer *self, const CsThreadValues *values);

/* Adds a sentence such as "Not shown: 3 threads above 2 s." to @note, if any are left out. @whose
 * (optional) names their run. */
void cs_omissions_explain (const CsOmissions *self,
                           const CsAxisRange *range,
                           CsUnit unit,
                           CsGrouping grouping,
                           const char *whose,
                           GString *note);

/* Adds a similar sentence if an axis of counts ends below the @highest bar. */
void
cs_explain_cut_bars (const CsAxisRange *range, guint highest, CsGrouping grouping, GString *note);

void cs_note_add (GString *note, const char *format, ...) G_GNUC_PRINTF (2, 3);

G_END_DECLS
