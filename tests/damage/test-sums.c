#include <gio/gio.h>

#include "damage/harm.h"
#include "support/cs-sketch-v4.h"
#include "support/cs-test-cli.h"
#include "support/cs-test-files.h"
#include "support/cs-test-xml.h"
#include "support/cs-test.h"

#define PAGE_SIZE 4096
#define N_PAGES 12
#define N_SEEDS 6

/* The sums of the two ranks are 3 in main and 18 in f. */
static const char sketch[] = "thread rank=0\nthread rank=1\n1 entry main\n"
                             "  2 function main = 1 2\n    3 function f = 7 11\n";

static void
assert_warns (const char *profile, const char *arguments, const char *warning)
{
  g_autofree char *messages = NULL;

  g_free (cs_test_run_cli (profile, arguments, 0, &messages));
  cs_assert_contains (messages, "warning: ");
  cs_assert_contains (messages, warning);
}

static void
assert_quiet (const char *profile, const char *arguments)
{
  g_free (cs_test_read_cli (profile, arguments));
}

static void
test_zeroed_metric_db (void)
{
  static const char *const commands[] = {
    "overview",
    "hotspots --ranks 1",
    "tree --ranks 1 --metric 'TIME (us):Sum (I)'",
    "tree --spread --format csv",
    "tree --view bottom-up --spread",
    "threads --function g",
  };
  g_autofree char *profile = write_balanced ();

  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    assert_quiet (profile, commands[i]);

  cs_test_write_metric_db (profile, RANK_1, HALF_ZEROED);
  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    assert_warns (profile, commands[i], "*.metric-db: the ");
  assert_warns (profile, "hotspots --ranks 1", "rank 1 thread 0 do not add up");

  /* These do not depend on the damaged values. */
  assert_quiet (profile, "hotspots");
  assert_quiet (profile, "hotspots --ranks 0");
}

static void
test_compared (void)
{
  g_autofree char *sound = write_balanced ();
  g_autofree char *damaged = write_balanced ();
  g_autofree char *arguments = g_strdup_printf ("compare '%s' --ranks 1", damaged);
  g_autofree char *warning = g_strdup_printf ("%s: *.metric-db: the values of rank 1", damaged);

  cs_test_write_metric_db (damaged, RANK_1, HALF_ZEROED);
  assert_warns (sound, arguments, warning);
}

/* main holds the cost of a callee that is gone, all of it on rank 1. */
static void
test_pruned (void)
{
  g_autofree char *profile = cs_test_write_xml (
    CS_TEST_XML_SUMS CS_TEST_XML_METRIC_DB,
    "[2=20]<PF i='2' n={main}>[2=20]<C i='3' l='5'><PF i='4' n={f}>[2=17 3=17]</PF></C></PF>");

  cs_test_write_metric_db (profile, RANK_0, "10 0, 10 0, 10 0, 10 10");
  cs_test_write_metric_db (profile, RANK_1, "10 0, 10 0, 7 0, 7 7");
  assert_quiet (profile, "hotspots --ranks 1");
  assert_quiet (profile, "overview");

  cs_test_write_metric_db (profile, RANK_1, "10 0, 10 0, 6 0, 6 6");
  assert_warns (profile, "hotspots --ranks 1", "rank 1 thread 0 do not add up");
}

static void
test_wrong_summary (void)
{
  g_autofree char *profile = cs_sketch_write (sketch, CS_SKETCH_PLAIN);

  for (guint i = 0; i < CS_SKETCH_N_SCOPES; i++)
    replace_value (profile, "profile.db", 18, 0, 30);
  assert_warns (profile, "tree --metric 'cputime (E)'", "do not add up");
  assert_warns (profile, "tree --metric 'cputime (I)'", "do not add up");
}

static void
test_wrong_thread (void)
{
  g_autofree char *profile = cs_sketch_write (sketch, CS_SKETCH_PLAIN);

  for (guint i = 0; i < CS_SKETCH_N_SCOPES; i++)
    replace_value (profile, "profile.db", 11, 0, 5);
  assert_warns (profile, "hotspots --ranks 1", "profile.db: the values of rank 1 do not add up");
  assert_warns (profile, "overview", "profile.db: the per-thread values do not add up");
  assert_quiet (profile, "hotspots --ranks 0");
}

static void
test_wrong_context (void)
{
  g_autofree char *profile = cs_sketch_write (sketch, CS_SKETCH_PLAIN);

  for (guint i = 0; i < CS_SKETCH_N_SCOPES; i++)
    replace_value (profile, "cct.db", 11, 0, 5);
  assert_warns (profile, "threads --function f", "cct.db: the per-thread values do not add up");
  assert_quiet (profile, "threads --function main");
}

/* So many rows are compared with a column of the summary, and not one by one. */
static void
test_wrong_among_many_contexts (void)
{
  g_autoptr (GString) text = g_string_new ("thread rank=0\nthread rank=1\n1 entry main\n");
  g_autofree char *profile = NULL;

  for (guint i = 0; i < 100; i++)
    g_string_append_printf (text, "  %u function f%u = 1 %u\n", i + 2, i, i == 80 ? 11 : 2);
  profile = cs_sketch_write (text->str, CS_SKETCH_PLAIN);
  assert_quiet (profile, "threads --function 'f*'");

  for (guint i = 0; i < CS_SKETCH_N_SCOPES; i++)
    replace_value (profile, "cct.db", 11, 0, 5);
  assert_warns (profile, "threads --function 'f*'", "cct.db: the per-thread values do not add up");
}

static void
test_sound_profiles (void)
{
  for (guint32 seed = 0; seed < N_SEEDS; seed++)
    {
      g_autofree char *text = cs_sketch_generate (seed);
      g_autofree char *profile =
        cs_sketch_write (text, seed % 2 == 0 ? CS_SKETCH_PLAIN : CS_SKETCH_NO_LEX_AWARE);

      assert_quiet (profile, "overview");
      assert_quiet (profile, "tree --view flat --spread");
      assert_quiet (profile, "hotspots --threads 0");
      assert_quiet (profile, "threads --function 'f*'");
    }
}

/* The output, or NULL if the program had anything to say. */
static char *
read_unless_warned (const char *profile, const char *arguments)
{
  g_autoptr (GSubprocess) process = cs_test_start_cli (profile, arguments);
  g_autofree char *output = NULL;
  g_autofree char *messages = NULL;

  g_assert_true (g_subprocess_communicate_utf8 (process, NULL, NULL, &output, &messages, NULL));
  g_assert_true (g_subprocess_get_if_exited (process));
  return *messages == '\0' ? g_steal_pointer (&output) : NULL;
}

/* Whichever page is lost, a result is the same as before or comes with a message. */
static void
test_zeroed_pages (gconstpointer name)
{
  static const char *const commands[] = {
    "hotspots --ranks 0-7 --top 0 --format csv",
    "hotspots --by line --top 0 --format csv",
    "overview --format csv",
    "tree --spread --depth 6 --format csv",
    "threads --function '*' --metric 'cputime (E)' --format csv",
  };
  g_autofree char *original = copy_profile ("heat-16x4");
  g_autofree char *profile = copy_profile ("heat-16x4");
  g_autoptr (GBytes) bytes = cs_test_read (original, name);
  g_autoptr (GPtrArray) answers = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  guint n_warned = 0;

  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    g_ptr_array_add (answers, cs_test_read_cli (profile, commands[i]));

  for (guint round = 0; round < N_PAGES; round++)
    {
      const gsize page = g_rand_int_range (random, 1, (int) (g_bytes_get_size (bytes) / PAGE_SIZE));

      copy_file (original, profile, name);
      g_assert_true (zero_bytes (profile, name, page * PAGE_SIZE, PAGE_SIZE));
      g_assert_null (read_unless_warned (profile, "check"));
      for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
        {
          g_autofree char *output = read_unless_warned (profile, commands[i]);

          n_warned += output == NULL;
          if (output != NULL)
            g_assert_cmpstr (output, ==, g_ptr_array_index (answers, i));
        }
    }
  g_assert_cmpuint (n_warned, >, 0);
}

/* A thread whose record is blank would drop out of any choice of ranks. */
static void
test_zeroed_identity (void)
{
  g_autofree char *profile = cs_sketch_write (sketch, CS_SKETCH_PLAIN);
  const guint64 section = cs_test_peek (profile, "profile.db", 0x18, 8);
  const guint64 records = cs_test_peek (profile, "profile.db", section, 8);
  const guint64 stride = cs_test_peek (profile, "profile.db", section + 0x0c, 1);

  zero_bytes (profile, "profile.db", records + stride, stride);
  assert_warns (profile, "info", "profile.db: a part of the file is blank");
}

static void
test_undefined_total (void)
{
  g_autofree char *profile =
    cs_test_write_xml (CS_TEST_XML_SUMS, "[2=-nan]<PF i='2' n={main}>[2=-nan 3=-nan]</PF>");
  g_autofree char *messages = NULL;

  g_free (cs_test_run_cli (profile, "tree", 0, &messages));
  cs_assert_contains (messages, "not numbers");
  g_assert_null (strstr (messages, "no samples"));
}

int
main (int argc, char **argv)
{
  cs_test_init (&argc, &argv);
  g_test_add_func ("/damage/sums/zeroed-metric-db", test_zeroed_metric_db);
  g_test_add_func ("/damage/sums/compared", test_compared);
  g_test_add_func ("/damage/sums/pruned", test_pruned);
  g_test_add_func ("/damage/sums/wrong-summary", test_wrong_summary);
  g_test_add_func ("/damage/sums/wrong-thread", test_wrong_thread);
  g_test_add_func ("/damage/sums/wrong-context", test_wrong_context);
  g_test_add_func ("/damage/sums/wrong-among-many-contexts", test_wrong_among_many_contexts);
  g_test_add_func ("/damage/sums/sound-profiles", test_sound_profiles);
  g_test_add_data_func ("/damage/sums/zeroed-pages/profiles", "profile.db", test_zeroed_pages);
  g_test_add_data_func ("/damage/sums/zeroed-pages/contexts", "cct.db", test_zeroed_pages);
  g_test_add_func ("/damage/sums/zeroed-identity", test_zeroed_identity);
  g_test_add_func ("/damage/sums/undefined-total", test_undefined_total);
  return g_test_run ();
}
