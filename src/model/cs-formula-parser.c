#include "model/cs-formula-parser.h"

#include <glib/gi18n.h>
#include <string.h>

#include "model/cs-error.h"

#define MAX_NESTING 200

typedef enum
{
  LEVEL_OR = 1,
  LEVEL_AND,
  LEVEL_NOT,
  LEVEL_COMPARISON,
  LEVEL_SUM,
  LEVEL_PRODUCT,
  LEVEL_SIGN,
  LEVEL_POWER,
} Level;

typedef struct
{
  const char *text;
  Level level;
} Operator;

/* Longer spellings come before their prefixes. */
static const Operator operators[] = {
  { "or", LEVEL_OR },         { "and", LEVEL_AND },       { "<=", LEVEL_COMPARISON },
  { ">=", LEVEL_COMPARISON }, { "==", LEVEL_COMPARISON }, { "!=", LEVEL_COMPARISON },
  { "<", LEVEL_COMPARISON },  { ">", LEVEL_COMPARISON },  { "+", LEVEL_SUM },
  { "-", LEVEL_SUM },         { "*", LEVEL_PRODUCT },     { "/", LEVEL_PRODUCT },
  { "^", LEVEL_POWER },
};

typedef struct
{
  const char *at; /* after a failure, the mistake */
  guint nesting;
  CsOperandResolver resolve;
  gpointer user_data;
  GError **error;
} Parser;

static CsFormula *parse_expression (Parser *parser, Level level);

static CsFormula *
fail (Parser *parser, const char *message)
{
  cs_fail (parser->error, CS_ERROR_USAGE, "%s", message);
  return NULL;
}

static CsFormula *
blame_on_failure (Parser *parser, const char *start, CsFormula *result)
{
  if (result == NULL)
    parser->at = start;
  return result;
}

static gboolean
sees (Parser *parser, const char *token)
{
  const gsize length = strlen (token);

  while (g_ascii_isspace (*parser->at))
    parser->at++;
  return g_ascii_strncasecmp (parser->at, token, length) == 0
         && !(g_ascii_isalpha (*token) && g_ascii_isalpha (parser->at[length]));
}

static gboolean
accept (Parser *parser, const char *token)
{
  if (!sees (parser, token))
    return FALSE;
  parser->at += strlen (token);
  return TRUE;
}

static gboolean
add_operand (GPtrArray *operands, CsFormula *operand)
{
  if (operand != NULL)
    g_ptr_array_add (operands, operand);
  return operand != NULL;
}

static CsFormula *
parse_column_name (Parser *parser)
{
  const char *start = parser->at;
  const char *close = strchr (start, '}');
  g_autofree char *name = NULL;

  if (close == NULL)
    return fail (parser, _ ("this “{” is never closed"));

  name = g_strstrip (g_strndup (start + 1, close - start - 1));
  parser->at = close + 1;
  return blame_on_failure (parser, start,
                           parser->resolve ('{', name, parser->user_data, parser->error));
}

static CsFormula *
parse_column_number (Parser *parser)
{
  const char *start = parser->at;
  const gsize length = g_str_has_prefix (start, "$$") ? 1 : strspn (start + 1, "0123456789");
  const gboolean at_root = *start == '@';
  g_autofree char *number = g_strndup (start + 1, length);
  g_autoptr (CsFormula) column = NULL;

  if (length == 0)
    return fail (parser, _ ("a column’s number must follow here"));

  column =
    parser->resolve ((char) (at_root ? '$' : *start), number, parser->user_data, parser->error);
  if (column == NULL)
    return NULL;

  parser->at += 1 + length;
  if (at_root)
    return blame_on_failure (parser, start,
                             cs_formula_new_at (column, CS_PLACE_ROOT, parser->error));
  return g_steal_pointer (&column);
}

static CsFormula *
apply_function (Parser *parser, const char *name, const GPtrArray *arguments)
{
  const gboolean is_total = g_str_equal (name, "total");

  if (!is_total && !g_str_equal (name, "parent"))
    return cs_formula_new_call (name, arguments, parser->error);
  if (arguments->len != 1)
    return fail (parser, _ ("“total” and “parent” take one argument"));
  return cs_formula_new_at (g_ptr_array_index (arguments, 0),
                            is_total ? CS_PLACE_ROOT : CS_PLACE_PARENT, parser->error);
}

/* NOLINTBEGIN(misc-no-recursion): MAX_NESTING bounds the descent. */

static CsFormula *
parse_word (Parser *parser)
{
  const char *start = parser->at;
  g_autoptr (GPtrArray) arguments = cs_formula_array_new ();
  g_autofree char *name = NULL;

  while (g_ascii_isalnum (*parser->at) || *parser->at == '_')
    parser->at++;
  name = g_ascii_strdown (start, parser->at - start);

  if (g_str_equal (name, "depth"))
    return cs_formula_new_input (CS_NO_INPUT);
  if (!accept (parser, "("))
    return blame_on_failure (parser, start,
                             fail (parser, _ ("a column’s name goes in braces, as in {cycles}")));

  if (!sees (parser, ")"))
    do
      if (!add_operand (arguments, parse_expression (parser, LEVEL_OR)))
        return NULL;
    while (accept (parser, ","));
  if (!accept (parser, ")"))
    return fail (parser, _ ("“,” or “)” is missing"));

  return blame_on_failure (parser, start, apply_function (parser, name, arguments));
}

static CsFormula *
parse_prefixed (Parser *parser, const char *name, Level level)
{
  g_autoptr (GPtrArray) operands = cs_formula_array_new ();

  if (!add_operand (operands, parse_expression (parser, level)))
    return NULL;
  return cs_formula_new_call (name, operands, parser->error);
}

static CsFormula *
parse_operand (Parser *parser)
{
  if (accept (parser, "not"))
    return parse_prefixed (parser, "not", LEVEL_NOT);
  if (accept (parser, "-"))
    return parse_prefixed (parser, "-", LEVEL_SIGN);
  if (accept (parser, "+"))
    return parse_prefixed (parser, "+", LEVEL_SIGN);

  if (accept (parser, "("))
    {
      g_autoptr (CsFormula) inner = parse_expression (parser, LEVEL_OR);

      if (inner != NULL && !accept (parser, ")"))
        return fail (parser, _ ("“)” is missing"));
      return g_steal_pointer (&inner);
    }

  if (*parser->at == '{')
    return parse_column_name (parser);
  if (*parser->at == '$' || *parser->at == '@' || *parser->at == '#')
    return parse_column_number (parser);
  if (g_ascii_isalpha (*parser->at))
    return parse_word (parser);

  if (g_ascii_isdigit (parser->at[*parser->at == '.']))
    {
      char *end;
      const double value = g_ascii_strtod (parser->at, &end);

      parser->at = end;
      return cs_formula_new_constant (value);
    }

  return fail (parser, _ ("a number, a {column} or a function is missing"));
}

static const Operator *
peek_operator (Parser *parser)
{
  for (gsize i = 0; i < G_N_ELEMENTS (operators); i++)
    if (sees (parser, operators[i].text))
      return &operators[i];
  return NULL;
}

/* Reads as far as the operators bind at least as tightly as @level. */
static CsFormula *
parse_expression (Parser *parser, Level level)
{
  g_autoptr (CsFormula) left = NULL;
  const Operator *next;
  gboolean has_compared = FALSE;

  if (++parser->nesting > MAX_NESTING)
    return fail (parser, _ ("the formula is nested too deeply"));

  left = parse_operand (parser);
  while (left != NULL && (next = peek_operator (parser)) != NULL && next->level >= level)
    {
      g_autoptr (GPtrArray) operands = cs_formula_array_new ();

      if (next->level == LEVEL_COMPARISON && has_compared)
        return fail (parser, _ ("join two comparisons with “and”"));
      has_compared = next->level == LEVEL_COMPARISON;

      accept (parser, next->text);
      g_ptr_array_add (operands, g_steal_pointer (&left));
      /* Only powers group from the right. */
      if (add_operand (operands, parse_expression (parser, MIN (next->level + 1, LEVEL_POWER))))
        left = cs_formula_new_call (next->text, operands, parser->error);
    }

  parser->nesting--;
  return g_steal_pointer (&left);
}

/* NOLINTEND(misc-no-recursion) */

CsFormula *
cs_formula_parse (const char *text,
                  CsOperandResolver resolve,
                  gpointer user_data,
                  guint *error_offset,
                  GError **error)
{
  Parser parser = { .at = text, .resolve = resolve, .user_data = user_data, .error = error };
  g_autoptr (CsFormula) formula = parse_expression (&parser, LEVEL_OR);

  if (formula != NULL && *parser.at == '\0')
    return g_steal_pointer (&formula);

  if (formula != NULL && *parser.at == ')')
    fail (&parser, _ ("this “)” closes nothing"));
  else if (formula != NULL && *parser.at == '=')
    fail (&parser, _ ("compare with “==”"));
  else if (formula != NULL)
    fail (&parser, _ ("an operator is missing"));

  if (error_offset != NULL)
    *error_offset = g_utf8_pointer_to_offset (text, parser.at);
  return NULL;
}
