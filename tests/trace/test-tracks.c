#include "analysis/trace/cs-track-choice.h"
#include "support/cs-test-trace.h"
#include "support/cs-test-view.h"
#include "support/cs-test.h"

/* The positions of the tracks that @choice takes. */
static char *
list_chosen (const char *path, const CsTrackChoice *choice)
{
  g_autoptr (CsExperiment) experiment = cs_test_open (path);
  g_autoptr (CsTrace) trace = cs_experiment_load_trace (experiment, NULL, NULL);
  g_autoptr (GArray) tracks = cs_choose_tracks (trace, choice);
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < tracks->len; i++)
    g_string_append_printf (text, "%u", g_array_index (tracks, guint, i));
  return g_string_free (text, FALSE);
}

static char *
choose (const char *pattern)
{
  g_autofree char *path =
    cs_test_write_traced ("thread rank=0 thread=0\nthread rank=0 thread=1\n"
                          "thread rank=1 thread=0\nthread rank=3 thread=1\n"
                          "thread rank=8 thread=0\nthread rank=10 thread=0\n"
                          "thread rank=10 context=1 stream=3\n"
                          "1 entry main\n  2 function main = 1\n",
                          "0=2 1=0; 0=2 1=0; 0=2 1=0; 0=2 1=0; 0=2 1=0; 0=2 1=0; 0=2 1=0");

  return list_chosen (path, &(CsTrackChoice){ pattern, TRUE, TRUE, TRUE });
}

static void
test_globs (void)
{
  cs_assert_text (choose (" , "), "0123456");
  cs_assert_text (choose ("Rank 1"), "2");
  cs_assert_text (choose ("rank 1?, rank 3"), "356");
  cs_assert_text (choose ("rank*thread 1,gpu"), "136");
  cs_assert_text (choose ("3"), "36");
  cs_assert_text (choose ("ran"), "");
}

static void
test_ranges (void)
{
  cs_assert_text (choose ("rank 0-3"), "0123");
  cs_assert_text (choose ("ranks 0-1,8"), "0124");
  cs_assert_text (choose ("rank 1, 8-10 thread 0"), "245");
  cs_assert_text (choose ("rank 0-3 threads 1-9, streams 2-4"), "136");
  cs_assert_text (choose ("rank 8-10 * 3"), "6");
  cs_assert_text (choose ("rank 3,1?"), "356");
  cs_assert_text (choose ("rank 3-0"), "");
  cs_assert_text (choose ("rank 0-"), "");
  cs_assert_text (choose ("rank 0-99999999999999999999"), "");
}

static char *
choose_by_samples (const char *pattern, guint min_samples)
{
  g_autofree char *path = cs_test_write_traced ("thread rank=0 thread=0\nthread rank=0 thread=1\n"
                                                "thread rank=1 thread=0\nthread rank=1 thread=1\n"
                                                "1 entry main\n  2 function main = 1\n",
                                                "0=2 1=0 2=2 3=0; 0=2; 0=2 9=0; 0=2 1=2 2=0");

  return list_chosen (path, &(CsTrackChoice){ pattern, TRUE, TRUE, TRUE, min_samples });
}

static void
test_samples (void)
{
  cs_assert_text (choose_by_samples ("", 0), "0123");
  cs_assert_text (choose_by_samples ("", 1), "0123");
  cs_assert_text (choose_by_samples ("", 2), "023");
  cs_assert_text (choose_by_samples ("", 3), "03");
  cs_assert_text (choose_by_samples ("", 4), "0");
  cs_assert_text (choose_by_samples ("", 5), "");
  cs_assert_text (choose_by_samples ("rank 1", 3), "3");
}

int
main (int argc, char **argv)
{
  cs_test_init (&argc, &argv);
  g_test_add_func ("/trace/tracks/globs", test_globs);
  g_test_add_func ("/trace/tracks/ranges", test_ranges);
  g_test_add_func ("/trace/tracks/samples", test_samples);
  return g_test_run ();
}
