#include "support/cs-sketch-v4.h"
#include "support/cs-test-cli.h"
#include "support/cs-test-files.h"
#include "support/cs-test-xml.h"
#include "support/cs-test.h"

/* The last thread is idle. */
static char *
write_profile (void)
{
  return cs_sketch_write ("thread node=6 rank=1 thread=0\n"
                          "thread node=5 rank=0 thread=3\n"
                          "thread node=5 rank=0 thread=0\n"
                          "thread node=6 rank=2 thread=0\n"
                          "1 entry main\n"
                          "  2 function main = 1 2 3\n"
                          "    3 function 'walk(int)' = 0.5 0 100\n"
                          "      4 function other = 0 0 10\n"
                          "        5 function 'walk(int)' = 0 0 20\n",
                          CS_SKETCH_PLAIN);
}

static char *
list (const char *arguments, const char *columns)
{
  g_autofree char *profile = write_profile ();

  return cs_test_read_cli_columns (profile, arguments, columns);
}

static void
test_formats (void)
{
  g_autofree char *profile = write_profile ();
  g_autofree char *text = cs_test_read_cli (profile, "threads --context 3");

  cs_assert_text (cs_test_read_cli (profile, "threads --format csv"),
                  "label,node,rank,thread,value,host,program,name\n"
                  "rank 0 thread 0,5,0,0,133,,,\n"
                  "rank 0 thread 3,5,0,3,2,,,\n"
                  "rank 1 thread 0,6,1,0,1.5,,,\n");
  cs_assert_text (cs_test_read_cli (profile, "threads --group rank --active --context 3 "
                                             "--format json"),
                  "[\n{\"label\": \"rank 0\", \"node\": 5, \"rank\": 0, \"thread\": null, "
                  "\"value\": 130, \"host\": null, \"program\": null, \"name\": null}\n]\n");
  cs_assert_contains (text, "walk");
  cs_assert_contains (text, "130 s");
  cs_assert_contains (text, "rank 0 thread 0");
}

static void
test_rows (void)
{
  cs_assert_text (list ("threads --context 3", "value"), "130\n0\n0.5\n");
  cs_assert_text (list ("threads --context 3 --metric 'cputime (E)'", "value"), "100\n0\n0.5\n");
  cs_assert_text (list ("threads --function walk", "value"), "130\n0\n0.5\n");
  cs_assert_text (list ("threads --function 'w*(int)' --metric 'cputime (E)'", "value"),
                  "120\n0\n0.5\n");
}

static void
test_coverage (void)
{
  cs_assert_text (list ("threads --context 3 --all-threads", "rank;thread;value"),
                  "0|0|130\n0|3|0\n1|0|0.5\n2|0|0\n");
  cs_assert_text (list ("threads --active", "rank;thread;value"), "0|0|133\n0|3|2\n1|0|1.5\n");
  cs_assert_text (list ("threads --context 3 --active", "rank;thread;value"), "0|0|130\n");
}

static void
test_grouping (void)
{
  cs_assert_text (list ("threads --group rank", "label;value"), "rank 0|135\nrank 1|1.5\n");
  cs_assert_text (list ("threads --group node", "label;rank;value"), "node 5||135\nnode 6||1.5\n");
}

static void
test_bins (void)
{
  cs_assert_text (list ("threads --context 2 --metric 'cputime (E)' --bins 2", "low;high;count"),
                  "1|2|1\n2|3|2\n");
  cs_assert_text (list ("threads --context 3 --bins 4 --all-threads", "low;high;count"),
                  "0|32.5|3\n32.5|65|0\n65|97.5|0\n97.5|130|1\n");
  cs_assert_text (list ("threads --context 1 --metric 'cputime (E)' --bins 2", "count"), "3\n0\n");
}

static void
test_pictures (void)
{
  static const char *const pictures[][3] = {
    { "a.svg", "histogram", "<?xml" },
    { "b.pdf", "plot", "%PDF" },
    { "c.png", "sorted", "\x89PNG" },
  };
  g_autofree char *profile = write_profile ();
  g_autofree char *folder = cs_test_new_folder ();
  g_autofree char *quoted = g_shell_quote (folder);
  g_autofree char *nowhere = g_strdup_printf ("threads -o %s/absent/a.png", quoted);

  for (gsize i = 0; i < G_N_ELEMENTS (pictures); i++)
    {
      g_autofree char *arguments = g_strdup_printf ("threads -o %s/%s --chart %s --size 250x200",
                                                    quoted, pictures[i][0], pictures[i][1]);
      g_autoptr (GBytes) picture = NULL;

      g_free (cs_test_run_cli (profile, arguments, 0, NULL));
      picture = cs_test_read (folder, pictures[i][0]);
      g_assert_true (g_str_has_prefix (g_bytes_get_data (picture, NULL), pictures[i][2]));
    }

  /* The low bytes of a PNG's width and height. */
  g_assert_cmpuint (cs_test_peek (folder, "c.png", 19, 1), ==, 250);
  g_assert_cmpuint (cs_test_peek (folder, "c.png", 23, 1), ==, 200);

  cs_test_assert_cli_fails (profile, nowhere, 1, "a.png");
}

static void
test_wrong_usage (void)
{
  static const char *const mistakes[][2] = {
    { "threads --context 99", "99" },
    { "threads --function absent", "absent" },
    { "threads --context 3 --function walk", "--function" },
    { "threads --metric misses", "CPUTIME (sec): Sum (I)" },
    { "threads --group core", "rank" },
    { "threads --bins 0", "--bins" },
    { "threads --bins 2000000000", "--bins" },
    { "threads --active --all-threads", "--active" },
    { "threads -o absent/a.gif", "svg" },
    { "threads -o absent/a.png --chart pie", "histogram" },
    { "threads -o absent/a.png --size 0x9", "--size" },
    { "threads --title T", "give -o FILE" },
    { "threads -o absent/a.png --x-min 3ms", "--x-min: give a number without a unit" },
    { "threads -o absent/a.png --x-min 1e9", "--x-min: nothing would be left" },
    { "threads -o absent/a.png --chart plot --x-log", "has no --x-log; it takes --size" },
  };
  g_autofree char *profile = write_profile ();

  for (gsize i = 0; i < G_N_ELEMENTS (mistakes); i++)
    cs_test_assert_cli_fails (profile, mistakes[i][0], 2, mistakes[i][1]);
}

static void
test_without_thread_values (void)
{
  g_autofree char *xml = cs_test_write_xml (CS_TEST_XML_SUMS, "[2=1]<PF i='2' n={f}>[2=1]</PF>");
  g_autofree char *damaged = write_profile ();

  cs_test_assert_cli_fails (xml, "threads --format csv", 1, "--metric-db yes");
  cs_test_assert_cli_fails (xml, "threads", 1, xml);

  cs_test_write (damaged, "cct.db", "");
  cs_test_assert_cli_fails (damaged, "threads --format csv", 1, "cct.db");
}

int
main (int argc, char **argv)
{
  cs_test_init (&argc, &argv);
  g_test_add_func ("/threads-command/formats", test_formats);
  g_test_add_func ("/threads-command/rows", test_rows);
  g_test_add_func ("/threads-command/coverage", test_coverage);
  g_test_add_func ("/threads-command/grouping", test_grouping);
  g_test_add_func ("/threads-command/bins", test_bins);
  g_test_add_func ("/threads-command/pictures", test_pictures);
  g_test_add_func ("/threads-command/wrong-usage", test_wrong_usage);
  g_test_add_func ("/threads-command/without-thread-values", test_without_thread_values);
  return g_test_run ();
}
