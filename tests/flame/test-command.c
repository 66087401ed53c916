#include "fixtures.h"
#include "support/cs-sketch-v4.h"
#include "support/cs-test-cli.h"
#include "support/cs-test-files.h"
#include "support/cs-test.h"

static char *
fold (const char *sketch, const char *options)
{
  g_autofree char *profile = cs_sketch_write (sketch, CS_SKETCH_PLAIN);
  g_autofree char *arguments = g_strconcat ("flame --folded ", options, NULL);

  return cs_test_read_cli (profile, arguments);
}

static void
test_folded (void)
{
  cs_assert_text (fold (small_sketch, ""), "<program root>;main 10\n"
                                           "<program root>;main;put 10\n"
                                           "<program root>;main;solve 40\n"
                                           "<program root>;main;solve;walk 10\n"
                                           "<program root>;main;solve;walk;walk 30\n");
  cs_assert_text (fold (small_sketch, "--root 4 --depth 1"), "solve 40\nsolve;walk 40\n");
  cs_assert_text (fold (small_sketch, "--root 2 --ranks 1 --hide walk"), "main 5\nmain;solve 30\n");
}

static void
test_folded_callers (void)
{
  cs_assert_text (fold (small_sketch, "--view bottom-up"),
                  "main;<program root> 10\n"
                  "put;main;<program root> 10\n"
                  "solve;main;<program root> 40\n"
                  "walk;solve;main;<program root> 10\n"
                  "walk;walk;solve;main;<program root> 30\n");
  cs_assert_text (fold (small_sketch, "--view bottom-up --depth 1"),
                  "main 10\nput 10\nsolve 40\nwalk 40\n");
}

static void
test_folded_text (void)
{
  cs_assert_text (fold ("1 entry main\n"
                        "  2 function 'a;b\tc' = 1.25e-7\n"
                        "  3 function twice = 1\n"
                        "  4 function twice = 2\n",
                        ""),
                  "<program root>;a:b\\x09c 0.000000125\n<program root>;twice 3\n");
  cs_assert_text (fold ("1 entry main\n  2 function f = 1e21\n", "--root 2"),
                  "f 1000000000000000000000\n");
}

static void
test_folded_pruned (void)
{
  g_autofree char *profile = write_pruned_profile ();

  cs_assert_text (cs_test_read_cli (profile, "flame --folded"),
                  "main 2\nmain;<pruned> 3\nmain;f 5\n");
}

static double
add_up (const char *folded)
{
  g_auto (GStrv) lines = g_strsplit (folded, "\n", -1);
  double sum = 0;

  for (guint i = 0; *lines[i] != '\0'; i++)
    sum += g_ascii_strtod (strrchr (lines[i], ' '), NULL);
  return sum;
}

static void
test_folded_total (void)
{
  static const char *const options[] = { "", "--view bottom-up", "--view bottom-up --depth 3",
                                         "--view flat", "--depth 2" };

  for (guint32 seed = 1; seed <= N_SEEDS; seed++)
    {
      g_autofree char *text = cs_sketch_generate (seed);
      g_autoptr (CsSketch) sketch = cs_sketch_parse (text);
      g_autofree char *folded = fold (text, options[seed % G_N_ELEMENTS (options)]);

      g_assert_cmpfloat (
        add_up (folded), ==,
        cs_sketch_get_cost (sketch, 0, CS_SKETCH_EXECUTION, 0, CS_SKETCH_ALL_THREADS));
    }
}

static void
test_pictures (void)
{
  static const struct
  {
    const char *name;
    const char *options;
    const char *start;
  } cases[] = {
    { "a.svg", "--frames --search mpi", "<?xml" },
    { "b.pdf", "--shape wheel --view bottom-up --color imbalance --group rank", "%PDF" },
    { "c.png", "--shape wheel --size 100x100 --ranks 0-3", "\x89PNG" },
  };
  g_autofree char *profile = cs_test_find_profile ("heat-16x4");
  g_autofree char *folder = cs_test_new_folder ();

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *arguments =
        g_strdup_printf ("flame -o '%s/%s' %s", folder, cases[i].name, cases[i].options);
      g_autoptr (GBytes) picture = NULL;

      cs_assert_text (cs_test_read_cli (profile, arguments), "");
      picture = cs_test_read (folder, cases[i].name);
      g_assert_true (g_str_has_prefix (g_bytes_get_data (picture, NULL), cases[i].start));
    }
}

static void
test_mistakes (void)
{
  g_autofree char *profile = cs_sketch_write (small_sketch, CS_SKETCH_PLAIN);

  cs_test_assert_cli_fails (profile, "flame", 2, "either -o FILE");
  cs_test_assert_cli_fails (profile, "flame --folded -o a.svg", 2, "either -o FILE");
  cs_test_assert_cli_fails (profile, "flame -o a.gif", 2, ".svg, .pdf or .png");
  cs_test_assert_cli_fails (profile, "flame -o a.svg --shape cube", 2, "wheel");
  cs_test_assert_cli_fails (profile, "flame --folded --shape wheel", 2, "describe a picture");
  cs_test_assert_cli_fails (profile, "flame --folded --format csv", 2, "tree --frames");
  cs_test_assert_cli_fails (profile, "flame --folded --root 99", 2, "99");
  cs_test_assert_cli_fails (profile, "flame --folded --derive 'r=1/{cputime}' --metric r", 2,
                            "needs an inclusive sum");
}

int
main (int argc, char **argv)
{
  cs_test_init (&argc, &argv);
  g_test_add_func ("/flame/folded", test_folded);
  g_test_add_func ("/flame/folded-callers", test_folded_callers);
  g_test_add_func ("/flame/folded-text", test_folded_text);
  g_test_add_func ("/flame/folded-pruned", test_folded_pruned);
  g_test_add_func ("/flame/folded-total", test_folded_total);
  g_test_add_func ("/flame/pictures", test_pictures);
  g_test_add_func ("/flame/mistakes", test_mistakes);
  return g_test_run ();
}
