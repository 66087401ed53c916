#include "fixtures.h"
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

          g_assert_cmpfloat (cs_color_get_contrast (palette->text, color), >=, 4.5);
          g_assert_cmpfloat (cs_color_get_distance (palette->background, color), >, 0.08);
        }
      g_assert_cmphex (cs_palette_get_text_on (palette, 0x000080ff), ==,
                       cs_palette_get (TRUE)->text);
      g_assert_cmphex (cs_palette_get_text_on (palette, 0xffff00ff), ==,
                       cs_palette_get (FALSE)->text);
    }
}

static void
test_waiting_is_calm (void)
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
  g_autoptr (CsProcedureColors) colors = cs_procedure_colors_new (trace);
  g_autoptr (CsProcedureColors) by_name = cs_procedure_colors_new (NULL);
  const CsColor common = cs_procedure_colors_get (colors, "solve", palette);

  g_assert_cmphex (common, ==, cs_procedure_colors_get (by_name, "solve", palette));
  g_assert_cmpfloat (
    cs_color_get_distance (common, cs_procedure_colors_get (colors, rare, palette)), >=, 0.15);
}

static void
test_first_override_counts (void)
{
  const CsPalette *palette = cs_palette_get (TRUE);
  g_autoptr (GPtrArray) overrides =
    g_ptr_array_new_with_free_func ((GDestroyNotify) cs_color_override_free);
  g_autoptr (CsProcedureColors) automatic = cs_procedure_colors_new (NULL);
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
  g_test_add_func ("/timeline/colors/waiting-is-calm", test_waiting_is_calm);
  g_test_add_func ("/timeline/colors/rarer-steps-aside", test_rarer_steps_aside);
  g_test_add_func ("/timeline/colors/first-override-counts", test_first_override_counts);
  return g_test_run ();
}
