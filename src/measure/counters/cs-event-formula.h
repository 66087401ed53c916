#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* PAPI derives a preset from native events by a formula in postfix: "N0|N1|4|*|+|" is the first
 * plus four times the second. */

/* The formula's value. NaN if it is malformed, divides by zero, or reads the nominal clock rate,
 * "#". */
double cs_event_formula_evaluate (const char *postfix, const double *terms, guint n_terms);

/* The formula as "A + B * 4", or NULL if it cannot have a value. */
char *cs_event_formula_dup_text (const char *postfix, const char *const *terms);

G_END_DECLS
