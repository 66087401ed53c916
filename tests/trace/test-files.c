#include "analysis/trace/cs-trace-statistics.h"
#include "support/cs-test-cli.h"
#include "support/cs-test-files.h"
#include "support/cs-test-trace.h"
#include "support/cs-test-view.h"
#include "support/cs-test-xml.h"
#include "support/cs-test.h"

#define NANOSECOND_CLOCK "<TraceDBTable><TraceDB i='0' u='1000000000'/></TraceDBTable>"
#define FIRST_FILE "a-b.out-000000-000-7f0101-41-0.hpctrace"
#define SECOND_FILE "a-b.out-000010-000-7f0101-42-0.hpctrace"

/* The seconds at which a record's time is stored as 0, and as more than any clock shows. */
#define ZERO "-1700000000"
#define GARBAGE "5000000000"

static const char sketch[] = "thread rank=0\nthread rank=1\n1 entry main\n"
                             "  2 function f = 1\n  3 function g = 1\n";

/* Trace ids differ from node ids, and the inlined region is no frame. */
static const char xml_tree[] =
  "<PF i='2' n={main} f={a.c} lm={app} l='1'>[2=1]"
  "<S i='3' l='2' it='5'/>"
  "<Pr i='4' n={region} f={a.c} l='3' a='1'><S i='5' l='4' it='3'/></Pr>"
  "<C i='6' l='5'><PF i='7' n={f} f={a.c} lm={app} l='9'><S i='8' l='9' it='2'/></PF></C></PF>"
  "<PF i='9' n={<no activity>}3 f={a.c} lm={app}><S i='10' it='4'/></PF>";
static const char *const xml_tracks[] = { "0=5 1=3 3=4 3.5=2 4=2", "1=2 9=4" };
static const char xml_answer[] = "name,module,seconds,percent\nf,app,8.5,70.83333333333334\n"
                                 "main,app,3,25\n<no activity>,,0.5,4.166666666666666\n";

static void
assert_statistics (const char *path, const char *expected, const char *warning)
{
  g_autofree char *messages = NULL;
  g_autofree char *output = cs_test_run_cli (path, "trace --format csv", 0, &messages);

  cs_assert_contains (output, expected);
  if (warning != NULL)
    cs_assert_contains (messages, warning);
  else
    g_assert_cmpstr (messages, ==, "");
}

static void
cut (const char *folder, const char *name, gsize n_lost)
{
  g_autoptr (GBytes) bytes = cs_test_read (folder, name);

  cs_test_write_data (folder, name, g_bytes_get_data (bytes, NULL),
                      g_bytes_get_size (bytes) - n_lost);
}

static char *
write_xml (CsTestTraceLayout layout)
{
  return cs_test_write_xml (
    layout == CS_TEST_TRACE_01_00 ? CS_TEST_XML_SUMS : CS_TEST_XML_SUMS NANOSECOND_CLOCK, xml_tree);
}

static void
write_own_files (const char *folder, CsTestTraceLayout layout, guint n_files)
{
  for (guint i = 0; i < n_files; i++)
    {
      g_autoptr (GByteArray) bytes = cs_test_encode_hpctrace (layout, xml_tracks[i]);

      cs_test_write_data (folder, i == 0 ? FIRST_FILE : SECOND_FILE, bytes->data, bytes->len);
    }
}

static void
write_merged (const char *folder, CsTestTraceLayout layout)
{
  static const guint8 footer[] = { 0xff, 0xff, 0xff, 0xff, 0xde, 0xad, 0xf0, 0x0d };
  static const guint8 index[40] = { [3] = 1, [7] = 2, [27] = 10 };
  g_autoptr (GByteArray) out = g_byte_array_append (g_byte_array_new (), index, sizeof index);

  for (guint i = 0; i < G_N_ELEMENTS (xml_tracks); i++)
    {
      g_autoptr (GByteArray) member = cs_test_encode_hpctrace (layout, xml_tracks[i]);

      out->data[23 + 16 * i] = out->len;
      g_byte_array_append (out, member->data, member->len);
    }
  g_byte_array_append (out, footer, sizeof footer);
  cs_test_write_data (folder, "experiment.mt", out->data, out->len);
}

static void
test_xml_layouts (void)
{
  for (CsTestTraceLayout layout = 0; layout <= CS_TEST_TRACE_METRIC_IDS; layout++)
    {
      g_autofree char *own = write_xml (layout);
      g_autofree char *merged = write_xml (layout);

      write_own_files (own, layout, 2);
      write_merged (merged, layout);
      assert_statistics (own, xml_answer, NULL);
      assert_statistics (merged, xml_answer, NULL);
      cs_assert_text (cs_test_read_cli_columns (merged, "threads --from 0", "rank;value"),
                      "0|3.5\n10|8\n");
    }
}

static void
test_interrupted_merge (void)
{
  g_autofree char *path = write_xml (CS_TEST_TRACE_01_00);

  write_merged (path, CS_TEST_TRACE_01_00);
  write_own_files (path, CS_TEST_TRACE_01_00, 1);
  assert_statistics (path, xml_answer, NULL);

  cut (path, "experiment.mt", 20);
  write_own_files (path, CS_TEST_TRACE_01_00, 2);
  assert_statistics (path, xml_answer, NULL);
}

static void
test_damaged_xml_files (void)
{
  g_autofree char *own = write_xml (CS_TEST_TRACE_01_00);
  g_autofree char *merged = write_xml (CS_TEST_TRACE_01_00);

  write_own_files (own, CS_TEST_TRACE_01_00, 2);
  cut (own, FIRST_FILE, 5);
  assert_statistics (own, "f,app,8,", FIRST_FILE ": it is cut short");
  cs_test_write (own, FIRST_FILE, "This is long enough, but no trace at all.");
  assert_statistics (own, "f,app,8,100", "does not begin like a trace file");
  cs_test_make_pipe (own, SECOND_FILE);
  cs_test_assert_cli_fails (own, "trace", 1, "Nothing of the trace can be shown");

  write_merged (merged, CS_TEST_TRACE_01_00);
  cut (merged, "experiment.mt", 9);
  assert_statistics (merged, "main,app,3,75", "experiment.mt: it is cut short");
}

static void
test_truncated_track (void)
{
  g_autofree char *path = cs_test_write_traced (sketch, "0=2 4=0; 0=3 1=3 2=3 9=0");

  cut (path, "trace.db", 10);
  assert_statistics (path, "f,/bin/app,4,66.66666666666666\ng,/bin/app,2,", "1 track is cut short");
}

static void
test_times_out_of_order (void)
{
  static const char *const tracks[] = {
    "0=2 3=3 1=2 4=0",
    "0=2 3=3 99=2 3.5=3 4=0",
    "0=2 3=3 4=0 " ZERO "=0 " ZERO "=0",
    "0=2 3.9=3 1=2 3=3 4=0",
    "0=2 1=2 3=3 4=0 0.5=2 1=2",
    "0=2 3=3 4=0 " GARBAGE "=2 " GARBAGE "=2",
    "0=2 3=3 " GARBAGE "=2 4=0",
    ZERO "=3 0=2 3=3 4=0",
    GARBAGE "=3 0=2 3=3 4=0",
    "3.5=3 0=2 3=3 4=0",
  };

  for (gsize i = 0; i < G_N_ELEMENTS (tracks); i++)
    {
      g_autofree char *path = cs_test_write_traced (sketch, tracks[i]);

      assert_statistics (path, "f,/bin/app,3,75\ng,/bin/app,1,25\n",
                         "trace.db: time runs backwards or leaps ahead, as on rank 0");
    }
}

/* The records from 10 to 13 claim to be 180 s later, so g's record at 9 lasts until 190. */
static void
test_range_after_a_leap (void)
{
  g_autoptr (GString) line = g_string_new (NULL);
  g_autofree char *path = NULL;
  g_autofree char *messages = NULL;

  for (int i = 0; i < 200; i++)
    g_string_append_printf (line, "%d=%d ", i >= 10 && i < 14 ? i + 180 : i, i == 9 ? 3 : 2);
  path = cs_test_write_traced (sketch, g_string_append (line, "200=0")->str);
  cs_assert_text (cs_test_run_cli (path, "trace --from 150 --to 160 --format csv", 0, &messages),
                  "name,module,seconds,percent\ng,/bin/app,10,100\n");
  cs_assert_contains (messages, "time runs backward");
}

static void
test_lost_track_keeps_the_clock (void)
{
  static const char *const tracks[] = {
    "0=2 4=0; " ZERO "=0 " ZERO "=0 " ZERO "=0",
    "0=2 4=0; " ZERO "=3 2=0",
    "0=2 4=0; " GARBAGE "=3 2=0",
  };

  for (gsize i = 0; i < G_N_ELEMENTS (tracks); i++)
    {
      g_autofree char *path = cs_test_write_traced (sketch, tracks[i]);
      g_autofree char *messages = NULL;
      g_autofree char *output = cs_test_run_cli (path, "trace --format text", 0, &messages);

      cs_assert_contains (output, "2 tracks, 0 s to 4.00 s: 4.00 s in all");
      cs_assert_contains (messages, "leaps ahead, as on rank 1");
    }
}

static void
test_unknown_context (void)
{
  g_autofree char *path = cs_test_write_traced (sketch, "0=2 1=2; 0=4 1=4000000000 3=0");
  g_autofree char *messages = NULL;

  assert_statistics (path, "<unknown context>,,3,75\n", "the call tree lacks, as on rank 1");
  cs_assert_text (
    cs_test_run_cli (path, "threads --from 0 --format csv", 0, &messages),
    "label,node,rank,thread,value,host,program,name\nrank 0,,0,,1,,,\nrank 1,,1,,3,,,\n");
  cs_assert_contains (messages, "the call tree lacks");
}

static void
test_track_of_no_thread (void)
{
  g_autofree char *path = cs_test_write_traced (sketch, "0=2 1=0;; 0=3 9=0");

  assert_statistics (path, "f,/bin/app,1,100\n", "1 track belongs to no thread");
}

static void
test_cut_and_stray_tracks (void)
{
  g_autofree char *path = cs_test_write_traced (sketch, "0=2 1=0; 0=2 1=0 2=0 3=0;");

  cut (path, "trace.db", 10);
  assert_statistics (path, "f,/bin/app,2,66.6", "is cut short. 1 track belongs to no thread");
}

static void
test_overlapping_members (void)
{
  enum
  {
    N_MEMBERS = 12,
    INDEX_SIZE = 8 + 16 * N_MEMBERS,
  };
  g_autofree char *path = write_xml (CS_TEST_TRACE_01_00);
  g_autoptr (GByteArray) out = g_byte_array_new ();
  g_autoptr (GByteArray) member = cs_test_encode_hpctrace (CS_TEST_TRACE_01_00, xml_tracks[0]);
  guint8 index[INDEX_SIZE] = { [3] = 1, [7] = N_MEMBERS };

  /* Every other member runs from the end of the index to beyond the end of the file. */
  for (gsize i = 0; i < N_MEMBERS; i++)
    index[(i % 2 == 0 ? 23 : 20) + 16 * i] = INDEX_SIZE;
  g_byte_array_append (out, index, sizeof index);
  for (guint i = 0; i < N_MEMBERS; i++)
    g_byte_array_append (out, member->data, member->len);
  cs_test_write_data (path, "experiment.mt", out->data, out->len);
  cs_test_assert_cli_fails (path, "trace", 1, "experiment.mt: its tracks overlap");

  write_own_files (path, CS_TEST_TRACE_01_00, 2);
  assert_statistics (path, xml_answer, NULL);
}

static void
test_file_cut_while_open (void)
{
  g_autofree char *path = cs_test_write_traced (sketch, "0=2 1=3 2=0");
  g_autoptr (CsExperiment) experiment = cs_test_open (path);
  g_autoptr (CsTrace) trace = cs_experiment_load_trace (experiment, NULL, NULL);
  g_autoptr (CsTraceRegion) region = cs_trace_region_new (trace, NULL, cs_trace_get_extent (trace));
  g_autoptr (CsStackCut) stacks = cs_stack_cut_new (cs_trace_get_tree (trace), CS_DEEPEST, NULL);
  g_autoptr (GError) error = NULL;

  cut (path, "trace.db", 30);
  g_assert_null (cs_trace_statistics_new (region, stacks, NULL, &error));
  cs_assert_contains (error->message, "trace.db: the file has changed");
}

/* Whatever opens must still add up to the length of its tracks. */
static void
assert_adds_up (const char *path)
{
  g_autoptr (CsExperiment) experiment = cs_test_open (path);
  g_autoptr (GError) error = NULL;
  g_autoptr (CsTrace) trace = cs_experiment_load_trace (experiment, NULL, &error);
  g_autoptr (CsStackCut) stacks = cs_stack_cut_new (cs_experiment_get_tree (experiment), 1, NULL);
  g_autoptr (CsTraceRegion) region = NULL;
  g_autoptr (CsTraceStatistics) statistics = NULL;
  double length = 0;

  g_assert_true ((trace == NULL) == (error != NULL));
  if (trace == NULL)
    return;

  region = cs_trace_region_new (trace, NULL, cs_trace_get_extent (trace));
  statistics = cs_trace_statistics_new (region, stacks, NULL, &error);
  g_assert_no_error (error);
  for (guint track = 0; track < region->tracks->len; track++)
    length +=
      cs_time_to_seconds (cs_time_range_get_length (cs_trace_get_track (trace, track)->extent));
  g_assert_cmpfloat_with_epsilon (statistics->total, length, 1e-12 * length);
}

static void
corrupt_each_byte (const char *path, const char *name)
{
  g_autoptr (GBytes) bytes = cs_test_read (path, name);

  for (gsize i = 0; i < g_bytes_get_size (bytes); i++)
    {
      cs_test_write_data (path, name, g_bytes_get_data (bytes, NULL), i);
      assert_adds_up (path);
      cs_test_write_data (path, name, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));
      cs_test_poke (path, name, i, 1, cs_test_peek (path, name, i, 1) ^ (i % 2 != 0 ? 0xff : 0x11));
      assert_adds_up (path);
    }
}

static void
test_any_damage (void)
{
  g_autofree char *v4 = cs_test_write_traced (sketch, "0=2 1=3 2=0 5=2; 1=3 2=2 3=0");
  g_autofree char *xml = write_xml (CS_TEST_TRACE_01_01);

  corrupt_each_byte (v4, "trace.db");
  write_merged (xml, CS_TEST_TRACE_01_01);
  corrupt_each_byte (xml, "experiment.mt");
}

int
main (int argc, char **argv)
{
  cs_test_init (&argc, &argv);
  g_test_add_func ("/trace/files/xml-layouts", test_xml_layouts);
  g_test_add_func ("/trace/files/interrupted-merge", test_interrupted_merge);
  g_test_add_func ("/trace/files/damaged-xml-files", test_damaged_xml_files);
  g_test_add_func ("/trace/files/truncated-track", test_truncated_track);
  g_test_add_func ("/trace/files/times-out-of-order", test_times_out_of_order);
  g_test_add_func ("/trace/files/range-after-a-leap", test_range_after_a_leap);
  g_test_add_func ("/trace/files/lost-track-keeps-the-clock", test_lost_track_keeps_the_clock);
  g_test_add_func ("/trace/files/unknown-context", test_unknown_context);
  g_test_add_func ("/trace/files/track-of-no-thread", test_track_of_no_thread);
  g_test_add_func ("/trace/files/cut-and-stray-tracks", test_cut_and_stray_tracks);
  g_test_add_func ("/trace/files/overlapping-members", test_overlapping_members);
  g_test_add_func ("/trace/files/file-cut-while-open", test_file_cut_while_open);
  g_test_add_func ("/trace/files/any-damage", test_any_damage);
  return g_test_run ();
}
