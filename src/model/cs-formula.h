#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* One of the quantities that a profile stores per context. Every column is a formula of these. */
typedef guint32 CsInput;

#define CS_NO_INPUT ((CsInput) G_MAXUINT32)

/* The row in which a formula reads an operand. */
typedef enum
{
  CS_PLACE_ROW,
  CS_PLACE_PARENT,
  CS_PLACE_ROOT,
} CsPlace;

/* Returns the value of @input at @place, or that row's depth for CS_NO_INPUT. */
typedef double (*CsOperandFunc) (CsInput input, CsPlace place, gconstpointer user_data);

/* An immutable expression. Undefined values are NaN, and propagate through arithmetic. */
typedef struct _CsFormula CsFormula;

CsFormula *cs_formula_new_constant (double value);
CsFormula *cs_formula_new_input (CsInput input);

/* Applies the operator or function @name, such as "/" or "sqrt", to an array of CsFormula. */
CsFormula *cs_formula_new_call (const char *name, const GPtrArray *operands, GError **error);

/* A formula that evaluates @formula in another row. Fails for the parent of a parent. */
CsFormula *cs_formula_new_at (const CsFormula *formula, CsPlace place, GError **error);

CsFormula *cs_formula_ref (CsFormula *self);
void cs_formula_unref (CsFormula *self);

/* An empty array that owns the formulas added to it. */
GPtrArray *cs_formula_array_new (void);

/* The input, if the formula is just one input; otherwise CS_NO_INPUT. */
CsInput cs_formula_get_plain_input (const CsFormula *self);

/* Whether the formula reads anything at @place, and whether it reads a depth. */
gboolean cs_formula_reads_place (const CsFormula *self, CsPlace place);
gboolean cs_formula_reads_depth (const CsFormula *self);

/* Adds the formula's inputs to an array of CsInput, unless they are there already. */
void cs_formula_collect_inputs (const CsFormula *self, GArray *inputs);

/* The formula in YAML's prefix form, such as {"/": [*a, 2]}. Each input is written as its number
 * between @before and @after. */
char *cs_formula_dup_yaml (const CsFormula *self, const char *before, const char *after);

/* The formula's steps in postfix order, as a floating GVariant. */
#define CS_FORMULA_DESCRIPTION_TYPE "a(usduuu)"
GVariant *cs_formula_describe (const CsFormula *self);

/* NULL unless @description is a valid formula of the first @n_inputs inputs. */
CsFormula *cs_formula_new_from_description (GVariant *description, guint n_inputs);

double
cs_formula_evaluate (const CsFormula *self, CsOperandFunc get_operand, gconstpointer user_data);

/* The value in the root, from an array of each input's total. */
double cs_formula_evaluate_total (const CsFormula *self, const double *totals);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsFormula, cs_formula_unref)

G_END_DECLS
