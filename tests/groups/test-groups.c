#include "analysis/groups/cs-clusters.h"
#include "analysis/groups/cs-groups.h"
#include "support/cs-sketch-v4.h"
#include "support/cs-test-cli.h"
#include "support/cs-test-files.h"
#include "support/cs-test-view.h"
#include "support/cs-test.h"

#define FOUR_RANKS                                                                                 \
  "thread rank=0 thread=0\nthread rank=1 thread=0\nthread rank=2 thread=0\nthread rank=3 "         \
  "thread=0\n"

#define N_FUNCTIONS 4
#define MOST_PLANTED 3
#define NOISE 0.02

static double
draw_normal (GRand *rand)
{
  return sqrt (-2 * log (1 - g_rand_double (rand))) * cos (2 * G_PI * g_rand_double (rand));
}

/* The ranks of planted group n, counted from 1, spend more in function n. */
static char *
write_planted (GRand *rand, const guint8 *planted, guint n_ranks)
{
  g_autoptr (GString) sketch = g_string_new (NULL);

  for (guint rank = 0; rank < n_ranks; rank++)
    g_string_append_printf (sketch, "thread rank=%u thread=0\n", rank);
  g_string_append (sketch, "1 entry main\n");
  for (guint function = 0; function < N_FUNCTIONS; function++)
    {
      const double usual = g_rand_double_range (rand, 1, 3);
      const double excess = g_rand_double_range (rand, 1.5, 4);

      g_string_append_printf (sketch, "  %u function f%u =", function + 2, function);
      for (guint rank = 0; rank < n_ranks; rank++)
        g_string_append_printf (sketch, " %f",
                                (usual + (function > 0 && planted[rank] == function ? excess : 0))
                                  * (1 + NOISE * draw_normal (rand)));
      g_string_append_c (sketch, '\n');
    }
  return cs_sketch_write (sketch->str, CS_SKETCH_PLAIN);
}

/* Together they are fewer than the rest, or one is half of the ranks. */
static guint
plant (GRand *rand, guint8 *planted, guint n_ranks)
{
  const guint n_groups = g_rand_int_range (rand, 0, MOST_PLANTED + 1);

  for (guint group = 1; group <= n_groups; group++)
    {
      const guint most = n_ranks / 2 / n_groups;
      const guint sizes[] = { 1, most, g_rand_int_range (rand, 1, (int) most + 1) };

      for (guint left = sizes[g_rand_int_range (rand, 0, G_N_ELEMENTS (sizes))]; left > 0;)
        {
          const guint rank = g_rand_int_range (rand, 1, (int) n_ranks);

          left -= planted[rank] == 0;
          planted[rank] = planted[rank] == 0 ? group : planted[rank];
        }
    }
  return n_groups;
}

static void
test_planted_groups (void)
{
  for (guint seed = 0; seed < 60; seed++)
    {
      g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
      const guint n_ranks = 8U << seed % 10;
      g_autofree guint8 *planted = g_new0 (guint8, n_ranks);
      const guint n_planted = plant (rand, planted, n_ranks);
      g_autofree char *folder = write_planted (rand, planted, n_ranks);
      g_autoptr (CsExperiment) experiment = cs_test_open (folder);
      g_autoptr (CsGroups) groups =
        cs_groups_new (experiment, cs_test_find_metric (experiment, "cputime"), NULL, NULL, NULL);

      g_assert_cmpuint (cs_groups_get_length (groups), ==, n_planted + 1);
      for (guint i = 0; i <= n_planted; i++)
        {
          const GArray *members = cs_groups_get (groups, i)->members;
          const guint expected = planted[g_array_index (members, CsThread, 0).rank];

          g_assert_cmpint (expected == 0, ==, i == 0);
          g_assert_true (
            i == 0
            || (guint) g_ascii_digit_value (cs_groups_get_scope (groups, i).procedure[1])
                 == expected);
          for (guint j = 0; j < members->len; j++)
            g_assert_cmpuint (planted[g_array_index (members, CsThread, j).rank], ==, expected);
        }
    }
}

static double
draw_samples (GRand *rand, double mean)
{
  guint count = 0;
  double time = -log (1 - g_rand_double (rand));

  for (; time < mean; count++)
    time -= log (1 - g_rand_double (rand));
  return count;
}

static void
test_sampling_noise (void)
{
  for (guint seed = 0; seed < 48; seed++)
    {
      g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
      const guint n_members = 2U << seed % 12;
      const double mean = (const double[]){ 0.2, 3, 20, 100 }[seed / 12];
      g_autofree double *values = g_new (double, n_members);
      g_autofree guint8 *clusters = NULL;
      guint n_clusters;

      for (guint i = 0; i < n_members; i++)
        values[i] = draw_samples (rand, mean);
      clusters = cs_find_clusters (&(CsFeatureTable){ values, n_members, 1, mean, 1 }, &n_clusters);
      g_assert_nonnull (clusters);
      g_assert_cmpuint (n_clusters, ==, 1);
    }
}

static guint
count_clusters (const double *values, guint n_members)
{
  guint n_clusters;

  g_free (cs_find_clusters (&(CsFeatureTable){ values, n_members, 1, 10, 0 }, &n_clusters));
  return n_clusters;
}

/* The other levels are no noise. */
static void
test_close_levels (void)
{
  double values[60];

  for (guint i = 0; i < G_N_ELEMENTS (values); i++)
    values[i] = 10 + i % 3;
  g_assert_cmpuint (count_clusters (values, G_N_ELEMENTS (values)), ==, 3);
}

/* A barrier takes up the noise in the ranks' work. */
static void
test_noise_in_waits (void)
{
  for (guint seed = 0; seed < 40; seed++)
    {
      g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
      double waits[4];

      for (guint i = 0; i < G_N_ELEMENTS (waits); i++)
        waits[i] = fabs (0.3 + 10 * NOISE * draw_normal (rand));
      g_assert_cmpuint (count_clusters (waits, G_N_ELEMENTS (waits)), ==, 1);
    }
}

/* The torches lie in the ranks 3 to 6 and 11 to 13. */
static void
test_torches (void)
{
  cs_assert_contains (
    cs_test_keep (cs_test_read_cli_columns (cs_test_keep (cs_test_find_profile ("heat-16x4")),
                                            "groups", "group;members")),
    "1|0-2,7-10,14-15\n");
  cs_assert_text (
    cs_test_read_cli_columns (cs_test_keep (cs_test_find_profile ("heat-16x4-balanced")), "groups",
                              "members;name;difference"),
    "0-15||\n");
  cs_assert_contains (
    cs_test_keep (cs_test_read_cli_columns (cs_test_keep (cs_test_find_profile ("heat-16x4")),
                                            "groups --group thread", "group")),
    "1\n2\n");
}

static void
test_straggler (void)
{
  g_autofree char *folder = cs_sketch_write (
    FOUR_RANKS "1 entry main\n  2 function main a.c:1\n    3 function solve a.c:5 = 4 4 4 4\n"
               "    4 function dump a.c:9 = 0.01 0.01 3 0.01\n    5 function MPI_Barrier "
               "in=/lib/libmpi.so = 3.99 3.99 1 3.99\n",
    CS_SKETCH_PLAIN);

  cs_assert_text (
    cs_test_read_cli_columns (folder, "groups", "group;count;members;mean;name;difference"),
    "1|3|0-1,3|8||\n2|1|2|8|dump|2.99\n");
  cs_assert_contains (cs_test_keep (cs_test_read_cli (folder, "groups")),
                      "2.99 s more in dump than");
  cs_assert_text (cs_test_read_cli_columns (folder, "groups --ranks 0-1", "members"), "0-1\n");
  cs_assert_text (cs_test_read_cli_columns (folder, "groups --group thread", "members"),
                  "0:0 1:0 3:0\n2:0\n");
}

static void
test_stride (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  guint8 planted[256] = { [5] = 1, [69] = 1, [133] = 1, [197] = 1 };

  cs_assert_contains (cs_test_keep (cs_test_read_cli (
                        cs_test_keep (write_planted (rand, planted, sizeof planted)), "overview")),
                      "4 ranks, one in every 64 from 5");
}

int
main (int argc, char **argv)
{
  cs_test_init (&argc, &argv);
  g_test_add_func ("/groups/planted-groups", test_planted_groups);
  g_test_add_func ("/groups/sampling-noise", test_sampling_noise);
  g_test_add_func ("/groups/torches", test_torches);
  g_test_add_func ("/groups/straggler", test_straggler);
  g_test_add_func ("/groups/stride", test_stride);
  g_test_add_func ("/groups/close-levels", test_close_levels);
  g_test_add_func ("/groups/noise-in-waits", test_noise_in_waits);
  return g_test_run ();
}
