#include "config.h"

#include "fuzz/questions.h"
#include "fuzz/targets.h"
#include "remote/cs-remote-profile.h"
#include "sshd.h"
#include "support/cs-test-cli.h"
#include "support/cs-test-files.h"
#include "support/cs-test-view.h"
#include "support/cs-test.h"

#if HAVE_MEASURE
#include "measure/analysis/cs-hpcrun-format.h"
#endif

/* A second profile is @, and a local one %. */
static const char *const commands[] = {
  "info",
  "metrics",
  "check",
  "overview",
  "groups",
  "trace",
  "trace --blame",
  "tree --spread",
  "tree --view bottom-up --spread --group rank --depth 3",
  "tree --view flat --threads 0 --own-code --fold-recursion --derive 'x=2*depth'",
  "tree --from 0.5 --spread --depth 4",
  "hotspots --by line",
  "calls --function main",
  "threads --function main --hide-below main",
  "flame --folded",
  "compare @ --view top-down --of lost --depth 4",
  "compare % --of max",
  "study @ % --x 1,2,3",
};

static const struct
{
  const char *input; /* of a fuzz target */
  const char *member;
} formats[] = {
  { "v4/plain", "" },
  { "v4/old", "" },
  { "xml/flat", "" },
  { "threads/merged", "" },
  { "vtune/stack", "report.csv" },
  { "papi/nested", "" },
  { "cube/both-orders", "" },
  { "cubex/small", "profile.cubex" },
  { "tau/sampled", "" },
  { "perf/stacks", "perf.txt" },
  { "folded/one-value", "stacks.txt" },
  { "archives/zip", "profile" },
#if HAVE_MEASURE
  { "hpcrun/version-4", "m" },
#endif
};

static char *
replace (const char *text, const char *old, const char *new)
{
  GString *result = g_string_new (text);

  g_string_replace (result, old, new, 0);
  return g_string_free (result, FALSE);
}

/* The exit status and the output. */
static char *
run (const char *command, const char *location, const char *local)
{
  const char *with_local =
    cs_test_keep (replace (command, "%", cs_test_keep (g_shell_quote (local))));
  const char *whole =
    cs_test_keep (replace (with_local, "@", cs_test_keep (g_shell_quote (location))));
  g_autofree char *arguments =
    g_strconcat (whole, g_str_has_prefix (command, "flame") ? "" : " --format csv", NULL);
  g_autoptr (GSubprocess) process = cs_test_start_cli (location, arguments);
  g_autofree char *output = NULL;
  g_autofree char *messages = NULL;

  g_assert_true (g_subprocess_communicate_utf8 (process, NULL, NULL, &output, &messages, NULL));
  g_assert_null (strstr (messages, "CRITICAL"));
  return g_strdup_printf ("%s: %d\n%s", command, g_subprocess_get_exit_status (process), output);
}

/* Gives how many commands succeeded. */
static guint
assert_same_answers (const char *path)
{
  const char *location = on_host ("shared", path);
  g_autofree char *before = cs_test_describe_folder (cs_test_keep (g_path_get_dirname (path)));
  g_autoptr (CsExperiment) here = cs_test_open (path);
  g_autoptr (CsExperiment) there = cs_open_location (location, 0, NULL, NULL);
  guint n_succeeded = 0;

  cs_assert_text (replace (cs_test_keep (ask_everything (there)), "ssh://shared", ""),
                  cs_test_keep (ask_everything (here)));
  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    {
      g_autofree char *local = run (commands[i], path, path);

      cs_assert_text (run (commands[i], location, path), local);
      n_succeeded += g_str_has_prefix (local + strlen (commands[i]), ": 0\n");
    }
  cs_assert_text (cs_test_describe_folder (cs_test_keep (g_path_get_dirname (path))), before);
  return n_succeeded;
}

static void
check_format (gconstpointer position)
{
  const char *input = formats[GPOINTER_TO_UINT (position)].input;
  const FuzzTarget *target = fuzz_find_target (cs_test_keep (g_path_get_dirname (input)));
  g_autofree char *inputs = g_test_build_filename (G_TEST_DIST, "fuzz", "inputs", NULL);
  g_autoptr (GBytes) bytes = cs_test_read (inputs, input);
  g_autofree char *parent = cs_test_new_folder ();
  g_autofree char *folder = g_build_filename (parent, "it's a run", NULL);
  g_autofree char *path =
    g_build_filename (folder, formats[GPOINTER_TO_UINT (position)].member, NULL);

  if (start_sshd () == NULL)
    return;

  g_setenv ("XDG_CACHE_HOME", cs_test_keep (cs_test_new_folder ()), TRUE);
  fuzz_prepare (target, inputs, folder);
  g_assert_true (
    fuzz_run (target, folder, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes)));
  g_assert_cmpuint (assert_same_answers (path), >=, 5);
}

static void
test_example (void)
{
  if (start_sshd () != NULL)
    g_assert_cmpuint (assert_same_answers (cs_test_keep (cs_test_find_profile ("heat-16x4"))), ==,
                      G_N_ELEMENTS (commands));
}

static void
test_folder_of_runs (void)
{
  g_autofree char *series =
    g_test_build_filename (G_TEST_DIST, "..", "data", "examples", "orbits-scaling", NULL);
  const char *arguments = "study --scaling strong --by function --format json";

  if (start_sshd () != NULL)
    cs_assert_text (cs_test_read_cli (on_host ("cluster", series), arguments),
                    cs_test_keep (cs_test_read_cli (series, arguments)));
}

int
main (int argc, char **argv)
{
  cs_test_init (&argc, &argv);
#if HAVE_MEASURE
  cs_hpcrun_format_enable ();
#endif
  for (guint i = 0; i < G_N_ELEMENTS (formats); i++)
    {
      g_autofree char *name = g_strconcat ("/formats/", formats[i].input, NULL);

      g_test_add_data_func (name, GUINT_TO_POINTER (i), check_format);
    }
  g_test_add_func ("/formats/example", test_example);
  g_test_add_func ("/formats/folder-of-runs", test_folder_of_runs);
  return g_test_run ();
}
