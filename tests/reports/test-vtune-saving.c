#include "reading.h"

#define HEADER "Function,CPU Time,Loads,Module\n"
#define ROWS "solve,2.5,3000,app\n\"f<a, b>\",1.25,500,libf.so\n"
#define CLEAN HEADER ROWS

static void
assert_like_clean (const char *text)
{
  g_test_message ("%s", text);
  cs_assert_text (print_report (text, "CPU Time; Loads"),
                  "= 3.75 3500\n1 function solve = 2.5 3000\n2 function f<a, b> = 1.25 500\n");
}

static void
test_text_conventions (void)
{
  g_autofree char *windows = replace (CLEAN, "\n", "\r\n");

  assert_like_clean (CLEAN);
  assert_like_clean ("\xef\xbb\xbf" CLEAN);
  assert_like_clean (windows);
}

static void
test_other_lines (void)
{
  assert_like_clean ("vtune: Using result path `r000hs'\nwar:Column filter is ON.\n" CLEAN
                     "vtune: Executing actions 100 % done\n");
  assert_like_clean ("Hotspots, by function,,\nFunction, sorted\n\n" CLEAN);
  assert_like_clean ("\n" HEADER "\n,,,\n" ROWS ",\n  \n");
}

static void
test_other_columns (void)
{
  assert_like_clean ("FUNCTION,cpu time,LOADS,module\n" ROWS);
  assert_like_clean ("Module,Loads,Function,CPU Time\n"
                     "app,3000,solve,2.5\nlibf.so,500,\"f<a, b>\",1.25\n");
  assert_like_clean ("Rank,Function,Notes,CPU Time,Loads,Module,,\n"
                     "1,solve,\"slow,\nsee \"\"log\"\"\",2.5,3000,app,,\n"
                     "2,\"f<a, b>\",,1.25,500,libf.so,,\n");
}

static void
test_total_rows (void)
{
  static const char *const labels[] = { "Total", "total", "Grand total", "Sum", "" };

  for (gsize i = 0; i < G_N_ELEMENTS (labels); i++)
    {
      g_autofree char *below = g_strconcat (CLEAN, labels[i], ",3.75,3500,\n", NULL);
      g_autofree char *above = g_strconcat (HEADER, labels[i], ",3.75,3500,\n" ROWS, NULL);

      assert_like_clean (below);
      assert_like_clean (above);
    }

  cs_assert_text (print_report ("Source File,Source Line,CPU Time\na.c,1,2.0\na.c,2,1.0\n"
                                "Total,3,3.0\n",
                                "CPU Time"),
                  "= 3\n1 function a.c = 3\n  2 line a.c: 1 = 2\n  3 line a.c: 2 = 1\n");
}

static void
test_functions_named_like_totals (void)
{
  cs_assert_text (print_report ("Function,CPU Time,Module\nf,1,app\nTotal,1,app\n", "CPU Time"),
                  "= 2\n1 function f = 1\n2 function Total = 1\n");
  cs_assert_text (print_report ("Function,CPU Time\nf,5\ntotal,1\n", "CPU Time"),
                  "= 6\n1 function f = 5\n2 function total = 1\n");
  cs_assert_text (print_report ("Function,CPU Time\nSum,5\nf,1\n", "CPU Time"),
                  "= 6\n1 function Sum = 5\n2 function f = 1\n");
}

static void
test_delimiters (void)
{
  g_autofree char *path = write_report ("Function/CPU Time\nf/2.5\n");

  assert_like_clean ("Function\tCPU Time\tLoads\nsolve\t2.5\t3000\nf<a, b>\t1.25\t500\n");
  assert_like_clean ("Function;CPU Time;Loads\nsolve;2.5;3000\nf<a, b>;1.25;500\n");
  assert_like_clean ("Function^CPU Time^Loads\nsolve^2.5^3000\nf<a, b>^1.25^500\n");
  assert_like_clean ("Function|CPU Time|Loads\nsolve|2.5|3000\nf<a, b>|1.25|500\n");
  assert_like_clean ("Function;CPU Time;Loads;Notes, if any, by me, today, or not\n"
                     "solve;2.5;3000;x\nf<a, b>;1.25;500;\n");
  assert_like_clean ("Function | CPU Time\n" CLEAN);
  cs_test_assert_cli_fails (path, "hotspots", 1, "header of a VTune report");
  cs_assert_text (cs_test_read_cli_columns (path, "hotspots --delimiter /", "name;exclusive"),
                  "f|2.5\n");
}

static void
test_decimal_commas (void)
{
  assert_like_clean ("Function;CPU Time;Loads\nsolve;2,5;3.000\nf<a, b>;1,250;5,00E+02\n");
  assert_like_clean ("Function,CPU Time,Loads\nsolve,\"2,5\",3000\n\"f<a, b>\",\"1,25\",500\n");
}

static void
test_ambiguous (void)
{
  assert_refused ("Function;CPU Time\nf;1,234\n", CS_ERROR_FORMAT,
                  "line 2: “1,234” may have decimals or thousands");
  assert_refused ("Function;CPU Time\nf;1,5\ng;2.5\n", CS_ERROR_FORMAT,
                  "“2.5” on line 3, “1,5” on line 2");
  assert_refused (HEADER "f,1,5,3000,app\n", CS_ERROR_DAMAGED, "line 2 has 5 cells");
  assert_refused (CLEAN "g,1.0", CS_ERROR_DAMAGED, "line 4 has 2 cells");
  assert_refused (CLEAN CLEAN, CS_ERROR_DAMAGED, "line 4: “CPU Time” under “CPU Time”");
  assert_refused ("Function,CPU Time,CPU Time\nf,1,2\n", CS_ERROR_FORMAT, "two columns");
}

static void
test_not_utf8 (void)
{
  static const char *const encodings[] = { "UTF-16LE", "UTF-16BE" };
  g_autofree char *folder = cs_test_new_folder ();
  g_autofree char *path = g_build_filename (folder, "report", NULL);
  g_autofree char *zeroed = g_strnfill (1000, '\n');

  cs_assert_text (print_report (HEADER "caf\xe9,1,1,app\n", "CPU Time"),
                  "= 1\n1 function caf� = 1\n");

  for (gsize i = 0; i < G_N_ELEMENTS (encodings); i++)
    {
      gsize size;
      g_autofree char *wide = g_convert ("\xef\xbb\xbf" HEADER "größe,1.5,1,app\r\n", -1,
                                         encodings[i], "UTF-8", NULL, &size, NULL);

      cs_test_write_data (folder, "report", wide, size);
      cs_assert_text (cs_test_read_cli_columns (path, "hotspots", "name;exclusive"), "größe|1.5\n");
    }

  memcpy (zeroed, CLEAN, sizeof CLEAN - 1);
  zeroed[900] = '\0';
  cs_test_write_data (folder, "report", zeroed, 1000);
  cs_test_assert_cli_fails (path, "hotspots", 1, "zero bytes");
}

static void
test_progress_before_header (void)
{
  g_autoptr (GString) log = g_string_new ("vtune: Using result path `r000hs'\n");

  for (guint i = 0; i < 2000; i++)
    g_string_append (log, "\rvtune: Executing actions 19 % Resolving information          ");
  g_string_append (log, "\rvtune: Executing actions 75 % Generating a report            ");
  g_string_append (log, "Function  CPU Time  Loads\n--------  --------  -----\n"
                        "solve       2.500s  3,000\nf<a, b>     1.250s    500\n");
  assert_like_clean (log->str);
  assert_like_clean ("amplxe: Executing actions 50 % Generating a report       " CLEAN);
}

static void
test_counts_have_no_decimals (void)
{
  cs_assert_text (
    print_report ("Function  Loads\n--------  -----\nf         6,000\ng            40\n", "Loads"),
    "= 6040\n1 function f = 6000\n2 function g = 40\n");
  cs_assert_text (print_report ("Function;CPU Time;Loads\nf;1,250;6.000\n", "CPU Time; Loads"),
                  "= 1.25 6000\n1 function f = 1.25 6000\n");
  assert_refused ("Function;CPU Time;Loads\nf;1,250;6,000\n", CS_ERROR_FORMAT,
                  "may have decimals or thousands");
}

int
main (int argc, char **argv)
{
  cs_test_init (&argc, &argv);
  g_test_add_func ("/reports/vtune-saving/text-conventions", test_text_conventions);
  g_test_add_func ("/reports/vtune-saving/other-lines", test_other_lines);
  g_test_add_func ("/reports/vtune-saving/other-columns", test_other_columns);
  g_test_add_func ("/reports/vtune-saving/total-rows", test_total_rows);
  g_test_add_func ("/reports/vtune-saving/functions-named-like-totals",
                   test_functions_named_like_totals);
  g_test_add_func ("/reports/vtune-saving/delimiters", test_delimiters);
  g_test_add_func ("/reports/vtune-saving/decimal-commas", test_decimal_commas);
  g_test_add_func ("/reports/vtune-saving/ambiguous", test_ambiguous);
  g_test_add_func ("/reports/vtune-saving/not-utf8", test_not_utf8);
  g_test_add_func ("/reports/vtune-saving/progress-before-header", test_progress_before_header);
  g_test_add_func ("/reports/vtune-saving/counts-have-no-decimals", test_counts_have_no_decimals);
  return g_test_run ();
}
