#include "model/cs-formula.h"

#include <glib/gi18n.h>

#include "model/cs-column.h"
#include "model/cs-error.h"

/* Formulas may name one another, so a short text can stand for a huge expression. */
#define MAX_STEPS 4096
#define ANY G_MAXUINT

typedef struct
{
  const char *name;
  guint min_operands;
  guint max_operands;
  double (*unary) (double x);
  double (*binary) (double a, double b); /* folded from the left */
  double (*general) (const double *operands, guint n);
} Function;

typedef struct
{
  enum
  {
    STEP_CONSTANT,
    STEP_OPERAND,
    STEP_CALL
  } type;
  double constant;
  CsInput input;
  CsPlace place;
  const Function *function;
  guint n_operands;
} Step;

/* The steps are in postfix order. */
struct _CsFormula
{
  guint n_steps;
  Step steps[];
};

static gboolean
is_true (double x)
{
  return !isnan (x) && x != 0;
}

static double
negate (double x)
{
  return -x;
}

static double
sign (double x)
{
  return isnan (x) ? x : (x > 0) - (x < 0);
}

static double
logical_not (double x)
{
  return !is_true (x);
}

static double
factorial (double x)
{
  return x >= 0 && x == floor (x) ? round (tgamma (x + 1)) : NAN;
}

static double
subtract (double a, double b)
{
  return cs_value_add (a, -b);
}

static double
multiply (double a, double b)
{
  return a * b;
}

static double
divide (double a, double b)
{
  return b != 0 ? a / b : NAN;
}

static double
power (double a, double b)
{
  return isunordered (a, b) ? NAN : pow (a, b);
}

static double
minimum (double a, double b)
{
  return isunordered (a, b) ? NAN : fmin (a, b);
}

static double
maximum (double a, double b)
{
  return isunordered (a, b) ? NAN : fmax (a, b);
}

static double
is_less (double a, double b)
{
  return isunordered (a, b) ? NAN : (double) (a < b);
}

static double
is_greater (double a, double b)
{
  return is_less (b, a);
}

static double
is_at_most (double a, double b)
{
  return 1 - is_less (b, a);
}

static double
is_at_least (double a, double b)
{
  return 1 - is_less (a, b);
}

static double
differs (double a, double b)
{
  return is_less (a, b) + is_less (b, a);
}

static double
equals (double a, double b)
{
  return 1 - differs (a, b);
}

static double
logical_and (double a, double b)
{
  return is_true (a) && is_true (b);
}

static double
logical_or (double a, double b)
{
  return is_true (a) || is_true (b);
}

static double
combinations (double n, double k)
{
  double count = 1;

  if (!(k >= 0 && k <= n) || n != floor (n) || k != floor (k))
    return NAN;

  k = fmin (k, n - k);
  for (guint i = 1; i <= k && isfinite (count); i++)
    count = count * (n - k + i) / i;
  return round (count);
}

static double
euler (const double *operands, guint n)
{
  return G_E;
}

static double
logarithm (const double *operands, guint n)
{
  if (n == 1)
    return log10 (operands[0]);
  return operands[1] > 0 ? divide (log2 (operands[0]), log2 (operands[1])) : NAN;
}

static double
choose (const double *operands, guint n)
{
  if (is_true (operands[0]))
    return operands[1];
  return n > 2 ? operands[2] : 0;
}

static double
average (const double *operands, guint n)
{
  double sum = 0;

  for (guint i = 0; i < n; i++)
    sum += operands[i];
  return sum / n;
}

static double
deviation (const double *operands, guint n)
{
  const double mean = average (operands, n);
  double squares = 0;

  for (guint i = 0; i < n; i++)
    squares += pow (subtract (operands[i], mean), 2);
  return sqrt (squares / n);
}

static const Function functions[] = {
  { "+", 1, ANY, .binary = cs_value_add },
  { "-", 1, ANY, .unary = negate, .binary = subtract },
  { "*", 1, ANY, .binary = multiply },
  { "/", 2, ANY, .binary = divide },
  { "^", 2, 2, .binary = power },
  { "<", 2, 2, .binary = is_less },
  { "<=", 2, 2, .binary = is_at_most },
  { ">", 2, 2, .binary = is_greater },
  { ">=", 2, 2, .binary = is_at_least },
  { "==", 2, 2, .binary = equals },
  { "!=", 2, 2, .binary = differs },
  { "abs", 1, 1, .unary = fabs },
  { "and", 2, 2, .binary = logical_and },
  { "avg", 1, ANY, .general = average },
  { "ceil", 1, 1, .unary = ceil },
  { "combin", 2, 2, .binary = combinations },
  { "e", 0, 0, .general = euler },
  { "exp", 1, 1, .unary = exp },
  { "fact", 1, 1, .unary = factorial },
  { "floor", 1, 1, .unary = floor },
  { "if", 2, 3, .general = choose },
  { "lg", 1, 1, .unary = log2 },
  { "ln", 1, 1, .unary = log },
  { "log", 1, 2, .general = logarithm },
  { "max", 1, ANY, .binary = maximum },
  { "min", 1, ANY, .binary = minimum },
  { "mod", 2, 2, .binary = fmod },
  { "not", 1, 1, .unary = logical_not },
  { "or", 2, 2, .binary = logical_or },
  { "pow", 2, 2, .binary = power },
  { "round", 1, 1, .unary = round },
  { "sign", 1, 1, .unary = sign },
  { "sqrt", 1, 1, .unary = sqrt },
  { "stdev", 1, ANY, .general = deviation },
  { "sum", 1, ANY, .binary = cs_value_add },
};

static double
apply (const Function *function, const double *operands, guint n)
{
  double result;

  if (function->general != NULL)
    return function->general (operands, n);
  if (function->unary != NULL && n == 1)
    return function->unary (operands[0]);

  result = operands[0];
  for (guint i = 1; i < n; i++)
    result = function->binary (result, operands[i]);
  return result;
}

static CsFormula *
allocate (guint n_steps)
{
  CsFormula *self = g_atomic_rc_box_alloc0 (sizeof (CsFormula) + n_steps * sizeof (Step));

  self->n_steps = n_steps;
  return self;
}

CsFormula *
cs_formula_new_constant (double value)
{
  CsFormula *self = allocate (1);

  self->steps[0] = (Step){ STEP_CONSTANT, .constant = value };
  return self;
}

CsFormula *
cs_formula_new_input (CsInput input)
{
  CsFormula *self = allocate (1);

  self->steps[0] = (Step){ STEP_OPERAND, .input = input, .place = CS_PLACE_ROW };
  return self;
}

static const Function *
find_function (const char *name, guint n_operands, GError **error)
{
  g_autoptr (GString) known = g_string_new (NULL);

  for (const Function *function = functions; function < functions + G_N_ELEMENTS (functions);
       function++)
    {
      if (g_ascii_isalpha (function->name[0]))
        g_string_append_printf (known, " %s", function->name);

      if (g_ascii_strcasecmp (function->name, name) != 0)
        continue;
      if (n_operands >= function->min_operands && n_operands <= function->max_operands)
        return function;

      if (n_operands < function->min_operands)
        cs_fail (error, CS_ERROR_USAGE,
                 ngettext ("“%s” needs at least %u argument", "“%s” needs at least %u arguments",
                           function->min_operands),
                 name, function->min_operands);
      else
        cs_fail (error, CS_ERROR_USAGE,
                 ngettext ("“%s” takes at most %u argument", "“%s” takes at most %u arguments",
                           function->max_operands),
                 name, function->max_operands);
      return NULL;
    }

  cs_fail (error, CS_ERROR_USAGE, _ ("there is no function “%s”; the functions are:%s"), name,
           known->str);
  return NULL;
}

CsFormula *
cs_formula_new_call (const char *name, const GPtrArray *operands, GError **error)
{
  const Function *function = find_function (name, operands->len, error);
  CsFormula *self;
  gsize n_steps = 1;
  Step *next;

  if (function == NULL)
    return NULL;

  for (guint i = 0; i < operands->len; i++)
    n_steps += ((const CsFormula *) g_ptr_array_index (operands, i))->n_steps;
  if (n_steps > MAX_STEPS)
    {
      cs_fail (error, CS_ERROR_USAGE, _ ("the formula has more than %d terms"), MAX_STEPS);
      return NULL;
    }

  self = allocate (n_steps);
  next = self->steps;
  for (guint i = 0; i < operands->len; i++)
    {
      const CsFormula *operand = g_ptr_array_index (operands, i);

      next = mempcpy (next, operand->steps, operand->n_steps * sizeof (Step));
    }
  *next = (Step){ STEP_CALL, .function = function, .n_operands = operands->len };
  return self;
}

CsFormula *
cs_formula_new_at (const CsFormula *formula, CsPlace place, GError **error)
{
  g_autoptr (CsFormula) self = allocate (formula->n_steps);

  for (guint i = 0; i < self->n_steps; i++)
    {
      self->steps[i] = formula->steps[i];
      if (self->steps[i].type != STEP_OPERAND || self->steps[i].place == CS_PLACE_ROOT)
        continue;
      if (self->steps[i].place == CS_PLACE_PARENT)
        {
          cs_fail (error, CS_ERROR_USAGE, _ ("“parent” cannot stand inside “parent” or “total”"));
          return NULL;
        }
      self->steps[i].place = place;
    }
  return g_steal_pointer (&self);
}

CsFormula *
cs_formula_ref (CsFormula *self)
{
  return g_atomic_rc_box_acquire (self);
}

void
cs_formula_unref (CsFormula *self)
{
  g_atomic_rc_box_release (self);
}

GPtrArray *
cs_formula_array_new (void)
{
  return g_ptr_array_new_with_free_func ((GDestroyNotify) cs_formula_unref);
}

CsInput
cs_formula_get_plain_input (const CsFormula *self)
{
  const Step *step = &self->steps[0];

  if (self->n_steps == 1 && step->type == STEP_OPERAND && step->place == CS_PLACE_ROW)
    return step->input;
  return CS_NO_INPUT;
}

gboolean
cs_formula_reads_place (const CsFormula *self, CsPlace place)
{
  for (const Step *step = self->steps; step < self->steps + self->n_steps; step++)
    if (step->type == STEP_OPERAND && step->place == place)
      return TRUE;
  return FALSE;
}

gboolean
cs_formula_reads_depth (const CsFormula *self)
{
  for (const Step *step = self->steps; step < self->steps + self->n_steps; step++)
    if (step->type == STEP_OPERAND && step->input == CS_NO_INPUT)
      return TRUE;
  return FALSE;
}

void
cs_formula_collect_inputs (const CsFormula *self, GArray *inputs)
{
  for (const Step *step = self->steps; step < self->steps + self->n_steps; step++)
    {
      gboolean is_new = step->type == STEP_OPERAND && step->input != CS_NO_INPUT;

      for (guint i = 0; is_new && i < inputs->len; i++)
        is_new = g_array_index (inputs, CsInput, i) != step->input;
      if (is_new)
        g_array_append_vals (inputs, &step->input, 1);
    }
}

double
cs_formula_evaluate (const CsFormula *self, CsOperandFunc get_operand, gconstpointer user_data)
{
  double *stack = g_newa0 (double, self->n_steps);
  guint height = 0;

  for (const Step *step = self->steps; step < self->steps + self->n_steps; step++)
    {
      double value = step->constant;

      if (step->type == STEP_OPERAND)
        value = get_operand (step->input, step->place, user_data);
      else if (step->type == STEP_CALL)
        {
          height -= step->n_operands;
          value = apply (step->function, stack + height, step->n_operands);
        }
      /* Adding 0 turns -0 into 0. */
      stack[height++] = isfinite (value) ? value + 0.0 : NAN;
    }
  return stack[0];
}

static double
get_total (CsInput input, CsPlace place, gconstpointer totals)
{
  if (place == CS_PLACE_PARENT)
    return NAN;
  return input == CS_NO_INPUT ? 0 : ((const double *) totals)[input];
}

double
cs_formula_evaluate_total (const CsFormula *self, const double *totals)
{
  return cs_formula_evaluate (self, get_total, totals);
}

char *
cs_formula_dup_yaml (const CsFormula *self, const char *before, const char *after)
{
  g_autoptr (GPtrArray) stack = g_ptr_array_new_with_free_func (g_free);

  for (const Step *step = self->steps; step < self->steps + self->n_steps; step++)
    {
      const guint first = stack->len - step->n_operands;
      GString *text = g_string_new (NULL);
      char number[G_ASCII_DTOSTR_BUF_SIZE];

      if (step->type == STEP_CONSTANT)
        g_string_append (text, g_ascii_dtostr (number, sizeof number, step->constant));
      else if (step->type == STEP_OPERAND)
        g_string_printf (text, "%s%u%s", before, step->input, after);
      else
        {
          g_string_printf (text, "{\"%s\": [", step->function->name);
          for (guint i = first; i < stack->len; i++)
            g_string_append_printf (text, "%s%s", i > first ? ", " : "",
                                    (const char *) stack->pdata[i]);
          g_string_append (text, "]}");
        }
      g_ptr_array_set_size (stack, (int) first);
      g_ptr_array_add (stack, g_string_free (text, FALSE));
    }
  return g_ptr_array_steal_index (stack, 0);
}

GVariant *
cs_formula_describe (const CsFormula *self)
{
  GVariantBuilder steps;

  g_variant_builder_init (&steps, G_VARIANT_TYPE (CS_FORMULA_DESCRIPTION_TYPE));
  for (const Step *step = self->steps; step < self->steps + self->n_steps; step++)
    g_variant_builder_add (&steps, "(usduuu)", step->type,
                           step->function != NULL ? step->function->name : "", step->constant,
                           step->input, step->place, step->n_operands);
  return g_variant_builder_end (&steps);
}

CsFormula *
cs_formula_new_from_description (GVariant *description, guint n_inputs)
{
  const gsize n_steps = g_variant_n_children (description);
  g_autoptr (CsFormula) self = allocate (n_steps <= MAX_STEPS ? n_steps : 0);
  guint height = 0;

  for (guint i = 0; i < self->n_steps; i++)
    {
      Step *step = &self->steps[i];
      g_autofree char *name = NULL;

      g_variant_get_child (description, i, "(usduuu)", &step->type, &name, &step->constant,
                           &step->input, &step->place, &step->n_operands);
      if (step->type == STEP_CALL)
        step->function = find_function (name, step->n_operands, NULL);
      if (step->type > STEP_CALL || step->place > CS_PLACE_ROOT
          || (step->type == STEP_OPERAND && step->input >= n_inputs && step->input != CS_NO_INPUT)
          || (step->type == STEP_CALL ? step->function == NULL || step->n_operands > height
                                      : step->n_operands > 0))
        return NULL;
      height = height - step->n_operands + 1;
    }
  return height == 1 ? g_steal_pointer (&self) : NULL;
}
