#include "model/cs-column.h"
#include "model/cs-error.h"
#include "model/cs-formula-parser.h"
#include "support/cs-test.h"

typedef struct
{
  const char *text;
  const char *value;
} Case;

/* $0 and {time} are input 0, and $1 is input 1. */
static CsFormula *
resolve (char sigil, const char *name, gpointer user_data, GError **error)
{
  if (g_str_equal (name, sigil == '{' ? "time" : "0"))
    return cs_formula_new_input (0);
  if (g_str_equal (name, "1"))
    return cs_formula_new_input (1);
  cs_fail (error, CS_ERROR_USAGE, "no column %s", name);
  return NULL;
}

static double
get_operand (CsInput input, CsPlace place, gconstpointer user_data)
{
  static const double times[] = {
    [CS_PLACE_ROW] = 5, [CS_PLACE_PARENT] = 20, [CS_PLACE_ROOT] = 100
  };

  if (input == CS_NO_INPUT)
    return 3;
  return input == 0 ? times[place] : 0;
}

static CsFormula *
parse (const char *text)
{
  g_autoptr (GError) error = NULL;
  CsFormula *formula = cs_formula_parse (text, resolve, NULL, NULL, &error);

  g_assert_no_error (error);
  return formula;
}

static void
check_cases (gconstpointer data)
{
  for (const Case *c = data; c->text != NULL; c++)
    {
      g_autoptr (CsFormula) formula = NULL;

      g_test_message ("%s", c->text);
      formula = parse (c->text);
      cs_assert_number (cs_formula_evaluate (formula, get_operand, NULL), c->value);
    }
}

static const Case precedence[] = {
  { "1 + 2 * 3", "7" },    { "(1 + 2) * 3", "9" },
  { "10 - 4 - 3", "3" },   { "24 / 4 / 2", "3" },
  { "2 * 3 ^ 2", "18" },   { "2^3^2", "512" },
  { "-2^2", "-4" },        { "2^-1", "0.5" },
  { "2^-1*4", "2" },       { "-(1+2)", "-3" },
  { "1 - -1", "2" },       { "-2 + 5", "3" },
  { " +.5e1 ", "5" },      { "1 + 1 == 2", "1" },
  { "1 or 1 and 0", "1" }, { "not 1 == 2", "1" },
  { "not 0 and 0", "0" },  { "1 < 2 AND 2 < 3", "1" },
  { "(3 > 2) > 1", "0" },  { NULL },
};

static const Case functions[] = {
  { "sum(1, 2, 3)", "6" },
  { "AVG(1, 2, 6)", "3" },
  { "min(4, 2, 3)", "2" },
  { "Max(4, 9, 3)", "9" },
  { "stdev(2, 4, 4, 4, 5, 5, 7, 9)", "2" },
  { "stdev(0.1, 0.1, 0.1)", "0" },
  { "abs(-3)", "3" },
  { "ceil(1.2)", "2" },
  { "ceil(-0.5)", "0" },
  { "floor(-1.2)", "-2" },
  { "round(2.5)", "3" },
  { "sign(-7)", "-1" },
  { "sqrt(16)", "4" },
  { "ln(exp(2))", "2" },
  { "e()", "2.71828" },
  { "fact(5)", "120" },
  { "lg(8)", "3" },
  { "log(1000)", "3" },
  { "log(81, 3)", "4" },
  { "pow(2, 10)", "1024" },
  { "mod(7, 4)", "3" },
  { "combin(5, 2)", "10" },
  { "if(2, 10, 20)", "10" },
  { "if(0, 10, 20)", "20" },
  { "if(0, 10)", "0" },
  { "2 <= 2", "1" },
  { "2 >= 3", "0" },
  { "2 != 2", "0" },
  { "0.1 + 0.2 - 0.3", "0" },
  { NULL },
};

static const Case undefined[] = {
  { "1 / 0", "-" },
  { "0 / 0", "-" },
  { "1 / (1 / 0)", "-" },
  { "sqrt(-1)", "-" },
  { "ln(0)", "-" },
  { "log(8, 1)", "-" },
  { "mod(1, 0)", "-" },
  { "fact(-1)", "-" },
  { "10 ^ 400", "-" },
  { "combin(1e15, 5e14)", "-" },
  { "0 * (1 / 0)", "-" },
  { "(1 / 0) ^ 0", "-" },
  { "max(1, 1 / 0)", "-" },
  { "if(1 / 0, 10, 20)", "20" },
  { "if(1 / 0 < 5, 10, 20)", "20" },
  { "if(1 / 0 != 5, 10, 20)", "20" },
  { "if(1, 10, 1 / 0)", "10" },
  { "1 / 0 or 1", "1" },
  { "1 / 0 and 1", "0" },
  { NULL },
};

static const Case operands[] = {
  { "$0", "5" },
  { "{ time }", "5" },
  { "@0", "100" },
  { "100 * {time} / total({time})", "5" },
  { "{time} / parent({time})", "0.25" },
  { "parent($0 + @0)", "120" },
  { "$0 / $1", "-" },
  { "depth", "3" },
  { NULL },
};

static void
test_mistakes (void)
{
  static const struct
  {
    const char *text;
    guint offset;
    const char *message;
  } mistakes[] = {
    { "", 0, "is missing" },
    { "1 +", 3, "is missing" },
    { "1 2", 2, "operator" },
    { "(1 + 2", 6, "“)” is missing" },
    { "1 + 2)", 5, "closes nothing" },
    { "1 = 2", 2, "==" },
    { "1 < 2 < 3", 6, "and" },
    { "2 * {time", 4, "never closed" },
    { "2 * {space}", 4, "no column space" },
    { "2 * $7", 4, "no column 7" },
    { "2 * $", 4, "number" },
    { "2 * time", 4, "braces" },
    { "2 * sin(1)", 4, "sqrt" },
    { "1 + sqrt(1, 2)", 4, "at most 1" },
    { "pow(1)", 0, "at least 2" },
    { "max(1; 2)", 5, "“,”" },
    { "total()", 0, "one argument" },
    { "parent(parent($0))", 0, "inside" },
    { "1 + é", 4, "is missing" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (mistakes); i++)
    {
      g_autoptr (GError) error = NULL;
      guint offset = G_MAXUINT;

      g_test_message ("%s", mistakes[i].text);
      g_assert_null (cs_formula_parse (mistakes[i].text, resolve, NULL, &offset, &error));
      g_assert_error (error, CS_ERROR, CS_ERROR_USAGE);
      cs_assert_contains (error->message, mistakes[i].message);
      g_assert_cmpuint (offset, ==, mistakes[i].offset);
    }
}

static void
test_limits (void)
{
  static const char *const pieces[] = { "(", "-", "not ", "abs(", "2^", "1+" };

  for (gsize i = 0; i < G_N_ELEMENTS (pieces); i++)
    {
      g_autoptr (GString) text = g_string_new (NULL);
      g_autoptr (GError) error = NULL;

      for (guint n = 0; n < 50000; n++)
        g_string_append (text, pieces[i]);
      g_string_append_c (text, '1');

      g_assert_null (cs_formula_parse (text->str, resolve, NULL, NULL, &error));
      g_assert_error (error, CS_ERROR, CS_ERROR_USAGE);
      cs_assert_contains (error->message, g_str_equal (pieces[i], "1+") ? "terms" : "nested");
    }
}

static void
test_inputs (void)
{
  g_autoptr (CsFormula) plain = parse ("($1)");
  g_autoptr (CsFormula) at_root = parse ("@1");
  g_autoptr (CsFormula) mixed = parse ("$1 / @0 + $1 + depth");
  g_autoptr (GArray) inputs = g_array_new (FALSE, FALSE, sizeof (CsInput));
  const CsInput expected[] = { 1, 0 };

  g_assert_cmpuint (cs_formula_get_plain_input (plain), ==, 1);
  g_assert_cmpuint (cs_formula_get_plain_input (at_root), ==, CS_NO_INPUT);
  g_assert_cmpuint (cs_formula_get_plain_input (mixed), ==, CS_NO_INPUT);

  cs_formula_collect_inputs (mixed, inputs);
  cs_formula_collect_inputs (plain, inputs);
  g_assert_cmpmem (inputs->data, inputs->len * sizeof (CsInput), expected, sizeof expected);
}

static void
test_total (void)
{
  g_autoptr (CsFormula) ratio = parse ("$0 / @1 + depth");
  g_autoptr (CsFormula) parent = parse ("parent($0)");
  const double totals[] = { 12, 4 };

  cs_assert_number (cs_formula_evaluate_total (ratio, totals), "3");
  cs_assert_number (cs_formula_evaluate_total (parent, totals), "-");
}

static void
test_stored_markers (void)
{
  cs_assert_number (cs_value_from_stored (5e-324), "0");
  cs_assert_number (cs_value_from_stored (2.22507e-308), "0");
  cs_assert_number (cs_value_from_stored (1e-300), "1e-300");
  cs_assert_number (cs_value_from_stored (INFINITY), "-");
}

int
main (int argc, char **argv)
{
  cs_test_init (&argc, &argv);
  g_test_add_data_func ("/formula/precedence", precedence, check_cases);
  g_test_add_data_func ("/formula/functions", functions, check_cases);
  g_test_add_data_func ("/formula/undefined", undefined, check_cases);
  g_test_add_data_func ("/formula/operands", operands, check_cases);
  g_test_add_func ("/formula/mistakes", test_mistakes);
  g_test_add_func ("/formula/limits", test_limits);
  g_test_add_func ("/formula/inputs", test_inputs);
  g_test_add_func ("/formula/total", test_total);
  g_test_add_func ("/formula/stored-markers", test_stored_markers);
  return g_test_run ();
}
