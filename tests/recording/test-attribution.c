#include "recordings.h"

#include "measure/counters/cs-event-encoding.h"

#define CLOCK_OUTSIDE_KERNEL "perf::TASK-CLOCK:u=1:k=0"
#define FAULTS "perf::PAGE-FAULTS"

static void
test_proportions (void)
{
  g_autofree char *output = NULL;
  g_autofree char *database = record ("-- worker threads", 0, &output);
  const double total = get_cost (database, CPU, "*");
  const double spent = get_reported (output, "*/process");

  g_assert_cmpfloat_with_epsilon (total / spent, 1, 0.05);
  g_assert_cmpfloat_with_epsilon (get_cost (database, CPU, "**;work;heavy") / total,
                                  get_reported (output, "*/heavy") / spent, 0.03);
  g_assert_cmpfloat_with_epsilon (get_cost (database, CPU, "**;work;light") / total,
                                  get_reported (output, "*/light") / spent, 0.03);
  assert_cpu_time (database, "<program root>;main;**;work", output, "*/thread0");

  /* A thread's clock also has the kernel's time in no known call, which grows on a busy machine. */
  g_assert_cmpfloat_with_epsilon (get_cost (database, CPU, "<thread root>;work")
                                    + get_cost (database, CPU, "<thread root>;<kernel>"),
                                  get_reported (output, "other/thread?"), SLACK);

  cs_assert_text (cs_test_read_cli_columns (database, "threads", "thread"), "0\n1\n2\n3\n");
  for (guint thread = 0; thread < 4; thread++)
    {
      g_autofree char *arguments = g_strdup_printf ("threads --threads %u", thread);
      g_autofree char *name = g_strdup_printf ("*/thread%u", thread);

      g_assert_cmpfloat_with_epsilon (add_up (database, arguments, "value") / total,
                                      get_reported (output, name) / spent, 0.01);
    }
}

static guint
find_line (const char *text, const char *part)
{
  const char *end = strstr (text, part);
  guint line = 1;

  g_assert_nonnull (end);
  for (; text < end; text++)
    line += *text == '\n';
  return line;
}

static void
test_inlined (void)
{
  g_autofree char *output = NULL;
  g_autofree char *database = record ("-- worker light", 0, &output);
  g_autofree char *file =
    cs_test_read_cli_columns (database, "tree --frames --path '*;main;light'", "file");
  g_autoptr (GBytes) copy = cs_test_read (database, g_strchomp (file));
  g_autofree char *source = g_strndup (g_bytes_get_data (copy, NULL), g_bytes_get_size (copy));
  g_autofree char *expected =
    g_strdup_printf ("inlined|%u\n", find_line (source, "burn (seconds)"));

  g_assert_true (g_str_has_prefix (file, "src/"));
  g_assert_true (g_str_has_suffix (file, "/programs/worker.c"));
  cs_assert_text (
    cs_test_read_cli_columns (database, "tree --path '**;light;burn'", "kind;call_line"), expected);
  assert_cpu_time (database, "<program root>;main;light;burn", output, "*/light");
  g_assert_cmpfloat (add_up (database, "hotspots --by line --name 'burn.h*'", "percent"), >, 80);
}

/* What the child inherits is not counted again, nor what it spent before exec. */
static void
test_fork_and_exec (void)
{
  g_autofree char *worker = find_subject ("worker");
  g_autofree char *quoted = g_shell_quote (worker);
  g_autofree char *rest = g_strdup_printf ("-- %s family", quoted);
  g_autofree char *output = NULL;
  g_autofree char *database = record (rest, 0, &output);

  assert_cpu_time (database, "**;heavy", output, "*/heavy");
  assert_cpu_time (database, "**;before_exec", output, "*/before_exec");
  assert_cpu_time (database, "<program root>;main;light", output, "*/light");
  assert_cpu_time (database, "*", output, "*/process");
  cs_assert_text (cs_test_read_cli_columns (database, "threads", "thread"), "0\n1\n");
}

static void
test_sleeping (void)
{
  g_autofree char *output = NULL;
  g_autofree char *database = record ("--trace -e realtime -e CPUTIME -- worker doze", 0, &output);
  const double seconds = get_reported (output, "*/doze");

  g_assert_cmpfloat (seconds, >=, 1.8);
  g_assert_cmpfloat_with_epsilon (get_cost (database, REAL, "**;doze") / seconds, 1, 0.05);
  g_assert_cmpfloat (get_cost (database, REAL, "**;doze;sleep"), >=, 1 - SLACK);
  g_assert_cmpfloat (get_cost (database, REAL, "**;doze;poll"), >=, 0.2 - SLACK);
  g_assert_cmpfloat (get_cost (database, REAL, "**;doze;select"), >=, 0.2 - SLACK);
  assert_cpu_time (database, "*", output, "*/process");
  g_assert_cmpfloat_with_epsilon (add_up (database, "trace", "seconds"),
                                  get_cost (database, REAL, "*"), SLACK);
}

/* Four threads take turns on fewer cores, and the trace has only the time that they ran. */
static void
test_trace (void)
{
  g_autofree char *database = record ("--trace -- worker threads", 0, NULL);

  g_assert_cmpfloat_with_epsilon (
    add_up (database, "tree --from 0 --frames --path '**;heavy'", "Trace time (sec) (I)"),
    get_cost (database, CPU, "**;heavy"), SLACK);
}

static void
test_counter (void)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *database = NULL;
  g_autofree char *output = NULL;
  struct perf_event_attr attributes;

  if (!cs_event_encode (FAULTS, &attributes, &error))
    {
      g_assert_null (g_getenv ("CALLSCOPE_REQUIRE_COUNTERS"));
      g_test_skip (error->message);
      return;
    }

  database = record ("-e " FAULTS "@100 -e CPUTIME -- worker pages", 0, NULL);
  g_assert_cmpfloat_with_epsilon (get_cost (database, FAULTS, "**;touch_pages"), 20000, 300);
  g_assert_cmpfloat (get_cost (database, CPU, "*"), >, 0);

  g_free (database);
  database = record ("-e " FAULTS "@100 -- worker read", 0, NULL);
  if (!attributes.exclude_kernel)
    g_assert_cmpfloat_with_epsilon (get_cost (database, FAULTS, "**;touch_pages"), 20000, 300);

  /* Without the right to sample in the kernel, its time must not go to the program's code. */
  g_free (database);
  database = record ("-e " CLOCK_OUTSIDE_KERNEL " -- worker kernel", 0, &output);
  g_assert_cmpfloat_with_epsilon (
    get_cost (database, CLOCK_OUTSIDE_KERNEL, "**;light")
      / get_cost (database, CLOCK_OUTSIDE_KERNEL, "*"),
    get_reported (output, "*/light") / get_reported (output, "*/process"), 0.2);
}

static void
test_destructors (void)
{
  g_autofree char *library = find_subject ("libfirst.so");
  g_autofree char *rest = g_strdup_printf ("-- env SLOW_END=1 awkward destructors \"%s\"", library);
  g_autofree char *output = NULL;
  g_autofree char *database = record (rest, 0, &output);

  assert_cpu_time (database, "**;destroy_value", output, "*/destroy_value");
  assert_cpu_time (database, "**;end_plugin", output, "*/end_plugin");
}

static void
test_lambdas_stay_apart (void)
{
  g_autofree char *database = record ("-- thrower lambdas", 0, NULL);

  cs_assert_text (
    cs_test_read_cli_columns (database, "tree --view bottom-up --path 'operator()*'", "name"),
    "operator()\noperator()\n");
}

static void
test_handler_with_full_mask (void)
{
  g_autofree char *output = NULL;
  g_autofree char *database = record ("-- awkward masked", 0, &output);

  assert_cpu_time (database, "**;work_in_handler", output, "*/work_in_handler");
}

static void
test_what_escapes (void)
{
  g_autofree char *database = record ("-- awkward bare", 0, NULL);
  g_autofree char *messages = NULL;

  g_free (cs_test_run_cli (database, "analyze --again", 0, &messages));
  cs_assert_contains (messages, "The kernel counted");
}

static void
test_copies_of_sources_stay (void)
{
  g_autofree char *database = record ("-- worker light", 0, NULL);
  g_autofree char *file =
    cs_test_read_cli_columns (database, "tree --frames --path '*;main;light'", "file");
  g_autoptr (GBytes) copy = NULL;

  cs_test_write (database, g_strchomp (file), "as it ran");
  g_free (cs_test_run_cli (database, "analyze --again", 0, NULL));
  copy = cs_test_read (database, file);
  g_assert_cmpuint (g_bytes_get_size (copy), ==, strlen ("as it ran"));
}

static void
test_too_brief (void)
{
  g_autofree char *output = NULL;
  g_autofree char *database = record ("-e CPUTIME@100000000 -- worker light", 0, &output);
  g_autofree char *messages = NULL;

  assert_cpu_time (database, "*;<unsampled>", output, "*/process");
  g_free (cs_test_run_cli (database, "analyze --again", 0, &messages));
  cs_assert_contains (messages, "% of CPUTIME has no call stack");
}

static void
run_script (const char *folder, const char *script)
{
  g_autofree char *worker = find_subject ("worker");
  const char *const command[] = { "sh", "-ec", script, "sh", worker, NULL };
  int status = -1;

  g_spawn_sync (folder, (char **) command, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, NULL,
                &status, NULL);
  g_assert_cmpint (status, ==, 0);
}

static void
test_stripped (void)
{
  g_autofree char *folder = cs_test_new_folder ();
  g_autofree char *quoted = g_shell_quote (folder);
  g_autofree char *rest = g_strdup_printf ("-- %s/bare light", quoted);
  g_autofree char *database = NULL;
  g_autofree char *messages = NULL;
  g_autofree char *output = NULL;

  run_script (folder, "objcopy --only-keep-debug \"$1\" hidden;"
                      "cp hidden bare.debug;"
                      "objcopy --strip-all --add-gnu-debuglink=bare.debug \"$1\" bare;"
                      "rm bare.debug");
  database = record (rest, 0, &output);
  assert_cpu_time (database, "<program root>;bare@0x*;bare@0x*", output, "*/light");
  cs_assert_text (cs_test_read_cli_columns (database, "tree --path '*;bare@*;bare@*'", "kind"),
                  "function\n");

  run_script (folder, "mv hidden bare.debug");
  g_free (cs_test_run_cli (database, "analyze --again", 0, NULL));
  assert_cpu_time (database, "<program root>;main;light;burn", output, "*/light");

  /* Names from another build would be wrong. */
  run_script (folder, "rm bare bare.debug");
  cs_test_remove (database, "meta.db");
  g_free (cs_test_run_cli (database, "analyze --again", 0, &messages));
  cs_assert_contains (messages, "bare has changed or gone since it ran");
  assert_cpu_time (database, "<program root>;bare@0x*;bare@0x*", output, "*/light");
}

int
main (int argc, char **argv)
{
  init_recording_tests (&argc, &argv);
  g_test_add_func ("/recording/attribution/proportions", test_proportions);
  g_test_add_func ("/recording/attribution/inlined", test_inlined);
  g_test_add_func ("/recording/attribution/fork-and-exec", test_fork_and_exec);
  g_test_add_func ("/recording/attribution/sleeping", test_sleeping);
  g_test_add_func ("/recording/attribution/trace", test_trace);
  g_test_add_func ("/recording/attribution/counter", test_counter);
  g_test_add_func ("/recording/attribution/destructors", test_destructors);
  g_test_add_func ("/recording/attribution/lambdas-stay-apart", test_lambdas_stay_apart);
  g_test_add_func ("/recording/attribution/handler-with-full-mask", test_handler_with_full_mask);
  g_test_add_func ("/recording/attribution/what-escapes", test_what_escapes);
  g_test_add_func ("/recording/attribution/copies-of-sources-stay", test_copies_of_sources_stay);
  g_test_add_func ("/recording/attribution/too-brief", test_too_brief);
  g_test_add_func ("/recording/attribution/stripped", test_stripped);
  return g_test_run ();
}
