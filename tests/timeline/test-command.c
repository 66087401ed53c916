#include "fixtures.h"
#include "report/colors/cs-activity-style.h"
#include "report/colors/cs-procedure-colors.h"
#include "support/cs-test-cli.h"
#include "support/cs-test-files.h"
#include "support/cs-test.h"

#define PAINTED 0x123456ff

/* Gives the path of the picture. */
static char *
draw (const char *arguments, const char *name)
{
  g_autofree char *profile = write_example ();
  g_autofree char *folder = cs_test_new_folder ();
  char *path = g_build_filename (folder, name, NULL);
  g_autofree char *command = g_strdup_printf ("%s -o '%s'", arguments, path);

  cs_assert_text (cs_test_read_cli (profile, command), "");
  return path;
}

static guint
count_drawn (const char *arguments, CsColor color)
{
  g_autofree char *path = draw (arguments, "picture.png");
  g_autoptr (cairo_surface_t) surface = cairo_image_surface_create_from_png (path);

  g_assert_cmpint (cairo_surface_status (surface), ==, CAIRO_STATUS_SUCCESS);
  return count_pixels (surface, color);
}

/* A whole column of its track has more pixels than its square in the legend. */
static void
test_short_kernel (void)
{
  static const char *const sizes[] = { "400x900", "801x900", "977x1333", "1234x1777" };

  for (guint i = 0; i < G_N_ELEMENTS (sizes); i++)
    {
      g_autofree char *arguments =
        g_strdup_printf ("trace --paint kernel=#123456 --size %s", sizes[i]);

      g_assert_cmpuint (count_drawn (arguments, PAINTED), >, 400);
    }
}

static void
test_choices (void)
{
  g_assert_cmpuint (count_drawn ("trace --paint s*=#123456", PAINTED), >, 100000);
  g_assert_cmpuint (count_drawn ("trace --paint s*=#123456 --depth auto", PAINTED), >, 100000);
  g_assert_cmpuint (count_drawn ("trace --paint s*=#123456 --highlight main", PAINTED), >, 100000);
  g_assert_cmpuint (count_drawn ("trace --paint s*=#123456 --highlight print", PAINTED), ==, 0);
  g_assert_cmpuint (count_drawn ("trace --paint s*=#123456 --depth 1", PAINTED), ==, 0);
  g_assert_cmpuint (count_drawn ("trace --paint s*=#123456 --from 60", PAINTED), ==, 0);
}

/* Where a colour first shows, down the right half of the picture. */
static int
find_top (const char *arguments, CsColor color)
{
  g_autofree char *path = draw (arguments, "picture.png");
  g_autoptr (cairo_surface_t) surface = cairo_image_surface_create_from_png (path);
  int y = 0;

  while (y < 900 && get_pixel (surface, 1400, y) != color)
    y++;
  g_assert_cmpint (y, <, 900);
  return y;
}

static void
test_kinds_and_order (void)
{
  const CsColor own = cs_activity_get_color (CS_ACTIVITY_OWN_CODE, cs_palette_get (FALSE));

  g_assert_cmpint (find_top ("trace --kinds", own), <, 200);
  g_assert_cmpint (find_top ("trace --kinds --sort-lines kernel", own), >, 400);
}

static void
test_formats (void)
{
  static const char *const cases[][2] = { { "a.svg", "<?xml" }, { "a.pdf", "%PDF" } };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *path = draw ("trace", cases[i][0]);
      g_autofree char *text = NULL;

      g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
      g_assert_true (g_str_has_prefix (text, cases[i][1]));
    }
  g_free (draw ("trace --size 100x100", "small.png"));
}

static void
test_flame_shares_colors (void)
{
  g_autofree char *profile = write_example ();
  g_autoptr (CsTrace) trace = open_trace (profile);
  g_autoptr (CsProcedureColors) colors = cs_procedure_colors_new (trace, NULL);
  const CsColor color = cs_procedure_colors_get (colors, "print", cs_palette_get (FALSE));

  g_assert_cmpuint (count_drawn ("trace", color), >, 1000);
  g_assert_cmpuint (count_drawn ("flame --color procedure", color), >, 1000);
  g_assert_cmpuint (count_drawn ("flame --color procedure --paint print=#123456", PAINTED), >,
                    1000);
}

static void
test_mistakes (void)
{
  g_autofree char *profile = write_example ();

  cs_test_assert_cli_fails (profile, "trace --highlight solve", 2, "give -o FILE");
  cs_test_assert_cli_fails (profile, "trace --sort-lines solve", 2, "give -o FILE");
  cs_test_assert_cli_fails (profile, "trace -o a.png --sort-lines nothing", 2,
                            "no function matches");
  cs_test_assert_cli_fails (profile, "trace -o a.png --blame", 2, "describe a table");
  cs_test_assert_cli_fails (profile, "trace -o a.gif", 2, "must end in");
  cs_test_assert_cli_fails (profile, "trace -o a.png --paint solve=reddish", 2,
                            "a pattern and a color");
  cs_test_assert_cli_fails (profile, "trace -o a.png --highlight nothing", 2,
                            "no function matches");
  cs_test_assert_cli_fails (profile, "flame -o a.png --paint solve=red", 2, "--color procedure");
}

int
main (int argc, char **argv)
{
  cs_test_init (&argc, &argv);
  g_test_add_func ("/timeline/command/short-kernel", test_short_kernel);
  g_test_add_func ("/timeline/command/choices", test_choices);
  g_test_add_func ("/timeline/command/kinds-and-order", test_kinds_and_order);
  g_test_add_func ("/timeline/command/formats", test_formats);
  g_test_add_func ("/timeline/command/flame-shares-colors", test_flame_shares_colors);
  g_test_add_func ("/timeline/command/mistakes", test_mistakes);
  return g_test_run ();
}
