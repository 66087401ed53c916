#include "scripts.h"

#define TOTAL CPU ": Sum (I)"
#define SELF CPU ": Sum (E)"
#define NANOSECOND 1e-9

#define BUILD "cc -O2 -g -Wl,--build-id \"$G_TEST_SRCDIR/recording/sources/nested.c\" -o app; "

/* The sum of @column over the rows of the tree with this @name. */
static double
get_value (const char *database, const char *name, const char *column)
{
  g_autofree char *columns = g_strconcat ("name;", column, NULL);
  g_autofree char *text = cs_test_read_cli_columns (database, "tree --format csv", columns);
  g_autofree char *start = g_strconcat ("\n", name, "|", NULL);
  double sum = 0;

  for (const char *at = text; (at = strstr (at, start)) != NULL; at++)
    sum += g_ascii_strtod (at + strlen (start), NULL);
  return sum;
}

static double
get_total (const char *database, const char *name)
{
  return get_value (database, name, TOTAL);
}

/* The two inner loops each have about half of a hundred samples. */
static void
assert_nested_costs (const char *database)
{
  const double inner = get_total (database, "loop at nested.c: 14");
  const double middle_self = get_value (database, "loop at nested.c: 11", SELF);

  g_assert_cmpfloat (middle_self, >, 0);
  g_assert_cmpfloat (inner, >, 0);
  g_assert_cmpfloat_with_epsilon (get_value (database, "loop at nested.c: 14", SELF), inner,
                                  NANOSECOND);
  g_assert_cmpfloat_with_epsilon (get_total (database, "loop at nested.c: 11"), middle_self + inner,
                                  NANOSECOND);
  g_assert_cmpfloat (middle_self, >, get_total (database, "nested.c: 13") - NANOSECOND);
  g_assert_cmpfloat (get_total (database, "loop at nested.c: 10"), >,
                     middle_self + inner - NANOSECOND);
  g_assert_cmpfloat (get_value (database, "main", SELF), >, middle_self + inner - NANOSECOND);
}

static void
test_costs (void)
{
  g_autofree char *database = record_by_script (BUILD "callscope record -o run -- ./app", NULL);

  assert_nested_costs (database);
}

/* The samples know nothing of loops, so a database that lacks them can be made anew. */
static void
test_again (void)
{
  g_autofree char *database = record_by_script (
    BUILD "cp app whole; strip -g app; callscope record -o run -- ./app; mv whole app", NULL);
  g_autofree char *before = cs_test_read_cli_columns (database, "tree --format csv", "name");

  g_assert_null (strstr (before, "loop at nested.c"));
  g_assert_null (strstr (before, "loop at <unknown file>"));
  g_free (cs_test_run_cli (database, "analyze --again", 0, NULL));
  assert_sound (database);
  assert_nested_costs (database);
}

int
main (int argc, char **argv)
{
  init_recording_tests (&argc, &argv);
  g_test_add_func ("/loops/costs", test_costs);
  g_test_add_func ("/loops/again", test_again);
  return g_test_run ();
}
