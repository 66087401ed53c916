#include "analysis/cs-own-code.h"
#include "reading.h"

#define DEFINITIONS                                                                                \
  "'event_definitions':{'PAPI_TOT_INS':{'type':'delta'},'TEMP':{'type':'instant'}},\n"

/* "step" runs twice inside "run", and once more on a thread that numbers it differently. */
static const char nested[] =
  "{'papi_version':'7.0.1.0',\n" DEFINITIONS "'threads':{\n"
  "'0':{'regions':{\n"
  " '0':{'name':'run','parent_region_id':'-1','real_time_nsec':'100','PAPI_TOT_CYC':'200',\n"
  "      'PAPI_TOT_INS':{'read_1':'50','region_value':'300'},'PAPI_FP_OPS':'50','TEMP':'60'},\n"
  " '1':{'name':'step','parent_region_id':'0','real_time_nsec':'30','PAPI_TOT_CYC':'40',\n"
  "      'PAPI_TOT_INS':'100','PAPI_FP_OPS':'20','TEMP':'61'},\n"
  " '2':{'name':'step','parent_region_id':'0','real_time_nsec':'50','PAPI_TOT_CYC':'60',\n"
  "      'PAPI_TOT_INS':'100','PAPI_FP_OPS':'20','TEMP':'62'}}},\n"
  "'1':{'regions':{\n"
  " '0':{'name':'step','parent_region_id':'-1','real_time_nsec':'25','PAPI_TOT_CYC':'50',\n"
  "      'PAPI_TOT_INS':'200','PAPI_FP_OPS':'50','TEMP':'63'}}}}}\n";

static const char listed[] =
  "{'cpu in mhz':'2000','threads':[\n"
  "{'id':'77','regions':[{'a':{'region_count':'3','cycles':'5000000000','PAPI_DP_OPS':'8',\n"
  "                            'perf::TASK-CLOCK':{'read_1':'1','total':'4'}}},\n"
  " {'b':{'region_count':'1','cycles':'1000000000','PAPI_DP_OPS':'0','perf::TASK-CLOCK':'2'}}]},\n"
  "{'id':'78','regions':[{'a':{'region_count':'2','cycles':'2000000000','PAPI_DP_OPS':'4',\n"
  "                            'perf::TASK-CLOCK':'2'}}]}]}\n";

static char *
print_papi (const char *text, const char *columns)
{
  g_autofree char *json = to_json (text);

  return print_report (json, columns);
}

static void
assert_like_nested (const char *old, const char *replacement)
{
  g_autofree char *text = replace (nested, old, replacement);

  cs_assert_text (print_papi (text, "real_time_nsec (I); real_time_nsec (E); PAPI_TOT_INS"),
                  "= 125 125 500\n1 function run = 100 20 300\n  2 function step = 80 80 200\n"
                  "3 function step = 25 25 200\n");
}

static void
assert_change_refused (const char *old, const char *replacement, CsError code, const char *message)
{
  g_autofree char *text = replace (nested, old, replacement);
  g_autofree char *json = to_json (text);

  assert_refused (json, code, message);
}

static CsExperiment *
open_pair (const char *first_name, const char *second_name, const char *second_text)
{
  g_autofree char *folder = cs_test_new_folder ();
  g_autofree char *first = to_json (nested);
  g_autofree char *second = to_json (second_text);

  cs_test_write (folder, first_name, first);
  cs_test_write (folder, second_name, second);
  return cs_test_open (folder);
}

static void
test_regions_are_own_code (void)
{
  g_autoptr (CsExperiment) experiment = open_pair ("rank_000000.json", "rank_000001.json", nested);
  const CsTree *tree = cs_experiment_get_tree (experiment);
  g_autofree gboolean *is_own = cs_classify_own_code (experiment);

  g_assert_cmpuint (tree->n_rows, ==, 4);
  for (CsRow row = 1; row < tree->n_rows; row++)
    g_assert_true (is_own[tree->procedure[row]]);
}

static void
test_calls_rates_and_readings (void)
{
  cs_assert_text (print_papi (nested, "region_count (E); IPC; FLOP/s; TEMP (E)"),
                  "= 4 2 8e+08 -\n1 function run = 1 1.5 5e+08 60\n"
                  "  2 function step = 2 2 5e+08 -\n3 function step = 1 4 2e+09 63\n");
}

static void
test_array_layout (void)
{
  g_autofree char *json = to_json (listed);
  g_autoptr (CsExperiment) experiment = open_report (json);

  cs_assert_text (cs_test_print_tree (experiment, "cycles; region_count (E); DP FLOP/s"),
                  "= - - -\n1 function a = 7e+09 5 2e+09\n2 function b = 1e+09 1 0\n");
  cs_assert_text (cs_test_print_threads (experiment, 1, "cycles"), "5e+09 2e+09");
}

static void
test_ranks_and_threads (void)
{
  g_autofree char *slower = replace (nested, "'real_time_nsec':'100'", "'real_time_nsec':'140'");
  g_autoptr (CsExperiment) experiment = open_pair ("rank_000000.json", "rank_000001.json", slower);

  cs_assert_text (cs_test_print_warnings (experiment), "");
  cs_assert_text (cs_test_print_labelled (experiment, 1, "real_time_nsec (E)", NULL),
                  "rank 0 thread 0 = 20, rank 0 thread 1 = 0, rank 1 thread 0 = 60, "
                  "rank 1 thread 1 = 0");
  cs_assert_text (cs_test_print_threads (experiment, 0, "real_time_nsec"), "100 25 140 25");
}

static void
test_separate_runs (void)
{
  g_autoptr (CsExperiment) random = open_pair ("rank_533106.json", "rank_018956.json", nested);
  g_autoptr (CsExperiment) mixed = open_pair ("rank_000000.json", "rank_0001", listed);
  g_autofree char *about_names = cs_test_print_warnings (random);
  g_autofree char *about_events = cs_test_print_warnings (mixed);
  g_autofree char *metrics = cs_test_print_metrics (cs_experiment_get_metrics (mixed));

  cs_assert_contains (about_names, "not numbered by rank");
  cs_assert_contains (about_events, "different events");
  g_assert_null (strstr (metrics, "IPC"));
}

static void
test_ways_of_saving (void)
{
  assert_like_nested ("{'papi_version'", "\xef\xbb\xbf\n{'papi_version'");
  assert_like_nested ("\n", "\r\n\r\n");
  assert_like_nested ("'100'", "100");
  assert_like_nested ("7.0.1.0", "caf\xe9");
  assert_like_nested ("'name':'step','parent_region_id':'0'", "'parent_region_id':0,'name':'step'");
  assert_like_nested ("'name':'run',", "'name':'run','remarks':'see the log',");
  assert_like_nested ("'threads':", "'title':'Run #2, a/b','threads':");
}

static void
test_refused (void)
{
  assert_change_refused ("'300'", "'3,5'", CS_ERROR_DAMAGED,
                         "“PAPI_TOT_INS” in the region “run” is not a number");
  assert_change_refused ("_id':'0'", "_id':'9'", CS_ERROR_DAMAGED, "has a parent that");
  assert_change_refused ("'TEMP':'61'", "'TEMP' '61'", CS_ERROR_DAMAGED, ":8:");
  assert_change_refused ("'1':{'regions'", "'1' {'regions'", CS_ERROR_DAMAGED, ":11:");
  assert_change_refused ("'threads':", "'notes':[[[{'a' 1}]]],'threads':", CS_ERROR_DAMAGED, ":3:");
  assert_change_refused (" '2':{", " '3':[0],'2':{", CS_ERROR_DAMAGED, "not laid out");
  assert_change_refused ("}}}}}", "}}", CS_ERROR_DAMAGED, "cut short");
  assert_change_refused ("}}}}}", "}}}}}{'threads':{}}", CS_ERROR_FORMAT, "several JSON documents");
  assert_change_refused ("'threads'", "'THREADS'", CS_ERROR_FORMAT, "no “threads”");
  assert_change_refused ("{'papi_version'", "Run 2\n{'papi_version'", CS_ERROR_FORMAT,
                         "other text before PAPI’s output");
}

static void
test_only_differences_are_added (void)
{
  g_autofree char *averaged = replace (nested, "instant", "region-average");
  g_autofree char *unknown = replace (nested, "instant", "peak");

  cs_assert_text (print_papi (averaged, "TEMP (E)"),
                  "= -\n1 function run = 60\n  2 function step = 61.5\n3 function step = 63\n");
  cs_assert_text (print_papi (unknown, "TEMP (E)"),
                  "= -\n1 function run = 60\n  2 function step = -\n3 function step = 63\n");
}

static void
test_unknown_nesting (void)
{
  g_autofree char *json = to_json (listed);
  g_autofree char *path = write_report (json);
  g_autofree char *messages = NULL;
  g_autofree char *table =
    cs_test_run_cli (path, "tree --metric cycles --format csv", 0, &messages);

  cs_assert_contains (table, "Total,,,,,,\n");
  cs_assert_contains (table, "a,,,,,,7000000000\n");
  cs_assert_contains (messages, "the run has no total");
  cs_assert_contains (messages, "costs by line, file or module are unknown");
  for (const char *const *arguments =
         (const char *const[]){ "tree --threads 0 --format csv", "hotspots --format csv",
                                "check --format csv", NULL };
       *arguments != NULL; arguments++)
    {
      g_autofree char *output = cs_test_run_cli (path, *arguments, 0, NULL);

      g_assert_null (strstr (output, "6000000000"));
      g_assert_null (strstr (output, "8000000000"));
    }
  g_assert_null (strstr (messages, "no samples"));
}

static void
test_no_sums_without_nesting (void)
{
  g_autofree char *json = to_json (listed);
  g_autofree char *path = write_report (json);
  g_autofree char *quoted = g_shell_quote (path);
  g_autofree char *compare = g_strdup_printf ("compare %s --fail-above 5", quoted);
  g_autofree char *verdict = cs_test_run_cli (path, compare, 3, NULL);
  g_autofree char *modules = cs_test_run_cli (
    path, "tree --view flat --depth 1 --metric cycles --metric 'cycles max' --format csv", 0, NULL);

  cs_assert_contains (verdict, "the totals cannot be compared");
  g_assert_true (g_str_has_suffix (modules, "module,<unknown module>,,,,,,,\n"));
}

static void
test_no_self_cost_without_nesting (void)
{
  g_autofree char *json = to_json (listed);
  g_autofree char *path = write_report (json);
  g_autofree char *quoted = g_shell_quote (path);
  g_autofree char *compare = g_strconcat ("compare ", quoted, NULL);
  g_autofree char *modules = cs_test_run_cli (path, "hotspots --by module", 0, NULL);
  g_autofree char *ranking = cs_test_run_cli (path, "hotspots --format csv", 0, NULL);
  g_autofree char *table = cs_test_run_cli (path, "tree --format csv", 0, NULL);

  for (const char *const *arguments = (const char *const[]){ "tree", "hotspots", compare, NULL };
       *arguments != NULL; arguments++)
    {
      g_autofree char *output = cs_test_run_cli (path, *arguments, 0, NULL);

      cs_assert_contains (output, "7.00 G");
      g_assert_null (strstr (output, "Self"));
      g_assert_null (strstr (output, "(self)"));
    }
  cs_assert_contains (modules, "cannot be added up");
  cs_assert_contains (ranking, "1,a,,,,,7000000000,\n2,b,");
  cs_assert_contains (table, "call_line,cycles (I),cycles (E),");
}

static void
test_job_log (void)
{
  g_autofree char *json = to_json (nested);
  g_autofree char *one = g_strdup_printf ("it's step {1} #2\n\nPAPI-HL Output:\n%s\ndone\n", json);
  g_autofree char *two = g_strconcat (one, one, NULL);
  g_autofree char *mixed = replace (one, "\n\"1\":", "\nstep 2 done\n\"1\":");
  g_autoptr (CsExperiment) single = open_report (one);
  g_autoptr (CsExperiment) pair = open_report (two);
  g_autofree char *warnings = cs_test_print_warnings (pair);

  cs_assert_text (cs_test_print_threads (single, 0, "real_time_nsec"), "100 25");
  cs_assert_text (cs_test_print_warnings (single), "");
  cs_assert_text (cs_test_print_row (pair, 0, "real_time_nsec"), "250");
  cs_assert_contains (warnings, "several processes");
  assert_refused (mixed, CS_ERROR_DAMAGED, "other lines may be mixed");
}

static void
test_missing_ranks (void)
{
  g_autoptr (CsExperiment) one = open_pair ("rank_000000.json", "rank_000002.json", nested);
  g_autoptr (CsExperiment) more = open_pair ("rank_000002.json", "rank_000004.json", nested);
  g_autoptr (CsExperiment) none = open_pair ("rank_000000.json", "._rank_000002.json", "x");
  g_autofree char *warnings = cs_test_print_warnings (more);

  cs_assert_text (cs_test_print_warnings (one),
                  "1 of the ranks from 0 to 2 has no file: rank 1. The sums leave it out.\n");
  cs_assert_contains (warnings, "3 of the ranks from 0 to 4 have no file, the first being rank 0");
  cs_assert_text (cs_test_print_warnings (none), "");
}

int
main (int argc, char **argv)
{
  cs_test_init (&argc, &argv);
  g_test_add_func ("/reports/papi/calls-rates-and-readings", test_calls_rates_and_readings);
  g_test_add_func ("/reports/papi/array-layout", test_array_layout);
  g_test_add_func ("/reports/papi/ranks-and-threads", test_ranks_and_threads);
  g_test_add_func ("/reports/papi/separate-runs", test_separate_runs);
  g_test_add_func ("/reports/papi/ways-of-saving", test_ways_of_saving);
  g_test_add_func ("/reports/papi/refused", test_refused);
  g_test_add_func ("/reports/papi/only-differences-are-added", test_only_differences_are_added);
  g_test_add_func ("/reports/papi/unknown-nesting", test_unknown_nesting);
  g_test_add_func ("/reports/papi/no-sums-without-nesting", test_no_sums_without_nesting);
  g_test_add_func ("/reports/papi/no-self-cost-without-nesting", test_no_self_cost_without_nesting);
  g_test_add_func ("/reports/papi/regions-are-own-code", test_regions_are_own_code);
  g_test_add_func ("/reports/papi/job-log", test_job_log);
  g_test_add_func ("/reports/papi/missing-ranks", test_missing_ranks);
  return g_test_run ();
}
