#include "fixtures.h"
#include "formats/cs-open.h"
#include "report/flame/cs-flame-change.h"
#include "report/flame/cs-flame-colors.h"
#include "report/flame/cs-flame-words.h"
#include "support/cs-sketch-v4.h"
#include "support/cs-test.h"

static const char ref_sketch[] = "1 entry main\n"
                                 "  2 function main\n"
                                 "    3 function solve = 10\n"
                                 "    4 function old = 5\n";
static const char dev_sketch[] = "1 entry main\n"
                                 "  2 function main\n"
                                 "    3 function solve = 13\n"
                                 "    4 function fresh = 2\n";

static CsExperiment *
open_sketch (const char *sketch)
{
  g_autofree char *path = cs_sketch_write (sketch, CS_SKETCH_PLAIN);

  return cs_open_experiment (path, NULL, NULL);
}

static CsFlame *
new_differential (CsViewKind kind, CsSide side, CsScaling scaling)
{
  g_autoptr (CsExperiment) ref = open_sketch (ref_sketch);
  g_autoptr (CsExperiment) dev = open_sketch (dev_sketch);
  CsPairing pairing = { { ref, dev }, .scaling = scaling, .units = { 10, 13 } };
  g_autoptr (CsComparison) comparison = NULL;

  g_assert_true (cs_pairing_choose_metrics (&pairing, NULL));
  comparison = cs_comparison_new (&pairing, FALSE, NULL, NULL);
  return try_flame (cs_comparison_get_experiment (comparison), kind,
                    (CsFlameOptions){ .comparison = comparison, .side = side }, NULL);
}

static void
assert_box (const CsFlame *flame, const char *name, double value, guint step, const char *part)
{
  const CsFlameBox *box = cs_flame_get_box (flame, find_box (flame, name));
  const CsPalette *palette = cs_palette_get (FALSE);
  g_autofree char *text = cs_flame_dup_box_text (flame, box, "|");

  g_assert_cmpfloat (box->value, ==, value);
  g_assert_cmphex (cs_flame_get_box_color (flame, box, palette), ==,
                   cs_change_step_get_color (step, palette));
  g_assert_nonnull (strstr (text, part));
}

static void
test_steps (void)
{
  static const struct
  {
    double ref;
    double dev;
    guint step;
  } cases[] = {
    { 0, 0, 3 },     { 100, 104, 3 }, { 100, 106, 4 }, { 100, 124, 4 },
    { 100, 125, 5 }, { 100, 199, 5 }, { 100, 200, 6 }, { 0, 1e-9, 6 },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_assert_cmpuint (cs_change_step_find (cases[i].ref, cases[i].dev), ==, cases[i].step);
      g_assert_cmpuint (cs_change_step_find (cases[i].dev, cases[i].ref), ==,
                        CS_N_CHANGE_STEPS - 1 - cases[i].step);
    }
}

static int
get_warmth (guint step, const CsPalette *palette)
{
  const CsColor color = cs_change_step_get_color (step, palette);

  return (int) (color >> 24) - (int) (color >> 8 & 0xff);
}

/* The steps differ from blue to yellow, and not only from red to green. */
static void
test_colors (void)
{
  for (gboolean is_dark = FALSE; is_dark <= TRUE; is_dark++)
    for (guint step = 1; step < CS_N_CHANGE_STEPS; step++)
      g_assert_cmpint (get_warmth (step, cs_palette_get (is_dark)), >,
                       get_warmth (step - 1, cs_palette_get (is_dark)) + 30);
}

static void
test_sides (void)
{
  for (CsViewKind kind = CS_VIEW_TOP_DOWN; kind <= CS_VIEW_FLAT; kind++)
    {
      g_autoptr (CsFlame) ref = new_differential (kind, CS_SIDE_REF, CS_SCALING_NONE);
      g_autoptr (CsFlame) dev = new_differential (kind, CS_SIDE_DEV, CS_SCALING_NONE);

      assert_box (dev, "Total", 15, CS_UNCHANGED_STEP, "15.0 s in Ref|15.0 s in Dev");
      assert_box (dev, "solve", 13, 5, "10.0 s in Ref|13.0 s in Dev|+3.00 s (+30.0%)");
      assert_box (ref, "solve", 10, 5, "10.0 s in Ref|13.0 s in Dev|+3.00 s (+30.0%)");
      assert_box (dev, "fresh", 2, 6, "+2.00 s (new)");
      assert_box (ref, "old", 5, 0, "−5.00 s (vanished)");
    }
}

static void
test_weak_scaling (void)
{
  g_autoptr (CsFlame) flame = new_differential (CS_VIEW_TOP_DOWN, CS_SIDE_DEV, CS_SCALING_WEAK);

  assert_box (flame, "solve", 13, CS_UNCHANGED_STEP, "+3.00 s");
  assert_box (flame, "Total", 15, 1, "Scaling loss −30.0%");
}

int
main (int argc, char **argv)
{
  cs_test_init (&argc, &argv);
  g_test_add_func ("/flame/change/steps", test_steps);
  g_test_add_func ("/flame/change/colors", test_colors);
  g_test_add_func ("/flame/change/sides", test_sides);
  g_test_add_func ("/flame/change/weak-scaling", test_weak_scaling);
  return g_test_run ();
}
