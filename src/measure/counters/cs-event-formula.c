#include "measure/counters/cs-event-formula.h"

#include <math.h>
#include <string.h>

typedef enum
{
  BINDING_SUM,
  BINDING_PRODUCT,
  BINDING_OPERAND,
} Binding;

typedef struct
{
  double value;
  char *text;
  Binding binding;
} Operand;

/* Either array may be NULL. */
typedef struct
{
  const double *values;
  const char *const *names;
  guint length;
} Terms;

static void
clear_operand (gpointer operand)
{
  g_free (((Operand *) operand)->text);
}

static gboolean
push (GArray *stack, const char *token, const Terms *terms)
{
  const gboolean is_term = token[0] == 'N';
  Operand operand = { .binding = BINDING_OPERAND };
  guint64 number = 0;

  if (!g_ascii_string_to_unsigned (token + is_term, 10, 0, G_MAXINT, &number, NULL)
      || (is_term && number >= terms->length))
    return FALSE;

  operand.value = is_term && terms->values != NULL ? terms->values[number] : (double) number;
  operand.text = g_strdup (is_term && terms->names != NULL ? terms->names[number] : token);
  g_array_append_val (stack, operand);
  return TRUE;
}

static double
calculate (double left, char sign, double right)
{
  switch (sign)
    {
    case '+':
      return left + right;
    case '-':
      return left - right;
    case '*':
      return left * right;
    default:
      return right != 0 ? left / right : NAN;
    }
}

static char *
dup_enclosed (const Operand *operand, gboolean needs_brackets)
{
  return needs_brackets ? g_strdup_printf ("(%s)", operand->text) : g_strdup (operand->text);
}

static gboolean
apply (GArray *stack, char sign)
{
  const Binding binding = sign == '+' || sign == '-' ? BINDING_SUM : BINDING_PRODUCT;
  const gboolean is_inverse = sign == '-' || sign == '/';
  g_autofree char *before = NULL;
  g_autofree char *after = NULL;
  Operand *left, *right;

  if (stack->len < 2)
    return FALSE;

  left = &g_array_index (stack, Operand, stack->len - 2);
  right = left + 1;
  before = dup_enclosed (left, left->binding < binding);
  after =
    dup_enclosed (right, right->binding < binding || (right->binding == binding && is_inverse));
  g_free (left->text);
  *left = (Operand){ calculate (left->value, sign, right->value),
                     g_strdup_printf ("%s %c %s", before, sign, after), binding };
  g_array_set_size (stack, stack->len - 1);
  return TRUE;
}

/* The caller frees the text. */
static Operand
reduce (const char *postfix, const Terms *terms)
{
  g_auto (GStrv) tokens = g_strsplit (postfix, "|", -1);
  g_autoptr (GArray) stack = g_array_new (FALSE, FALSE, sizeof (Operand));
  gboolean is_valid = TRUE;
  Operand *top;

  g_array_set_clear_func (stack, clear_operand);
  for (char **token = tokens; *token != NULL && is_valid; token++)
    if (strlen (*token) == 1 && strchr ("+-*/", **token) != NULL)
      is_valid = apply (stack, **token);
    else if (**token != '\0')
      is_valid = push (stack, *token, terms);
  if (!is_valid || stack->len != 1)
    return (Operand){ .value = NAN };

  top = &g_array_index (stack, Operand, 0);
  return (Operand){ .value = top->value, .text = g_steal_pointer (&top->text) };
}

double
cs_event_formula_evaluate (const char *postfix, const double *terms, guint n_terms)
{
  Operand result = reduce (postfix, &(Terms){ .values = terms, .length = n_terms });

  clear_operand (&result);
  return result.value;
}

char *
cs_event_formula_dup_text (const char *postfix, const char *const *terms)
{
  return reduce (postfix, &(Terms){ .names = terms, .length = g_strv_length ((char **) terms) })
    .text;
}
