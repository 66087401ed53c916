#include "fixtures.h"
#include "model/cs-error.h"
#include "report/flame/cs-flame-colors.h"
#include "report/flame/cs-flame-words.h"
#include "support/cs-test-view.h"
#include "support/cs-test-xml.h"
#include "support/cs-test.h"

/* A line for each level, with each box's name and its span in percent. */
static char *
print_levels (const CsFlame *flame)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < flame->boxes->len; i++)
    {
      const CsFlameBox *box = cs_flame_get_box (flame, i);
      g_autofree char *name = cs_flame_dup_box_name (flame, box);

      if (i > 0)
        g_string_append (text, cs_flame_get_box (flame, i - 1)->depth < box->depth ? "\n" : ", ");
      g_string_append_printf (text, "%s %g-%g", name, 100 * box->start,
                              100 * (box->start + box->width));
    }
  return g_string_free (text, FALSE);
}

static char *
print_small (CsViewKind kind, CsFlameOptions options)
{
  g_autoptr (CsFlame) flame = new_flame (small_sketch, kind, options);

  return print_levels (flame);
}

static void
test_top_down (void)
{
  cs_assert_text (print_small (CS_VIEW_TOP_DOWN, (CsFlameOptions){ 0 }),
                  "Total 0-100\n<program root> 0-100\nmain 0-100\nsolve 0-80, put 80-90\n"
                  "loop at solve.c: 7 0-60\nwalk 0-40\nwalk 0-30");
  cs_assert_text (print_small (CS_VIEW_TOP_DOWN, (CsFlameOptions){ .is_frames_only = TRUE }),
                  "Total 0-100\n<program root> 0-100\nmain 0-100\nsolve 0-80, put 80-90\n"
                  "walk 0-40\nwalk 0-30");
}

static void
test_from_row (void)
{
  g_autoptr (CsFlame) whole = new_flame (small_sketch, CS_VIEW_TOP_DOWN, (CsFlameOptions){ 0 });
  const CsFlameOptions options = { cs_test_find_row (whole->view, 4), .is_frames_only = TRUE };
  g_autoptr (CsFlame) flame = new_flame (small_sketch, CS_VIEW_TOP_DOWN, options);

  cs_assert_text (print_levels (flame), "solve 0-100\nwalk 0-50\nwalk 0-37.5");
  cs_assert_text (cs_flame_dup_title (flame), "Top-down flame graph of CPU time from solve");
  cs_assert_text (cs_flame_dup_summary (flame), "80.0 s, 80.0% of the total, drawn in 2 levels.");
  g_assert_cmpuint (cs_flame_find_row (flame, cs_test_find_row (flame->view, 7)), ==, 2);
  g_assert_cmpuint (cs_flame_find_row (flame, cs_test_find_row (flame->view, 5)), ==, 0);
  g_assert_cmpuint (cs_flame_find_row (flame, cs_test_find_row (flame->view, 3)), ==, CS_NO_BOX);
}

static void
test_merged_views (void)
{
  cs_assert_text (print_small (CS_VIEW_BOTTOM_UP, (CsFlameOptions){ .max_depth = 2 }),
                  "Total 0-100\n"
                  "solve 0-40, walk 40-80, main 80-90, put 90-100\n"
                  "main 0-40, walk 40-70, solve 70-80, <program root> 80-90, main 90-100\n"
                  "1 more row 0-40, 1 more row 40-70, 1 more row 70-80, 1 more row 90-100");
  cs_assert_text (print_small (CS_VIEW_FLAT, (CsFlameOptions){ 0 }),
                  "Total 0-100\napp 0-90, libc.so 90-100\n"
                  "<unknown file> 0-90, <unknown file> 90-100\n"
                  "solve 0-40, walk 40-80, main 80-90, put 90-100");
}

static void
test_narrow_rows (void)
{
  g_autoptr (CsFlame) flame = new_flame ("1 entry main\n"
                                         "  2 function a = 3\n"
                                         "  3 function b = 90\n"
                                         "  4 function c = 7\n"
                                         "  5 function idle\n",
                                         CS_VIEW_TOP_DOWN, (CsFlameOptions){ .resolution = 10 });

  cs_assert_text (print_levels (flame),
                  "Total 0-100\n<program root> 0-100\nb 0-90, 2 more rows 90-100");
  g_assert_false (flame->is_cut);
  g_assert_cmpuint (cs_flame_step (flame, 2, CS_FLAME_STEP_NEXT), ==, 2);
}

static void
test_deep_rows (void)
{
  g_autoptr (GString) sketch = g_string_new ("1 entry main\n");

  for (int depth = 1; depth <= 1100; depth++)
    g_string_append_printf (sketch, "%*s%d function f%s\n", 2 * depth, "", depth + 1,
                            depth == 1100 ? " = 1" : "");

  for (CsViewKind kind = CS_VIEW_TOP_DOWN; kind <= CS_VIEW_BOTTOM_UP; kind++)
    {
      g_autoptr (CsFlame) flame = new_flame (sketch->str, kind, (CsFlameOptions){ 0 });
      g_autofree char *summary = cs_flame_dup_summary (flame);

      cs_assert_contains (summary, "999 levels. Deeper rows are merged");
      cs_assert_number (cs_flame_get_box (flame, flame->boxes->len - 1)->width, "1");
    }
}

static void
test_pruned (void)
{
  g_autofree char *path = write_pruned_profile ();
  g_autoptr (CsExperiment) experiment = cs_test_open (path);
  g_autoptr (CsFlame) flame =
    try_flame (experiment, CS_VIEW_BOTTOM_UP, (CsFlameOptions){ 0 }, NULL);

  cs_assert_text (
    print_levels (flame),
    "Total 0-100\nf 0-50, <other> 50-80, main 80-100\nmain 0-50, Total 80-100\nTotal 0-50");
}

static void
test_overfull (void)
{
  g_autofree char *path = cs_test_write_xml (
    CS_TEST_XML_SUMS, "[2=10]<PF i='2' n={f} f={m.c} lm={/bin/app} l='1'>[2=15 3=15]</PF>"
                      "<PF i='3' n={g} f={m.c} lm={/bin/app} l='5'>[2=5 3=5]</PF>");
  g_autoptr (CsExperiment) experiment = cs_test_open (path);
  g_autoptr (CsFlame) flame = try_flame (experiment, CS_VIEW_TOP_DOWN, (CsFlameOptions){ 0 }, NULL);

  cs_assert_text (print_levels (flame), "Total 0-100\nf 0-75, g 75-100");
  g_assert_true (flame->is_squeezed);
}

static void
test_no_cost (void)
{
  g_autoptr (CsExperiment) experiment = cs_test_open_sketch ("1 entry main\n  2 function main\n");
  g_autoptr (GError) error = NULL;

  g_assert_null (try_flame (experiment, CS_VIEW_TOP_DOWN, (CsFlameOptions){ 0 }, &error));
  g_assert_error (error, CS_ERROR, CS_ERROR_MISSING);
}

static void
test_search (void)
{
  static const struct
  {
    CsViewKind kind;
    const char *text;
    const char *result;
  } cases[] = {
    { CS_VIEW_TOP_DOWN, "WAL", "hold 40.0%" },
    { CS_VIEW_TOP_DOWN, "l", "hold 80.0%" },
    { CS_VIEW_BOTTOM_UP, "s*e", "hold 80.0%" },
    { CS_VIEW_FLAT, "solve", "hold 40.0%" },
    { CS_VIEW_TOP_DOWN, "zebra", "No function matches “zebra”." },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      /* Matches count even where they are too deep to draw. */
      const CsFlameOptions options = { .search = cases[i].text, .max_depth = 3 };
      g_autoptr (CsFlame) flame = new_flame (small_sketch, cases[i].kind, options);
      g_autofree char *summary = cs_flame_dup_summary (flame);

      cs_assert_contains (summary, cases[i].result);
    }
}

static void
test_matches (void)
{
  g_autoptr (CsFlame) flame =
    new_flame (small_sketch, CS_VIEW_TOP_DOWN, (CsFlameOptions){ .search = "solve" });

  for (guint i = 0; i < flame->boxes->len; i++)
    g_assert_cmpint (cs_flame_is_match (flame, cs_flame_get_box (flame, i)), ==,
                     i == find_box (flame, "solve"));
}

static void
test_imbalance (void)
{
  g_autofree char *sketch = g_strconcat (small_sketch, "    8 function rare = 0.1 0\n", NULL);
  g_autoptr (CsFlame) flame =
    new_flame (sketch, CS_VIEW_TOP_DOWN, (CsFlameOptions){ .coloring = CS_FLAME_BY_IMBALANCE });
  const CsFlameBox *put = cs_flame_get_box (flame, find_box (flame, "put"));
  const CsFlameBox *walk = cs_flame_get_box (flame, find_box (flame, "walk"));
  const CsFlameBox *rare = cs_flame_get_box (flame, find_box (flame, "rare"));
  const CsPalette *palette = cs_palette_get (FALSE);

  cs_assert_number (cs_flame_get_imbalance (flame, walk), "1.5");
  cs_assert_text (cs_flame_dup_box_text (flame, put, "|"),
                  "put|10.0 s, 10.0% of the total|Imbalance 2.00×, most on rank 0|In libc.so");
  g_assert_cmphex (cs_flame_get_box_color (flame, put, palette), !=,
                   cs_flame_get_box_color (flame, walk, palette));
  g_assert_cmphex (cs_flame_get_box_color (flame, rare, palette), ==,
                   cs_color_for_imbalance (palette, NAN));
}

static void
test_steps (void)
{
  g_autoptr (CsFlame) flame = new_flame (small_sketch, CS_VIEW_TOP_DOWN, (CsFlameOptions){ 0 });
  const guint caller = find_box (flame, "main");
  const guint solve = find_box (flame, "solve");
  const guint put = find_box (flame, "put");

  g_assert_cmpuint (cs_flame_step (flame, caller, CS_FLAME_STEP_CHILD), ==, solve);
  g_assert_cmpuint (cs_flame_step (flame, solve, CS_FLAME_STEP_NEXT), ==, put);
  g_assert_cmpuint (cs_flame_step (flame, put, CS_FLAME_STEP_PREVIOUS), ==, solve);
  g_assert_cmpuint (cs_flame_step (flame, put, CS_FLAME_STEP_PARENT), ==, caller);
  g_assert_cmpuint (cs_flame_step (flame, put, CS_FLAME_STEP_NEXT), ==, put);
  g_assert_cmpuint (cs_flame_step (flame, put, CS_FLAME_STEP_CHILD), ==, put);
  g_assert_cmpuint (cs_flame_step (flame, 0, CS_FLAME_STEP_PARENT), ==, 0);
}

static void
check_nesting (const CsFlame *flame)
{
  const double total = cs_flame_get_box (flame, 0)->value;

  g_assert_false (flame->is_squeezed);
  for (guint i = 1; i < flame->boxes->len; i++)
    {
      const CsFlameBox *box = cs_flame_get_box (flame, i);
      const CsFlameBox *before = cs_flame_get_box (flame, i - 1);
      const CsFlameBox *parent = cs_flame_get_box (flame, box->parent);

      g_assert_cmpfloat_with_epsilon (box->width, box->value / total, 1e-12);
      g_assert_cmpfloat (box->start, >=, parent->start);
      g_assert_cmpfloat (box->start + box->width, <=, parent->start + parent->width + 1e-12);
      if (before->depth == box->depth)
        g_assert_cmpfloat (before->start + before->width, <=, box->start + 1e-12);
      if (box->n_merged == 0)
        g_assert_cmpuint (cs_flame_find_row (flame, box->row), ==, i);
    }
}

/* The gap under a frame is its exclusive cost, whatever is merged. */
static void
check_gaps (const CsFlame *flame, const CsView *exclusive)
{
  for (guint i = 1; i < flame->boxes->len; i++)
    {
      const CsFlameBox *box = cs_flame_get_box (flame, i);
      double gap = box->value;

      for (guint child = 0; child < box->n_children; child++)
        gap -= cs_flame_get_box (flame, box->first_child + child)->value;
      if (box->n_merged == 0)
        g_assert_cmpfloat (
          gap, ==,
          cs_view_get_value (exclusive, box->row, cs_view_get_metrics (exclusive)->pdata[0]));
    }
}

static void
test_random_trees (void)
{
  for (guint32 seed = 1; seed <= N_SEEDS; seed++)
    {
      g_autofree char *sketch = cs_sketch_generate (seed);
      g_autoptr (CsExperiment) experiment = cs_test_open_sketch (sketch);
      const CsFlameOptions options = { .resolution = 40, .is_frames_only = TRUE };
      g_autoptr (CsFlame) frames = try_flame (experiment, CS_VIEW_TOP_DOWN, options, NULL);
      const CsMetric *own = cs_experiment_find_sum (experiment, frames->metric, CS_COST_EXCLUSIVE);
      g_autoptr (CsView) exclusive = cs_test_new_view (experiment, cs_metric_get_info (own)->name);

      check_gaps (frames, exclusive);
      for (CsViewKind kind = CS_VIEW_TOP_DOWN; kind <= CS_VIEW_FLAT; kind++)
        {
          g_autoptr (CsFlame) flame =
            try_flame (experiment, kind, (CsFlameOptions){ .resolution = 10 * seed }, NULL);

          check_nesting (flame);
        }
    }
}

int
main (int argc, char **argv)
{
  cs_test_init (&argc, &argv);
  g_test_add_func ("/flame/top-down", test_top_down);
  g_test_add_func ("/flame/from-row", test_from_row);
  g_test_add_func ("/flame/merged-views", test_merged_views);
  g_test_add_func ("/flame/narrow-rows", test_narrow_rows);
  g_test_add_func ("/flame/deep-rows", test_deep_rows);
  g_test_add_func ("/flame/pruned", test_pruned);
  g_test_add_func ("/flame/overfull", test_overfull);
  g_test_add_func ("/flame/no-cost", test_no_cost);
  g_test_add_func ("/flame/search", test_search);
  g_test_add_func ("/flame/matches", test_matches);
  g_test_add_func ("/flame/imbalance", test_imbalance);
  g_test_add_func ("/flame/steps", test_steps);
  g_test_add_func ("/flame/random-trees", test_random_trees);
  return g_test_run ();
}
