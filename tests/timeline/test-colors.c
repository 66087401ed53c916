#include "analysis/trace/cs-auto-depth.h"
#include "analysis/trace/cs-trace-statistics.h"
#include "fixtures.h"
#include "report/colors/cs-activity-style.h"
#include "report/colors/cs-procedure-colors.h"
#include "report/colors/cs-swatches.h"
#include "support/cs-test-trace.h"
#include "support/cs-test.h"

static void
test_legible (void)
{
  for (gboolean is_dark = FALSE; is_dark <= TRUE; is_dark++)
    {
      const CsPalette *palette = cs_palette_get (is_dark);

      for (CsSwatch swatch = 0; swatch < CS_N_SWATCHES; swatch++)
        {
          const CsColor color = cs_swatch_get_color (swatch, palette);

          g_assert_cmpfloat (cs_color_get_contrast (cs_palette_get_text_on (palette, color), color),
                             >=, 4.5);
          g_assert_cmpfloat (cs_color_get_least_distance (palette->background, color), >, 0.08);
        }
      g_assert_cmphex (cs_palette_get_text_on (palette, 0x000080ff), ==,
                       cs_palette_get (TRUE)->text);
      g_assert_cmphex (cs_palette_get_text_on (palette, 0xffff00ff), ==,
                       cs_palette_get (FALSE)->text);
    }
}

static void
test_waiting_is_muted (void)
{
  g_assert_cmpuint (cs_swatch_for_name ("MPI_Barrier"), >=, CS_N_VIVID_SWATCHES);
  g_assert_cmpuint (cs_swatch_for_name ("solve"), <, CS_N_VIVID_SWATCHES);
}

static char *
find_lookalike (const char *name)
{
  for (guint i = 0;; i++)
    {
      g_autofree char *other = g_strdup_printf ("f%u", i);

      if (cs_swatch_for_name (other) == cs_swatch_for_name (name))
        return g_steal_pointer (&other);
    }
}

static void
test_rarer_steps_aside (void)
{
  const CsPalette *palette = cs_palette_get (FALSE);
  g_autofree char *rare = find_lookalike ("solve");
  g_autofree char *sketch = g_strdup_printf (
    "1 entry main\n  2 function solve a.c:1 = 1\n  3 function %s a.c:2 = 1\n", rare);
  g_autofree char *path = cs_test_write_traced (sketch, "0=3 1=2 2=2 3=2 4=2");
  g_autoptr (CsTrace) trace = open_trace (path);
  g_autoptr (CsProcedureColors) colors = cs_procedure_colors_new (trace, NULL);
  g_autoptr (CsProcedureColors) by_name = cs_procedure_colors_new (NULL, NULL);
  const CsColor common = cs_procedure_colors_get (colors, "solve", palette);

  g_assert_true (cs_swatch_is_distinct (cs_swatch_for_name ("solve")));
  g_assert_cmphex (common, ==, cs_procedure_colors_get (by_name, "solve", palette));
  g_assert_cmpfloat (
    cs_color_get_distance (common, cs_procedure_colors_get (colors, rare, palette)), >=, 0.15);
}

/* Each eye confuses a pair that the others tell apart. */
static void
test_visions (void)
{
  static const struct
  {
    CsVision vision;
    CsColor colors[2];
  } cases[] = {
    { CS_VISION_PROTANOPIA, { 0xff0000ff, 0x6d5f00ff } },
    { CS_VISION_DEUTERANOPIA, { 0xff0000ff, 0xa39000ff } },
    { CS_VISION_TRITANOPIA, { 0x0000ffff, 0x006b96ff } },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    for (CsVision vision = 0; vision < CS_N_VISIONS; vision++)
      g_assert_cmpint (cs_color_get_distance_for (cases[i].colors[0], cases[i].colors[1], vision)
                         < 0.07,
                       ==, vision == cases[i].vision);
}

/* From each other, from the background and from no activity, for all eyes. */
static void
assert_apart (const CsColor *colors, guint count, const CsPalette *palette, double distance)
{
  g_autoptr (CsProcedureColors) by_name = cs_procedure_colors_new (NULL, NULL);
  const CsColor idle = cs_procedure_colors_get (by_name, "<no activity>", palette);

  for (guint i = 0; i < count; i++)
    {
      g_assert_cmpfloat (cs_color_get_least_distance (colors[i], palette->background), >=,
                         distance);
      g_assert_cmpfloat (cs_color_get_least_distance (colors[i], idle), >=, distance);
      for (guint j = 0; j < i; j++)
        g_assert_cmpfloat (cs_color_get_least_distance (colors[i], colors[j]), >=, distance);
    }
}

static void
test_distinct (void)
{
  for (gboolean is_dark = FALSE; is_dark <= TRUE; is_dark++)
    {
      const CsPalette *palette = cs_palette_get (is_dark);
      CsColor colors[CS_N_SWATCHES];
      guint count = 0;

      for (CsSwatch swatch = 0; swatch < CS_N_SWATCHES; swatch++)
        if (cs_swatch_is_distinct (swatch))
          colors[count++] = cs_swatch_get_color (swatch, palette);
      g_assert_cmpuint (count, ==, 10);
      assert_apart (colors, count, palette, CS_DISTINCT_DISTANCE);

      for (CsActivity activity = 0; activity < CS_N_ACTIVITIES; activity++)
        colors[activity] = cs_activity_get_color (activity, palette);
      assert_apart (colors, CS_N_ACTIVITIES, palette, 0.08);
    }
}

/* Seven phases and three waits on 256 ranks, and a tail of rare procedures. */
static CsTrace *
open_wide_trace (guint seed)
{
  static const char *const waits[] = { "MPI_Recv", "MPI_Wait", "MPI_Allreduce" };
  g_autoptr (GString) sketch = g_string_new (NULL);
  g_autoptr (GString) tracks = g_string_new (NULL);
  g_autofree char *path = NULL;

  for (guint rank = 0; rank < 256; rank++)
    {
      g_string_append_printf (sketch, "thread rank=%u thread=0\n", rank);
      for (guint step = 0; step < 21; step++)
        g_string_append_printf (tracks, "%u=%u ", step,
                                3 + (step < 20 ? (step + rank) % 10 : 10 + rank % 30));
      g_string_append (tracks, rank < 255 ? "21=0;" : "21=0");
    }

  g_string_append (sketch, "1 entry main\n  2 function main main.c:1\n");
  for (guint i = 0; i < 40; i++)
    if (i < G_N_ELEMENTS (waits))
      g_string_append_printf (sketch, "    %u function %s main.c:2 = 1\n", 3 + i, waits[i]);
    else
      g_string_append_printf (sketch, "    %u function phase_%u_%u main.c:2 = 1\n", 3 + i, seed, i);
  path = cs_test_write_traced (sketch->str, tracks->str);
  return open_trace (path);
}

static void
assert_costliest_apart (CsTrace *trace, guint count)
{
  g_autoptr (CsProcedureColors) procedures = cs_procedure_colors_new (trace, NULL);
  g_autoptr (CsTraceRegion) whole = cs_trace_region_new (trace, NULL, cs_trace_get_extent (trace));
  g_autoptr (CsStackCut) deepest = cs_stack_cut_new (cs_trace_get_tree (trace), CS_DEEPEST, NULL);
  g_autoptr (CsStackCut) cut =
    cs_stack_cut_new (deepest->tree, cs_find_auto_depth (whole, deepest, NULL, NULL), NULL);
  g_autoptr (CsTraceStatistics) statistics = cs_trace_statistics_new (whole, cut, NULL, NULL);
  g_autofree CsColor *colors = g_new (CsColor, count);

  for (gboolean is_dark = FALSE; is_dark <= TRUE; is_dark++)
    {
      for (guint i = 0, n_found = 0; n_found < count; i++)
        {
          const CsLabel label = g_array_index (statistics->ranking, CsProcedureTime, i).label;

          if (label != CS_LABEL_NO_ACTIVITY)
            colors[n_found++] = cs_procedure_colors_get (
              procedures, cs_stack_cut_get_scope (cut, label)->procedure, cs_palette_get (is_dark));
        }
      assert_apart (colors, count, cs_palette_get (is_dark), CS_DISTINCT_DISTANCE);
    }
}

static void
test_costliest (void)
{
  g_autofree char *path =
    g_test_build_filename (G_TEST_DIST, "..", "data", "examples", "heat-16x4-realtime", NULL);
  g_autoptr (CsTrace) example = open_trace (path);

  assert_costliest_apart (example, 6);
  for (guint seed = 0; seed < 3; seed++)
    {
      g_autoptr (CsTrace) trace = open_wide_trace (seed);

      assert_costliest_apart (trace, 10);
    }
}

static void
test_first_override_counts (void)
{
  const CsPalette *palette = cs_palette_get (TRUE);
  g_autoptr (GPtrArray) overrides =
    g_ptr_array_new_with_free_func ((GDestroyNotify) cs_color_override_free);
  g_autoptr (CsProcedureColors) automatic = cs_procedure_colors_new (NULL, NULL);
  g_autoptr (CsProcedureColors) colors = NULL;

  g_ptr_array_add (overrides, cs_color_override_new ("MPI_Wait", 0x112233ff));
  g_ptr_array_add (overrides, cs_color_override_new ("MPI_*", 0x445566ff));
  colors = cs_procedure_colors_override (automatic, overrides);

  g_assert_cmphex (cs_procedure_colors_get (colors, "MPI_Wait(int)", palette), ==, 0x112233ff);
  g_assert_cmphex (cs_procedure_colors_get (colors, "MPI_Send", palette), ==, 0x445566ff);
  g_assert_cmphex (cs_procedure_colors_get (colors, "solve", palette), ==,
                   cs_procedure_colors_get (automatic, "solve", palette));
}

int
main (int argc, char **argv)
{
  cs_test_init (&argc, &argv);
  g_test_add_func ("/timeline/colors/legible", test_legible);
  g_test_add_func ("/timeline/colors/waiting-is-muted", test_waiting_is_muted);
  g_test_add_func ("/timeline/colors/rarer-steps-aside", test_rarer_steps_aside);
  g_test_add_func ("/timeline/colors/visions", test_visions);
  g_test_add_func ("/timeline/colors/distinct", test_distinct);
  g_test_add_func ("/timeline/colors/costliest", test_costliest);
  g_test_add_func ("/timeline/colors/first-override-counts", test_first_override_counts);
  return g_test_run ();
}
