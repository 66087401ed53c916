#include "analysis/trace/cs-gpu-blame.h"
#include "analysis/trace/cs-trace-time.h"
#include "support/cs-test-trace.h"
#include "support/cs-test-view.h"
#include "support/cs-test.h"

#define N_SEEDS 20
#define N_TRACKS 5
#define N_TICKS 20000
#define TICK 1000000
#define N_IDS 5
#define SYNC_ID 4
#define OUTSIDE (-1)
#define N_SECONDS 300
#define SECOND G_GINT64_CONSTANT (1000000000)

static const char sketch[] =
  "thread rank=0 thread=0\nthread rank=0 thread=1\nthread rank=0 thread=2\n"
  "thread rank=0 context=0 stream=1\nthread rank=0 context=0 stream=2\n"
  "1 entry main\n  2 function f = 1\n  3 function g = 1\n"
  "  4 function '<gpu sync>' = 1\n";
static const char *const names[N_IDS] = { "<no activity>", "<program root>", "f", "g",
                                          "<gpu sync>" };

/* The id on each track in each millisecond. */
typedef int Ticks[N_TRACKS][N_TICKS];

/* Tracks are longer than a cursor's buffer, and every other one has records that hold no time. */
static char *
generate_tracks (GRand *rand, Ticks ticks)
{
  GString *text = g_string_new (NULL);

  for (int track = 0; track < N_TRACKS; track++)
    {
      const int end = g_rand_int_range (rand, N_TICKS / 2, N_TICKS);
      int now = track > 0 ? g_rand_int_range (rand, 0, N_TICKS / 4) : 0;

      for (int tick = 0; tick < N_TICKS; tick++)
        ticks[track][tick] = OUTSIDE;
      while (now < end)
        {
          const int id = g_rand_int_range (rand, 0, N_IDS);
          const int length = g_rand_int_range (rand, track % 2, 4);

          g_string_append_printf (text, " %de-3=%d", now, id);
          for (const int next = MIN (now + length, end); now < next; now++)
            ticks[track][now] = id;
        }
      g_string_append_printf (text, " %de-3=2%s", end, track + 1 < N_TRACKS ? ";" : "");
    }
  return g_string_free (text, FALSE);
}

static void
count_tick (Ticks ticks, int tick, double *times, double *blames)
{
  gboolean is_gpu_idle = TRUE;
  int n_running = 0;

  for (int track = 0; track < N_TRACKS; track++)
    {
      const int id = ticks[track][tick];

      if (id != OUTSIDE)
        times[id] += 1e-3;
      n_running += track < 3 && id > 0;
      is_gpu_idle &= track < 3 || id <= 0 || id == SYNC_ID;
    }
  for (int track = 0; is_gpu_idle && track < 3; track++)
    if (ticks[track][tick] > 0)
      blames[ticks[track][tick]] += 1e-3 / n_running;
}

static void
assert_seconds (CsTraceStatistics *taken, const double *expected)
{
  g_autoptr (CsTraceStatistics) statistics = taken;

  for (int id = 0; id < N_IDS; id++)
    {
      double seconds = 0;

      for (guint i = 0; i < statistics->ranking->len; i++)
        {
          const CsProcedureTime *entry = &g_array_index (statistics->ranking, CsProcedureTime, i);

          if (g_str_equal (cs_stack_cut_get_scope (statistics->cut, entry->label)->procedure,
                           names[id]))
            seconds = entry->seconds;
        }
      g_assert_cmpfloat_with_epsilon (seconds, expected[id], 1e-9);
    }
}

static void
test_against_counting (void)
{
  g_autofree Ticks *ticks = g_new (Ticks, 1);

  for (guint32 seed = 1; seed <= N_SEEDS / 4; seed++)
    {
      g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
      g_autofree char *tracks = generate_tracks (rand, *ticks);
      g_autofree char *path = cs_test_write_traced (sketch, tracks);
      g_autoptr (CsExperiment) experiment = cs_test_open (path);
      g_autoptr (CsTrace) trace = cs_experiment_load_trace (experiment, NULL, NULL);
      g_autoptr (CsStackCut) cut = cs_stack_cut_new (cs_trace_get_tree (trace), CS_DEEPEST, NULL);

      for (guint trial = 0; trial < N_SEEDS; trial++)
        {
          const int start = trial > 0 ? g_rand_int_range (rand, 0, N_TICKS) : 0;
          const int end = trial % 2 == 0 ? N_TICKS : g_rand_int_range (rand, start, N_TICKS) + 1;
          g_autoptr (CsTraceRegion) region = cs_trace_region_new (
            trace, NULL, (CsTimeRange){ (gint64) start * TICK, (gint64) end * TICK });
          double times[N_IDS] = { 0 };
          double blames[N_IDS] = { 0 };

          for (int tick = start; tick < end; tick++)
            count_tick (*ticks, tick, times, blames);
          assert_seconds (cs_trace_statistics_new (region, cut, NULL, NULL), times);
          assert_seconds (cs_blame_gpu_idleness (region, cut, NULL, NULL), blames);
        }
    }
}

/* A record each second, in f and g by turns, of which one has the wrong time. */
static void
assert_left_out (int wrong, int wrong_tenths)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autofree char *path = NULL;
  g_autoptr (CsExperiment) experiment = NULL;
  g_autoptr (CsTrace) trace = NULL;
  g_autoptr (CsStackCut) cut = NULL;

  for (int i = 0; i <= N_SECONDS; i++)
    g_string_append_printf (text, " %de-1=%d", i == wrong ? wrong_tenths : 10 * i, 2 + i % 2);
  path = cs_test_write_traced (sketch, text->str);
  experiment = cs_test_open (path);
  trace = cs_experiment_load_trace (experiment, NULL, NULL);
  cut = cs_stack_cut_new (cs_trace_get_tree (trace), CS_DEEPEST, NULL);

  for (int start = 0; start < N_SECONDS; start++)
    {
      const int end = start % 10 == 0 ? N_SECONDS : start + 1;
      g_autoptr (CsTraceRegion) region =
        cs_trace_region_new (trace, NULL, (CsTimeRange){ start * SECOND, end * SECOND });
      double times[N_IDS] = { 0 };

      for (int i = start; i < end; i++)
        times[2 + (i - (i == wrong)) % 2]++;
      assert_seconds (cs_trace_statistics_new (region, cut, NULL, NULL), times);
    }
}

/* The positions are where a search looks, and where a cursor's first read ends. */
static void
test_one_wrong_time_in_any_range (void)
{
  static const int positions[] = { 2, 62, 63, 64, 65, 75, 149, 150, 151, 225, 237, 296 };

  for (gsize i = 0; i < G_N_ELEMENTS (positions); i++)
    {
      assert_left_out (positions[i], 5);
      assert_left_out (positions[i], 10 * N_SECONDS - 5);
    }
}

/* Each thread spends in each context as long as it costs there. */
static char *
replay (const char *text)
{
  g_autoptr (CsSketch) parsed = cs_sketch_parse (text);
  GString *tracks = g_string_new (NULL);

  for (guint thread = 0; thread < parsed->threads->len; thread++)
    {
      double now = 0;

      for (guint i = 1; i < parsed->contexts->len; i++)
        {
          g_string_append_printf (tracks, " %g=%u", now, cs_sketch_get_context (parsed, i)->id);
          now += cs_sketch_get_cost (parsed, i, CS_SKETCH_POINT, 0, thread);
        }
      g_string_append_printf (tracks, " %g=0%s", now, thread + 1 < parsed->threads->len ? ";" : "");
    }
  return g_string_free (tracks, FALSE);
}

static char *
print_values (CsExperiment *experiment, const char *inclusive, const char *exclusive)
{
  const CsTree *tree = cs_experiment_get_tree (experiment);
  g_autofree char *columns = g_strjoin (";", inclusive, exclusive, NULL);
  g_autofree char *sums = cs_test_print_tree (experiment, columns);
  GString *text = g_string_new (sums);

  for (CsRow row = 0; row < tree->n_rows; row++)
    {
      g_autofree char *first = cs_test_print_threads (experiment, tree->id[row], inclusive);
      g_autofree char *second = cs_test_print_threads (experiment, tree->id[row], exclusive);

      g_string_append_printf (text, "%u: %s / %s\n", tree->id[row], first, second);
    }
  return g_string_free (text, FALSE);
}

static void
test_replayed_profile (void)
{
  for (guint32 seed = 1; seed <= N_SEEDS; seed++)
    {
      g_autofree char *text = cs_sketch_generate (seed);
      g_autofree char *tracks = replay (text);
      g_autofree char *path = cs_test_write_traced (text, tracks);
      g_autoptr (CsExperiment) profile = cs_test_open (path);
      g_autoptr (CsExperiment) timed =
        cs_trace_time_new (profile, (CsTimeRange){ 0, CS_LATEST_TIME }, NULL, NULL);
      const GPtrArray *metrics = cs_experiment_get_metrics (profile);
      g_autofree char *expected =
        print_values (profile, cs_metric_get_info (metrics->pdata[0])->name,
                      cs_metric_get_info (metrics->pdata[1])->name);

      cs_assert_text (print_values (timed, "trace time (I)", "trace time (E)"), expected);
    }
}

int
main (int argc, char **argv)
{
  cs_test_init (&argc, &argv);
  g_test_add_func ("/trace/properties/against-counting", test_against_counting);
  g_test_add_func ("/trace/properties/one-wrong-time-in-any-range",
                   test_one_wrong_time_in_any_range);
  g_test_add_func ("/trace/properties/replayed-profile", test_replayed_profile);
  return g_test_run ();
}
