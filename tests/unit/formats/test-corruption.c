#include <string.h>

#include "analysis/cs-opening.h"
#include "formats/cs-open.h"
#include "support/cs-test-files.h"
#include "support/cs-test-view.h"
#include "support/cs-test-xml.h"
#include "support/cs-test.h"

/* Per file. Run with "-m thorough" for fifty times as many. */
#define N_CORRUPTIONS 250
#define THREAD_FILE "1.app-000000-000-a8c00270-76-0.metric-db"
#define THREAD_VALUES "3 0, 3 1, 1 1, 1 1, 2 0, 2 2, 2 0, 2 0, 2 2"

typedef enum
{
  OUTCOME_REFUSED,
  OUTCOME_PARTLY_READ,
  OUTCOME_READ,
} Outcome;

typedef struct
{
  const char *name;
  char *(*write_database) (void);
  Outcome when_truncated;
} Target;

static char *
write_v4 (void)
{
  return cs_sketch_write ("thread node=1 rank=0 thread=0\n"
                          "thread node=1 rank=1 thread=0\n"
                          "1 entry main\n"
                          "  2 function main a.c:1\n"
                          "    3 loop a.c:2\n"
                          "      4 loop a.c:3\n"
                          "        5 line a.c:4 = 1 0\n"
                          "          6 inlined f = 0 2\n"
                          "          7 instruction 0x10 = 3 0\n",
                          CS_SKETCH_PLAIN);
}

static char *
write_xml (void)
{
  char *folder = cs_test_write_xml (CS_TEST_XML_SUMS CS_TEST_XML_METRIC_DB,
                                    "[2=3]<PF i='2' n={main} f={a.c} lm={app} l='1'>[2=3 3=1]"
                                    "<L i='3' l='2'><S i='4' l='2'>[2=1 3=1]</S></L>"
                                    "<Pr i='5' n={} a='1'><Pr i='6' n={f} a='1'>"
                                    "<C i='7' l='3'><PF i='8' n={g}><S i='9'>[2=2 3=2]</S>"
                                    "</PF></C></Pr></Pr></PF>");

  cs_test_write_metric_db (folder, THREAD_FILE, THREAD_VALUES);
  return folder;
}

static char *
write_merged_xml (void)
{
  static const CsTestMember members[] = { { 0, 0, THREAD_VALUES }, { 1, 0, THREAD_VALUES } };
  char *folder = write_xml ();

  cs_test_remove (folder, THREAD_FILE);
  cs_test_write_merged (folder, "experiment-1.mdb", members, G_N_ELEMENTS (members));
  return folder;
}

static void
assert_one_line (const char *message)
{
  g_assert_true (g_utf8_validate (message, -1, NULL));
  g_assert_cmpstr (strchr (message, '\n'), ==, NULL);
}

static gboolean
read_threads (const CsView *view, CsRow row, CsMetric *metric)
{
  const CsThreadOptions options = { .grouping = row % 3, .coverage = CS_COVERAGE_ALL };
  g_autoptr (GError) error = NULL;
  g_autoptr (CsThreadValues) values =
    cs_query_threads_of_row (view, row, metric, &options, NULL, &error);

  g_assert_true ((values == NULL) == (error != NULL));
  return values != NULL;
}

static Outcome
read_everything (const char *folder)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (CsExperiment) experiment = cs_open_experiment (folder, NULL, &error);
  g_autoptr (CsOpening) opening = NULL;
  g_autoptr (CsView) view = NULL;
  g_autofree char *text = NULL;
  const GPtrArray *metrics;
  gboolean is_whole = TRUE;

  if (experiment != NULL)
    opening = cs_opening_new (experiment, NULL, &error);
  if (opening != NULL)
    view = cs_view_new (experiment, cs_experiment_get_metrics (experiment), NULL, &error);
  if (view == NULL)
    {
      assert_one_line (error->message);
      cs_assert_contains (error->message, folder);
      return OUTCOME_REFUSED;
    }

  text = cs_test_print_view (view);
  g_assert_true (g_utf8_validate (text, -1, NULL));
  for (guint i = 0; cs_warnings_get (cs_experiment_get_warnings (experiment), i) != NULL; i++)
    assert_one_line (cs_warnings_get (cs_experiment_get_warnings (experiment), i)->message);

  metrics = cs_view_get_metrics (view);
  for (CsRow row = 0; row < cs_experiment_get_tree (experiment)->n_rows; row++)
    for (guint i = 0; i < metrics->len; i++)
      is_whole &= read_threads (view, row, g_ptr_array_index (metrics, i));
  return is_whole ? OUTCOME_READ : OUTCOME_PARTLY_READ;
}

static void
check_truncation (gconstpointer data)
{
  const Target *target = data;
  g_autofree char *folder = target->write_database ();
  g_autoptr (GBytes) whole = cs_test_read (folder, target->name);

  g_assert_cmpint (read_everything (folder), ==, OUTCOME_READ);
  for (gsize size = g_bytes_get_size (whole); size-- > 0;)
    {
      cs_test_write_data (folder, target->name, g_bytes_get_data (whole, NULL), size);
      g_assert_cmpint (read_everything (folder), ==, target->when_truncated);
    }
}

static void
corrupt (GByteArray *bytes, GRand *rand)
{
  static const guint8 special_bytes[] = { 0, 1, 2, 8, 0x7f, 0x80, 0xff, '\n', '-', '0', '9' };
  const guint start = g_rand_int_range (rand, 0, (gint32) bytes->len);
  const guint length = g_rand_int_range (rand, 0, 4) == 0 ? 8 : 1;
  const guint8 value = g_rand_boolean (rand)
                         ? special_bytes[g_rand_int_range (rand, 0, G_N_ELEMENTS (special_bytes))]
                         : (guint8) g_rand_int (rand);

  for (guint i = start; i < MIN (start + length, bytes->len); i++)
    bytes->data[i] = value;
}

static void
check_corruption (gconstpointer data)
{
  const Target *target = data;
  g_autofree char *folder = target->write_database ();
  g_autoptr (GBytes) whole = cs_test_read (folder, target->name);
  g_autoptr (GRand) rand = g_rand_new_with_seed (g_str_hash (target->name));
  const guint n_corruptions = N_CORRUPTIONS * (g_test_thorough () ? 50 : 1);

  for (guint i = 0; i < n_corruptions; i++)
    {
      g_autoptr (GByteArray) bytes = g_bytes_unref_to_array (g_bytes_ref (whole));
      g_autofree char *before = NULL;

      for (guint n = 0; n <= i % 3; n++)
        corrupt (bytes, rand);
      cs_test_write_data (folder, target->name, bytes->data, bytes->len);

      before = cs_test_describe_folder (folder);
      g_assert_cmpint (read_everything (folder), >=,
                       MIN (target->when_truncated, OUTCOME_PARTLY_READ));
      cs_assert_text (cs_test_describe_folder (folder), before);
    }
}

int
main (int argc, char **argv)
{
  static const Target targets[] = {
    { "meta.db", write_v4, OUTCOME_REFUSED },
    { "profile.db", write_v4, OUTCOME_REFUSED },
    { "cct.db", write_v4, OUTCOME_PARTLY_READ },
    { "metrics/default.yaml", write_v4, OUTCOME_READ },
    { "experiment.xml", write_xml, OUTCOME_REFUSED },
    { THREAD_FILE, write_xml, OUTCOME_PARTLY_READ },
    { "experiment-1.mdb", write_merged_xml, OUTCOME_PARTLY_READ },
  };

  cs_test_init (&argc, &argv);
  for (gsize i = 0; i < G_N_ELEMENTS (targets); i++)
    {
      g_autofree char *truncated = g_strconcat ("/truncated/", targets[i].name, NULL);
      g_autofree char *corrupted = g_strconcat ("/corrupted/", targets[i].name, NULL);

      g_test_add_data_func (truncated, &targets[i], check_truncation);
      g_test_add_data_func (corrupted, &targets[i], check_corruption);
    }
  return g_test_run ();
}
