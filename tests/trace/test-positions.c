#include "analysis/trace/cs-trace-position.h"
#include "model/cs-error.h"
#include "support/cs-test-trace.h"
#include "support/cs-test-view.h"
#include "support/cs-test.h"

static const char program[] = "thread rank=0 thread=0\nthread rank=0 thread=1\n"
                              "thread rank=1 thread=0\nthread rank=1 thread=1\n"
                              "thread rank=2 thread=0\n"
                              "1 entry main\n  2 function main = 1\n";
static const char records[] = "0=2 10=0; 0=2 9=0; 0=2 8=0; 0=2 7=0; 0=2 6=0";

/* As users have it stored: it must go on being read. */
#define FINGERPRINT "98530a7c02f7b35590f4d66c3f6b83c5"
static const char version_1[] = "{'version': <uint32 1>, 'trace': <'" FINGERPRINT "'>,"
                                " 'choice': <('thread 0', true, false, true, uint32 2)>,"
                                " 'time': <(int64 1000000001, int64 2500000000)>,"
                                " 'lines': <(uint32 2, uint32 4, uint32 2)>, 'depth': <uint32 3>,"
                                " 'cursor': <(uint32 0, int64 7000000000)>}";

static CsTrace *
load (const char *sketch, const char *tracks)
{
  g_autofree char *path = cs_test_write_traced (sketch, tracks);
  g_autoptr (CsExperiment) experiment = cs_test_open (path);

  return cs_experiment_load_trace (experiment, NULL, NULL);
}

/* The sample with @key (optional) set to @value, or without it if that is NULL. */
static CsTracePosition *
parse_sample (const CsTrace *trace, const char *key, const char *value, GError **error)
{
  g_autofree char *fingerprint = cs_trace_dup_fingerprint (trace);
  g_autoptr (GVariant) sample = g_variant_parse (NULL, version_1, NULL, NULL, NULL);
  g_autoptr (GVariantDict) dict = g_variant_dict_new (sample);
  g_autoptr (GVariant) stored = NULL;

  if (value != NULL)
    g_variant_dict_insert_value (dict, key, g_variant_new_parsed (value));
  else if (key != NULL)
    g_variant_dict_remove (dict, key);
  stored = g_variant_ref_sink (g_variant_dict_end (dict));
  return cs_trace_position_parse (stored, trace, fingerprint, error);
}

static void
assert_is_sample (const CsTracePosition *position)
{
  g_assert_nonnull (position);
  g_assert_true (
    cs_track_choice_equal (position->choice, &(CsTrackChoice){ "thread 0", TRUE, FALSE, TRUE, 2 }));
  g_assert_cmpint (position->range.start, ==, 1000000001);
  g_assert_cmpint (position->range.end, ==, 2500000000);
  g_assert_cmpuint (position->first_track, ==, 2);
  g_assert_cmpuint (position->last_track, ==, 4);
  g_assert_cmpuint (position->n_tracks, ==, 2);
  g_assert_cmpuint (position->depth, ==, 3);
  g_assert_cmpuint (position->cursor_track, ==, 0);
  g_assert_cmpint (position->cursor_time, ==, 7000000000);
}

static void
test_version_1 (void)
{
  g_autoptr (CsTrace) trace = load (program, records);
  g_autoptr (CsTracePosition) position = NULL;
  g_autoptr (GArray) tracks = NULL;
  const guint expected[] = { 0, 2, 4 };

  cs_assert_text (cs_trace_dup_fingerprint (trace), FINGERPRINT);
  position = parse_sample (trace, "a later keyword", "42", NULL);
  assert_is_sample (position);
  tracks = cs_trace_position_choose_tracks (position, trace, NULL);
  g_assert_cmpmem (tracks->data, tracks->len * sizeof (guint), expected, sizeof expected);
}

static void
test_round_trip (void)
{
  const CsTrackChoice choice = { "thread 0", TRUE, FALSE, TRUE, 2 };
  g_autoptr (CsTrace) trace = load (program, records);
  g_autoptr (GArray) tracks = cs_choose_tracks (trace, &choice);
  g_autoptr (CsTraceRegion) whole =
    cs_trace_region_new (trace, tracks, cs_trace_get_extent (trace));
  g_autoptr (CsTraceRegion) visible =
    cs_trace_region_new_part (whole, 1, 2, (CsTimeRange){ 1000000001, 2500000000 });
  g_autoptr (CsTracePosition) saved = cs_trace_position_new (&choice, visible, 3, 0, 7000000000);
  g_autoptr (GVariant) stored = g_variant_ref_sink (cs_trace_position_serialize (saved, "run"));
  g_autoptr (CsTracePosition) position = cs_trace_position_parse (stored, trace, "run", NULL);

  assert_is_sample (position);
}

static void
test_replaced (void)
{
  static const char *const others[] = {
    "0=2 10=0; 0=2 9=0; 0=2 8=0; 0=2 7=0; 0=2 6.000001=0",
    "0=2 10=0; 0=2 9=0; 1=2 8=0; 0=2 7=0; 0=2 6=0",
    "0=2 5=2 10=0; 0=2 9=0; 0=2 8=0; 0=2 7=0; 0=2 6=0",
  };

  for (gsize i = 0; i < G_N_ELEMENTS (others); i++)
    {
      g_autoptr (CsTrace) trace = load (program, others[i]);
      g_autoptr (GError) error = NULL;

      g_assert_null (parse_sample (trace, NULL, NULL, &error));
      g_assert_error (error, CS_ERROR, CS_ERROR_MISSING);
    }
}

static void
test_damaged (void)
{
  static const char *const faults[][2] = {
    { "version", NULL },
    { "trace", NULL },
    { "choice", NULL },
    { "time", NULL },
    { "lines", NULL },
    { "depth", NULL },
    { "cursor", NULL },
    { "trace", "1" },
    { "choice", "'thread 0'" },
    { "time", "(1.0, 2.0)" },
    { "time", "(@x -1, @x 5)" },
    { "time", "(@x 5, @x 5)" },
    { "time", "(@x 6, @x 5)" },
    { "time", "(@x 0, @x 10000000001)" },
    { "time", "(@x -9223372036854775808, @x 9223372036854775807)" },
    { "lines", "(@u 4, @u 2, @u 2)" },
    { "lines", "(@u 2, @u 5, @u 2)" },
    { "lines", "(@u 2, @u 4, @u 0)" },
    { "lines", "(@u 2, @u 4, @u 4)" },
    { "lines", "(@u 0, @u 4294967295, @u 1)" },
    { "depth", "@u 0" },
    { "cursor", "(@u 5, @x 0)" },
    { "cursor", "(@u 0, @x -1)" },
    { "cursor", "(@u 0, @x 9223372036854775807)" },
  };
  g_autoptr (CsTrace) trace = load (program, records);
  g_autoptr (GError) error = NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (faults); i++)
    {
      g_test_message ("Fault %" G_GSIZE_FORMAT ", in %s", i, faults[i][0]);
      g_assert_null (parse_sample (trace, faults[i][0], faults[i][1], &error));
      g_assert_error (error, CS_ERROR, CS_ERROR_DAMAGED);
      g_clear_error (&error);
    }

  g_assert_null (parse_sample (trace, "version", "@u 2", &error));
  g_assert_error (error, CS_ERROR, CS_ERROR_UNSUPPORTED);
}

static void
test_tracks_not_chosen (void)
{
  static const char *const faults[][2] = {
    { "choice", "('nothing', true, true, true, @u 0)" },
    { "choice", "('', true, true, true, @u 0)" },
    { "choice", "('thread 0', true, true, true, @u 3)" },
    { "lines", "(@u 1, @u 4, @u 2)" },
    { "lines", "(@u 2, @u 3, @u 2)" },
    { "cursor", "(@u 1, @x 0)" },
  };
  g_autoptr (CsTrace) trace = load (program, records);

  for (gsize i = 0; i < G_N_ELEMENTS (faults); i++)
    {
      g_autoptr (CsTracePosition) position = parse_sample (trace, faults[i][0], faults[i][1], NULL);
      g_autoptr (GError) error = NULL;

      g_assert_null (cs_trace_position_choose_tracks (position, trace, &error));
      g_assert_error (error, CS_ERROR, CS_ERROR_DAMAGED);
    }
}

int
main (int argc, char **argv)
{
  cs_test_init (&argc, &argv);
  g_test_add_func ("/trace/positions/version-1", test_version_1);
  g_test_add_func ("/trace/positions/round-trip", test_round_trip);
  g_test_add_func ("/trace/positions/replaced", test_replaced);
  g_test_add_func ("/trace/positions/damaged", test_damaged);
  g_test_add_func ("/trace/positions/tracks-not-chosen", test_tracks_not_chosen);
  return g_test_run ();
}
