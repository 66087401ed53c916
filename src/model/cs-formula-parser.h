#pragma once

#include "model/cs-formula.h"

G_BEGIN_DECLS

/* Returns a new reference to the formula that an operand stands for. Either @sigil is '$' or '#'
 * and @name is the digits after it (or "$" in "$$"), or @sigil is '{' and @name is the text in the
 * braces. */
typedef CsFormula *(*CsOperandResolver) (char sigil,
                                         const char *name,
                                         gpointer user_data,
                                         GError **error);

/* Parses infix @text. On failure, @error_offset (optional) gets the place of the mistake,
 * counted in characters from 0. */
CsFormula *cs_formula_parse (const char *text,
                             CsOperandResolver resolve,
                             gpointer user_data,
                             guint *error_offset,
                             GError **error);

G_END_DECLS
