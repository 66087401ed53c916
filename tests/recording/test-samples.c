#include "recordings.h"

#include "measure/recording/cs-kernel-rounds.h"

/* The recording in version-1 must open whole in every release, and so is never changed. In seconds
 * of CPU and real time, with functions named by their offsets:
 *
 *   rank 0 thread 0, from 0 to 4:  100 > 200 has 3 and 3; 100 has 0 and 1; 0.5 and 0 are unsampled
 *   rank 0 thread 1, from 1 to 3:  300 has 1 and 1; 400, partly unwound, has 0.25 and 1
 *   rank 1 thread 0, from 0 on:    100 > 200 has 1 and 1; it waits in 100 > 500, and is seen at 6
 */
#define RANK_0 "samples/node0-10.samples"
#define RANK_1 "samples/node1-10.samples"
#define COSTS "name;CPUTIME (sec): Sum (I);REALTIME (sec): Sum (I)"

static const char *const files[] = { "samples/run.ini", RANK_0, RANK_1 };

static void
copy_file (const char *folder, const char *name, gsize size)
{
  g_autoptr (GBytes) bytes =
    cs_test_read (g_test_get_filename (G_TEST_DIST, "recording", "version-1", NULL), name);

  cs_test_write_data (folder, name, g_bytes_get_data (bytes, NULL),
                      MIN (size, g_bytes_get_size (bytes)));
}

static char *
copy_recording (void)
{
  char *folder = cs_test_new_folder ();

  for (gsize i = 0; i < G_N_ELEMENTS (files); i++)
    copy_file (folder, files[i], G_MAXSIZE);
  return folder;
}

static char *
analyze (const char *folder)
{
  char *messages = NULL;

  g_free (cs_test_run_cli (folder, "analyze", 0, &messages));
  assert_sound (folder);
  return messages;
}

static void
test_version_1 (void)
{
  g_autofree char *folder = copy_recording ();
  g_autofree char *messages = analyze (folder);

  cs_assert_contains (messages, "with 12 samples of 3 threads");
  cs_assert_text (
    cs_test_read_cli_columns (folder, "tree --metric cputime --metric realtime", COSTS),
    "Total|5.75|12\n"
    "<program root>|4.5|10\n"
    "app@0x100|4|10\n"
    "app@0x200|4|4\n"
    "libc.so.6@0x500|0|5\n"
    "<unsampled>|0.5|0\n"
    "<thread root>|1|1\n"
    "app@0x300|1|1\n"
    "<partial unwind>|0.25|1\n"
    "app@0x400|0.25|1\n");
  cs_assert_text (
    cs_test_read_cli_columns (folder, "threads --metric realtime", "rank;thread;value"),
    "0|0|4\n0|1|2\n1|0|6\n");
  cs_assert_text (cs_test_read_cli_columns (folder, "trace --from 1.5 --to 3.5", "name;seconds"),
                  "libc.so.6@0x500|2\napp@0x200|1.5\napp@0x400|1\napp@0x100|0.5\napp@0x300|0.5\n");
}

static void
test_order_of_merging (void)
{
  g_autofree char *usual = copy_recording ();
  g_autofree char *reversed = copy_recording ();
  g_autoptr (GBytes) bytes = cs_test_read (reversed, RANK_0);
  g_autofree char *expected = NULL;

  cs_test_remove (reversed, RANK_0);
  cs_test_write_data (reversed, "samples/z.samples", g_bytes_get_data (bytes, NULL),
                      g_bytes_get_size (bytes));
  g_free (analyze (usual));
  g_free (analyze (reversed));
  expected =
    cs_test_read_cli_columns (usual, "tree --spread", "depth;name;CPUTIME (sec): Sum (I) worst");
  cs_assert_text (
    cs_test_read_cli_columns (reversed, "tree --spread", "depth;name;CPUTIME (sec): Sum (I) worst"),
    expected);
}

static void
test_cut_short (void)
{
  g_autofree char *folder = copy_recording ();
  g_autofree char *messages = NULL;

  copy_file (folder, RANK_0, 8192);
  copy_file (folder, RANK_1, 0);
  g_free (cs_test_run_cli (folder, "analyze", 0, &messages));
  cs_assert_contains (messages, "node0-10.samples: the file is cut short");
  cs_assert_contains (messages, "node1-10.samples: the file has no samples");
  cs_assert_text (cs_test_run_cli (folder, "threads --format csv", 0, NULL),
                  "label,node,rank,thread,value,host,program,name\n"
                  "rank 0 thread 0,268704827,0,0,3.5,node0,app,\n");
  g_assert_true (g_regex_match_simple (
    "^.*\n(\\w+,pass,.*\n){4}files,fail,.*cut short.*\ntrace,pass,",
    cs_test_keep (cs_test_run_cli (folder, "check --format csv", 3, NULL)), 0, 0));
}

static void
test_newer_versions (void)
{
  g_autofree char *folder = copy_recording ();

  cs_test_poke (folder, RANK_1, 16, 4, 9);
  cs_test_assert_cli_fails (folder, "analyze", 1, "version 9, which needs a newer Callscope");
  cs_test_write (folder, "samples/run.ini", "[Recording]\nVersion=3\n");
  cs_test_assert_cli_fails (folder, "analyze", 1, "version 3, which needs a newer Callscope");
}

static void
print_sample_cb (const CsRawRecord *sample, gpointer text)
{
  g_string_append_printf (text, "%u:%u:%u ", sample->event, sample->node,
                          (guint) sample->moment.weight);
}

/* Both events' time is divided 1:3, in order. A much later round without stacks gets none. */
static void
test_kernel_rounds (void)
{
  static const CsRawRecord records[] = {
    { CS_RAW_KERNEL_SAMPLE, 0, .moment = { 1000, 200 } },
    { CS_RAW_KERNEL_SAMPLE, 1, .moment = { 1000, 800 } },
    { CS_RAW_KERNEL_STACK, .node = 5, .moment = { 1100, 10 } },
    { CS_RAW_SAMPLE, 0, .node = 9, .moment = { 1200, 7 } },
    { CS_RAW_KERNEL_SAMPLE, 0, .moment = { 1400, 200 } },
    { CS_RAW_KERNEL_STACK, .node = 6, .moment = { 1500, 30 } },
    { CS_RAW_KERNEL_ROUND },
    { CS_RAW_KERNEL_SAMPLE, 0, .moment = { 2000, 50 } },
    { CS_RAW_KERNEL_ROUND },
    { CS_RAW_KERNEL_SAMPLE, 0, .moment = { CS_NANOSECONDS, 60 } },
  };
  g_autoptr (GString) text = g_string_new (NULL);
  CsKernelRounds *rounds = cs_kernel_rounds_new (print_sample_cb, text);

  for (gsize i = 0; i < G_N_ELEMENTS (records); i++)
    cs_kernel_rounds_add (rounds, &records[i]);
  cs_kernel_rounds_free (rounds);
  g_assert_cmpstr (text->str, ==, "0:5:100 0:6:100 1:5:200 1:6:600 0:9:7 0:6:200 0:6:50 0:0:60 ");
}

static char *
print_round_without_stacks (guint64 kernel_time, guint64 period)
{
  GString *text = g_string_new (NULL);
  CsKernelRounds *rounds = cs_kernel_rounds_new (print_sample_cb, text);

  cs_kernel_rounds_add (rounds,
                        &(CsRawRecord){ CS_RAW_KERNEL_SAMPLE, .moment.weight = kernel_time });
  for (guint i = 0; i < 30; i++)
    cs_kernel_rounds_add (rounds,
                          &(CsRawRecord){ CS_RAW_SAMPLE, .node = 5 + i, .moment.weight = period });
  cs_kernel_rounds_free (rounds);
  return g_string_free (g_string_truncate (text, strcspn (text->str, " ")), FALSE);
}

static void
test_interrupts (void)
{
  cs_assert_text (print_round_without_stacks (4000000, 5000000), "0:5:4000000");
  cs_assert_text (print_round_without_stacks (90000000, 5000000), "0:0:90000000");

  /* A young thread has many samples before its first tick. */
  cs_assert_text (print_round_without_stacks (1000000, 200000), "0:0:1000000");
}

int
main (int argc, char **argv)
{
  init_recording_tests (&argc, &argv);
  g_test_add_func ("/recording/samples/version-1", test_version_1);
  g_test_add_func ("/recording/samples/order-of-merging", test_order_of_merging);
  g_test_add_func ("/recording/samples/cut-short", test_cut_short);
  g_test_add_func ("/recording/samples/newer-versions", test_newer_versions);
  g_test_add_func ("/recording/samples/kernel-rounds", test_kernel_rounds);
  g_test_add_func ("/recording/samples/interrupts", test_interrupts);
  return g_test_run ();
}
