#include "analysis/trace/cs-gpu-blame.h"
#include "analysis/trace/cs-marked-time.h"
#include "analysis/trace/cs-marks.h"
#include "analysis/trace/cs-track-choice.h"
#include "formats/cs-open.h"
#include "support/cs-test-cli.h"
#include "support/cs-test-trace.h"
#include "support/cs-test.h"

#define SECOND ((gint64) CS_NANOSECONDS_PER_SECOND)

static const char program[] = "thread rank=0 thread=0\nthread rank=0 context=0 stream=1\n"
                              "thread rank=1 thread=0\nthread rank=1 thread=1\n"
                              "1 entry main\n"
                              "  2 function main main.c:10\n"
                              "    3 function solve main.c:20 = 1\n"
                              "      4 function MPI_Wait in=/lib/libmpi.so = 1\n"
                              "        5 function poll in=/lib/libc.so = 1\n"
                              "    6 function MPI_Send in=/lib/libmpi.so = 1\n"
                              "    7 function '<gpu kernel>' in= = 1\n";

/* In MPI: rank 0 from 1 to 3 and from 6 to 7, and rank 1 from 0 to 5. The last track is empty. */
static const char records[] = "0=3 1=4 2=5 3=3 6=6 7=0 10=0; 0=0 2=7 4=0 10=0; 0=6 5=3 10=0; 4=3";

typedef struct
{
  char *path;
  CsExperiment *profile;
  CsTrace *trace;
  CsStackCut *cut;
  CsTraceRegion *whole;
} Fixture;

static void
set_up (Fixture *self, gconstpointer tracks)
{
  self->path = cs_test_write_traced (program, tracks);
  self->profile = cs_open_experiment (self->path, NULL, NULL);
  self->trace = cs_experiment_load_trace (self->profile, NULL, NULL);
  self->cut = cs_stack_cut_new (cs_trace_get_tree (self->trace), 1, NULL);
  self->whole = cs_trace_region_new (self->trace, NULL, cs_trace_get_extent (self->trace));
}

static void
tear_down (Fixture *self, gconstpointer tracks)
{
  cs_trace_region_unref (self->whole);
  cs_stack_cut_unref (self->cut);
  g_object_unref (self->trace);
  g_object_unref (self->profile);
  g_free (self->path);
}

static GByteArray *
search (const Fixture *self, const char *text, guint n_expected)
{
  g_autoptr (CsNameMatcher) matcher = cs_name_matcher_new (text, NULL);
  guint count;
  GByteArray *marks = cs_mark_matches (self->cut, matcher, &count);

  g_assert_cmpuint (count, ==, n_expected);
  return marks;
}

/* Four steps from halfway through the first stretch in MPI, as LINE@SECONDS. */
static char *
walk (const CsTraceRegion *region, const GByteArray *marks, int direction)
{
  GString *text = g_string_new (NULL);
  CsTraceMoment moment = { 0, 3 * SECOND / 2 };

  for (guint i = 0; i < 4; i++)
    {
      g_assert_true (cs_find_occurrence (region, marks, direction, &moment, NULL, NULL));
      if (moment.context != CS_NO_ROW)
        g_string_append_printf (text, "%u@%g ", moment.track, cs_time_to_seconds (moment.time));
    }
  return g_string_free (text, FALSE);
}

static void
test_occurrences (Fixture *self, gconstpointer tracks)
{
  g_autoptr (GByteArray) mpi = search (self, "mpi_", 2);
  g_autoptr (GByteArray) gpu = search (self, "kernel", 1);
  g_autoptr (CsTraceRegion) first =
    cs_trace_region_new_part (self->whole, 0, 0, self->whole->range);

  g_assert_null (search (self, "nothing", 0));
  cs_assert_text (walk (self->whole, mpi, 1), "0@6 2@0 0@1 0@6 ");
  cs_assert_text (walk (self->whole, mpi, -1), "0@1 2@0 0@6 0@1 ");
  cs_assert_text (walk (self->whole, gpu, 1), "1@2 1@2 1@2 1@2 ");
  cs_assert_text (walk (first, gpu, -1), "");
}

static char *
print_order (const Fixture *self, const GByteArray *marks, CsTimeRange range)
{
  g_autoptr (CsTrackOrder) order = cs_order_tracks (self->trace, range, marks, "", NULL, NULL);
  g_autoptr (CsTraceRegion) sorted = cs_trace_region_new_in_order (self->whole, order);
  g_autoptr (CsTraceStatistics) blame = cs_blame_gpu_idleness (sorted, self->cut, NULL, NULL);
  GString *text = g_string_new (NULL);

  /* It goes by ranks, however their tracks are scattered. */
  g_assert_cmpfloat (blame->total, ==, 5);
  for (guint position = 0; position < sorted->tracks->len; position++)
    {
      const guint track = cs_trace_region_get_track (sorted, position);

      g_assert_cmpuint (cs_trace_region_find (sorted, track), ==, position);
      g_string_append_printf (text, "%u:%g ", track, cs_time_to_seconds (order->times[track]));
    }
  return g_string_free (text, FALSE);
}

static void
test_order (Fixture *self, gconstpointer tracks)
{
  g_autoptr (GByteArray) mpi = search (self, "MPI_*", 2);
  g_autoptr (GByteArray) solve = search (self, "solve", 1);

  cs_assert_text (print_order (self, mpi, self->whole->range), "2:5 0:3 1:0 3:0 ");
  cs_assert_text (print_order (self, mpi, (CsTimeRange){ 5 * SECOND, 9 * SECOND }),
                  "0:1 1:0 2:0 3:0 ");
  cs_assert_text (print_order (self, solve, self->whole->range), "0:6 2:5 1:0 3:0 ");
}

static void
test_kinds (Fixture *self, gconstpointer tracks)
{
  g_autoptr (CsStackCut) cut = cs_stack_cut_new_by_activity (self->profile, NULL);
  g_autoptr (GByteArray) own = cs_mark_label (cut, CS_LABEL_FIRST_ACTIVITY + CS_ACTIVITY_OWN_CODE);

  cs_assert_text (cs_test_read_cli_columns (self->path, "trace --kinds", "name;seconds"),
                  "<no activity>|11\nown-code|9\nmpi|8\ngpu|2\n");
  cs_test_assert_cli_fails (self->path, "trace --kinds --depth 2", 2, "not --kinds");

  /* Unlike a procedure, a kind is without what it calls. */
  cs_assert_text (print_order (self, own, self->whole->range), "2:5 0:4 1:0 3:0 ");
}

static void
test_default_tracks (Fixture *self, gconstpointer tracks)
{
  g_assert_cmpint (cs_track_choice_get_default (self->trace).takes_empty, ==, tracks != records);
}

int
main (int argc, char **argv)
{
  cs_test_init (&argc, &argv);
  g_test_add ("/trace/marks/occurrences", Fixture, records, set_up, test_occurrences, tear_down);
  g_test_add ("/trace/marks/order", Fixture, records, set_up, test_order, tear_down);
  g_test_add ("/trace/marks/kinds", Fixture, records, set_up, test_kinds, tear_down);
  g_test_add ("/trace/marks/empty-thread-goes", Fixture, records, set_up, test_default_tracks,
              tear_down);
  g_test_add ("/trace/marks/empty-stream-stays", Fixture, "0=3 1=0; 0=0; 0=3 1=0; 0=3", set_up,
              test_default_tracks, tear_down);
  return g_test_run ();
}
