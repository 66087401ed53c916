#include <string.h>

#include "support/cs-sketch-v4.h"
#include "support/cs-test-cli.h"
#include "support/cs-test-files.h"
#include "support/cs-test.h"

/* 200 s in all. */
static char *
write_profile (void)
{
  return cs_sketch_write ("metric CPUTIME (sec)\n"
                          "metric cycles\n"
                          "1 entry main\n"
                          "  2 function main /a/main.c:10\n"
                          "    3 line /a/main.c:11\n"
                          "      4 function start /a/io.c:1 = 49 / 900\n"
                          "        5 function tiny /a/io.c:9 = 1\n"
                          "    6 loop /a/main.c:12\n"
                          "      7 line /a/main.c:13 = 30\n"
                          "        8 inlined solve /a/solve.h:5 = 70 / 100\n"
                          "          9 instruction 0x4f in=/lib/libm.so = 50\n",
                          CS_SKETCH_PLAIN);
}

static char *
list_ids (const char *arguments)
{
  g_autofree char *profile = write_profile ();

  return g_strchomp (g_strdelimit (cs_test_read_cli_columns (profile, arguments, "id"), "\n", ' '));
}

static void
test_csv (void)
{
  g_autofree char *profile = write_profile ();

  cs_assert_text (cs_test_read_cli (profile,
                                    "tree --metric 'cputime (E)' --metric cycles --sort cputime "
                                    "--format csv"),
                  "id,parent,depth,kind,name,file,line,module,call_file,call_line,"
                  "CPUTIME (sec): Sum (E),cycles: Sum (I)\n"
                  "0,,0,root,Total,,,,,,200,1000\n"
                  "1,0,1,entry,<program root>,,,,,,0,1000\n"
                  "2,1,2,function,main,/a/main.c,10,/bin/app,,,30,1000\n"
                  "6,2,3,loop,loop at main.c: 12,/a/main.c,12,/bin/app,,,30,100\n"
                  "8,6,4,inlined,solve,/a/solve.h,5,/bin/app,/a/main.c,13,70,100\n"
                  "9,8,5,instruction,libm.so@0x4f,,,/lib/libm.so,,,50,0\n"
                  "7,6,4,line,main.c: 13,/a/main.c,13,/bin/app,,,30,0\n"
                  "4,2,3,function,start,/a/io.c,1,/bin/app,/a/main.c,11,49,900\n"
                  "5,4,4,function,tiny,/a/io.c,9,/bin/app,,,1,0\n");
}

static void
test_json (void)
{
  g_autofree char *profile = write_profile ();

  cs_assert_text (cs_test_read_cli (profile, "tree --root 4 --depth 0 --format=json"),
                  "[\n{\"id\": 4, \"parent\": null, \"depth\": 0, \"kind\": \"function\", "
                  "\"name\": \"start\", \"file\": \"/a/io.c\", \"line\": 1, "
                  "\"module\": \"/bin/app\", \"call_file\": \"/a/main.c\", \"call_line\": 11, "
                  "\"CPUTIME (sec): Sum (I)\": 50, \"CPUTIME (sec): Sum (E)\": 49, "
                  "\"cycles: Sum (I)\": 900, \"cycles: Sum (E)\": 900}\n]\n");
}

static void
test_text (void)
{
  g_autofree char *profile = write_profile ();
  g_autofree char *text = cs_test_read_cli (profile, "tree");
  g_autofree char *whole = cs_test_read_cli (profile, "tree --min-percent 0");

  cs_assert_contains (text, "CPU time");
  g_assert_true (g_regex_match_simple ("^(?=.*solve).*120 s +60\\.0%", text, G_REGEX_MULTILINE, 0));
  cs_assert_contains (text, "--min-percent");
  g_assert_null (strstr (text, "tiny"));
  cs_assert_contains (whole, "tiny");
}

static void
test_order (void)
{
  cs_assert_text (list_ids ("tree"), "0 1 2 6 8 9 7 4 5");
  cs_assert_text (list_ids ("tree --metric cycles --metric cputime"), "0 1 2 4 5 6 8 9 7");
  cs_assert_text (list_ids ("tree --sort 'cputime (E)'"), "0 1 2 4 5 6 8 9 7");
}

static void
test_depth_and_root (void)
{
  g_autofree char *profile = write_profile ();

  cs_assert_text (list_ids ("tree --depth 0"), "0");
  cs_assert_text (list_ids ("tree --depth 3"), "0 1 2 6 4");
  cs_assert_text (cs_test_read_cli_columns (profile, "tree --root 6 --depth 1", "id;parent;depth"),
                  "6||0\n8|6|1\n7|6|1\n");
}

static void
test_min_percent (void)
{
  cs_assert_text (list_ids ("tree --min-percent 25"), "0 1 2 6 8 9 4");
  cs_assert_text (list_ids ("tree --min-percent 25.1"), "0 1 2 6 8");

  /* It goes by the run's inclusive total, whatever the first row and column. */
  cs_assert_text (list_ids ("tree --min-percent 30 --root 6"), "6 8");
  cs_assert_text (list_ids ("tree --min-percent 30 --metric 'cputime (E)'"), "0 1 2 6 8");
}

static void
test_hot_path (void)
{
  cs_assert_text (list_ids ("tree --hot-path"), "0 1 2 6 8");
  cs_assert_text (list_ids ("tree --hot-path=40"), "0 1 2 6 8 9");
  cs_assert_text (list_ids ("tree --hot-path=80"), "0 1 2");
  cs_assert_text (list_ids ("tree --hot-path --metric cycles"), "0 1 2 4");
  cs_assert_text (list_ids ("tree --hot-path --root 6"), "6 8");
  cs_assert_text (list_ids ("tree --hot-path --depth 2"), "0 1 2");
}

static void
test_hot_path_before_profile (void)
{
  g_autofree char *heat = cs_test_find_profile ("heat-16x4");
  g_autofree char *quoted = g_shell_quote (heat);
  g_autofree char *arguments = g_strconcat ("tree --hot-path ", quoted, NULL);
  g_autofree char *path = cs_test_read_cli_columns (NULL, arguments, "id;name");

  cs_assert_contains (path, "\n1036|refine_cell\n");
}

static void
test_wrong_usage (void)
{
  static const char *const mistakes[][2] = {
    { "tree --metric misses", "CPUTIME (sec): Sum (I)" },
    { "tree --sort misses", "CPUTIME (sec): Sum (I)" },
    { "tree --root 99", "99" },
    { "tree --root 4294967298", "4294967298" },
    { "tree --root main", "main" },
    { "tree --depth=-1", "--depth" },
    { "tree --min-percent=-1", "--min-percent" },
    { "tree --min-percent nan", "--min-percent" },
    { "tree --hot-path=101", "--hot-path" },
    { "tree --hot-path=half", "--hot-path" },
  };
  g_autofree char *profile = write_profile ();

  for (gsize i = 0; i < G_N_ELEMENTS (mistakes); i++)
    cs_test_assert_cli_fails (profile, mistakes[i][0], 2, mistakes[i][1]);
}

int
main (int argc, char **argv)
{
  cs_test_init (&argc, &argv);
  g_test_add_func ("/tree-command/csv", test_csv);
  g_test_add_func ("/tree-command/json", test_json);
  g_test_add_func ("/tree-command/text", test_text);
  g_test_add_func ("/tree-command/order", test_order);
  g_test_add_func ("/tree-command/depth-and-root", test_depth_and_root);
  g_test_add_func ("/tree-command/min-percent", test_min_percent);
  g_test_add_func ("/tree-command/hot-path", test_hot_path);
  g_test_add_func ("/tree-command/hot-path-before-profile", test_hot_path_before_profile);
  g_test_add_func ("/tree-command/wrong-usage", test_wrong_usage);
  return g_test_run ();
}
