#include <glib/gstdio.h>

#include "app/state/cs-position-settings.h"
#include "app/state/cs-timeline-state.h"
#include "states.h"
#include "support/cs-test-files.h"

static CsTimelineState *
open_timeline (CsPageState *page)
{
  g_autoptr (CsTrace) trace =
    cs_experiment_load_trace (cs_view_loader_get_profile (page->loader), NULL, NULL);
  g_autoptr (CsStackCut) cut = cs_stack_cut_new (cs_trace_get_tree (trace), CS_DEEPEST, NULL);

  return cs_timeline_state_new (page, trace, cut, NULL);
}

static void
choose_threads (const CsPageState *page, const char *ranks, const char *threads)
{
  g_autoptr (CsThreadSelection) selection = cs_thread_selection_new_from_lists (
    cs_view_loader_get_profile (page->loader), 0, ranks, threads, NULL);

  cs_view_loader_choose_threads (page->loader, selection);
  wait_until_loaded (page);
}

static guint
count_tracks (const CsTimelineState *state)
{
  return cs_navigator_get_whole (state->navigator)->tracks->len;
}

static void
test_follows_chosen_threads (void)
{
  g_autoptr (CsPageState) page = open_example_state ("heat-16x4");
  g_autoptr (CsTimelineState) state = NULL;
  const CsTraceRegion *whole;

  choose_threads (page, "4,9", "0");
  state = open_timeline (page);
  whole = cs_navigator_get_whole (state->navigator);
  g_assert_cmpuint (whole->tracks->len, ==, 2);
  g_assert_cmpint (cs_trace_region_get_thread (whole, 1)->rank, ==, 9);
  g_assert_cmpint (cs_trace_region_get_thread (whole, 1)->thread, ==, 0);
  g_assert_true (cs_trace_region_contains (whole, cs_timeline_cursor_get (state->cursor)->track));

  /* A selected time keeps to them, and gives them back. */
  cs_timeline_state_select (state, whole);
  wait_until_loaded (page);
  g_assert_cmpuint (state->selection->tracks->len, ==, 2);
  g_assert_cmpuint (count_tracks (state), ==, 2);
  cs_timeline_state_select (state, NULL);
  wait_until_loaded (page);
  g_assert_cmpuint (count_tracks (state), ==, 2);

  cs_view_loader_choose_threads (page->loader, NULL);
  g_assert_cmpuint (count_tracks (state), ==, 64);
}

static void
test_track_choice_within_threads (void)
{
  g_autoptr (CsPageState) page = open_example_state ("heat-16x4");
  g_autoptr (CsTimelineState) state = open_timeline (page);
  const CsTrackChoice choice = { "rank 4", TRUE, TRUE, TRUE };
  g_autoptr (GArray) tracks = cs_choose_tracks (state->trace, &choice);
  g_autoptr (CsTracePosition) position = NULL;

  choose_threads (page, "9", NULL);
  g_assert_false (cs_navigator_choose_tracks (state->navigator, &choice, tracks));
  choose_threads (page, NULL, "0");
  g_assert_true (cs_navigator_choose_tracks (state->navigator, &choice, tracks));
  g_assert_cmpuint (count_tracks (state), ==, 1);

  /* The threads win over a choice that has none of them. */
  choose_threads (page, "9", NULL);
  g_assert_cmpuint (count_tracks (state), ==, 4);
  g_assert_true (cs_navigator_is_overruled (state->navigator));
  position = cs_navigator_dup_position (state->navigator);
  g_assert_cmpuint (position->n_tracks, ==, 4);
  g_assert_cmpstr (position->choice->pattern, ==, "");

  /* But it is not forgotten. */
  cs_view_loader_choose_threads (page->loader, NULL);
  g_assert_cmpuint (count_tracks (state), ==, 4);
  g_assert_cmpint (cs_trace_region_get_thread (cs_navigator_get_whole (state->navigator), 0)->rank,
                   ==, 4);
}

static void
test_position_spans_hidden_tracks (void)
{
  g_autoptr (CsPageState) page = open_example_state ("heat-16x4");
  g_autoptr (CsTimelineState) state = open_timeline (page);
  g_autoptr (CsTracePosition) position = NULL;
  g_autoptr (GArray) tracks = NULL;

  choose_threads (page, "4,6", NULL);
  position = cs_navigator_dup_position (state->navigator);
  tracks = cs_trace_position_choose_tracks (position, state->trace, NULL);
  cs_view_loader_clear_profile_threads (page->loader);
  cs_navigator_recall (state->navigator, position, tracks);
  g_assert_cmpuint (cs_navigator_get_visible (state->navigator)->tracks->len, ==, 12);
}

static void
test_stale_positions (void)
{
  static const char *const profiles[] = { "kept/meta.db", "deleted/meta.db", "mount/run/meta.db",
                                          "disk/runs/run/meta.db" };
  g_autofree char *root = cs_test_new_folder ();
  g_autofree char *mount = g_build_filename (root, "mount", NULL);
  g_autofree char *kept = g_build_filename (root, profiles[0], NULL);
  g_autofree char *folder = g_path_get_dirname (kept);
  GVariantBuilder builder = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a(ssa{sv})"));
  g_autoptr (GVariant) entries = NULL;
  g_auto (GStrv) stale = NULL;

  g_assert_no_errno (g_mkdir_with_parents (mount, 0700));
  g_assert_no_errno (g_mkdir (folder, 0700));
  g_assert_true (g_file_set_contents (kept, "", 0, NULL));

  /* All are missing but recent, and the first has an old position too. */
  for (guint i = 0; i <= CS_N_SPARED_PROFILES; i++)
    {
      g_autofree char *path =
        g_strdup_printf ("%s/away-%u/meta.db", root, i % CS_N_SPARED_PROFILES);

      g_variant_builder_add (&builder, "(ssa{sv})", path, "start", NULL);
    }
  for (gsize i = 0; i < G_N_ELEMENTS (profiles); i++)
    {
      g_autofree char *path = g_build_filename (root, profiles[i], NULL);

      g_variant_builder_add (&builder, "(ssa{sv})", path, "start", NULL);
    }

  entries = g_variant_ref_sink (g_variant_builder_end (&builder));
  stale = cs_position_settings_find_stale (entries, NULL, NULL);
  g_assert_cmpuint (g_strv_length (stale), ==, 1);
  g_assert_true (g_str_has_suffix (stale[0], profiles[1]));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/timeline/follows-chosen-threads", test_follows_chosen_threads);
  g_test_add_func ("/timeline/track-choice-within-threads", test_track_choice_within_threads);
  g_test_add_func ("/timeline/position-spans-hidden-tracks", test_position_spans_hidden_tracks);
  g_test_add_func ("/timeline/stale-positions", test_stale_positions);
  return g_test_run ();
}
