#include "support/cs-sketch-v4.h"
#include "support/cs-test-cli.h"
#include "support/cs-test.h"

static char *
write_profile (void)
{
  return cs_sketch_write ("thread rank=0 thread=0\n"
                          "thread rank=1 thread=0\n"
                          "1 entry main\n"
                          "  2 function outer\n"
                          "    3 function inner = 1 3\n",
                          CS_SKETCH_PLAIN);
}

/* The text with one space between its words. */
static char *
read_words (const char *profile, const char *arguments)
{
  g_autofree char *text = cs_test_read_cli (profile, arguments);
  g_autoptr (GRegex) spaces = g_regex_new (" +", 0, 0, NULL);

  return g_regex_replace_literal (spaces, text, -1, 0, " ", 0, NULL);
}

static void
test_zero_of_a_formula (void)
{
  g_autofree char *profile = write_profile ();
  g_autofree char *text =
    read_words (profile, "tree --metric 'cputime (E)' --derive 'f=-0 / {cputime (E)}'");

  cs_assert_contains (text, "\n 2 outer\n 3 4.00 s 100.0% 0 inner\n");
}

static void
test_zero_of_a_formula_in_a_comparison (void)
{
  g_autofree char *profile = write_profile ();
  g_autofree char *arguments = g_strdup_printf ("compare '%s' --derive 'f=0'", profile);
  g_autofree char *text = read_words (profile, arguments);

  cs_assert_contains (text, "4.00 s 4.00 s 0 inner");
}

static void
test_titles_name_the_grouping (void)
{
  g_autofree char *profile = write_profile ();
  g_autofree char *by_thread = read_words (profile, "tree --metric cputime --spread");
  g_autofree char *by_rank = read_words (profile, "tree --metric cputime --spread --group rank");

  cs_assert_contains (by_thread, "Min by thread Mean Max Std. dev. Imbalance by thread Lost time");
  cs_assert_contains (by_rank, "Imbalance by rank");
}

int
main (int argc, char **argv)
{
  cs_test_init (&argc, &argv);
  g_test_add_func ("/cells/zero-of-a-formula", test_zero_of_a_formula);
  g_test_add_func ("/cells/zero-in-a-comparison", test_zero_of_a_formula_in_a_comparison);
  g_test_add_func ("/cells/titles-name-the-grouping", test_titles_name_the_grouping);
  return g_test_run ();
}
