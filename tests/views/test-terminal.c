#include "support/cs-sketch-v4.h"
#include "support/cs-test-cli.h"
#include "support/cs-test-files.h"
#include "support/cs-test.h"
#include <fcntl.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

#define WIDTH 80
#define LONG_NAME                                                                                  \
  "solver::Multigrid<double, solver::RedBlackSmoother<3> >::restrict_residual(int, int)"

/* What a command shows on a terminal. No line of a table is wider than that, unless @may_overflow.
 */
static char *
show (const char *profile, const char *const *arguments, gboolean may_overflow)
{
  const int screen = posix_openpt (O_RDWR | O_NOCTTY | O_CLOEXEC);
  g_autoptr (GSubprocessLauncher) launcher = g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_NONE);
  g_autoptr (GSubprocess) process = NULL;
  GString *text = g_string_new (NULL);
  g_auto (GStrv) lines = NULL;
  char piece[256];

  g_assert_cmpint (unlockpt (screen), ==, 0);
  g_assert_cmpint (ioctl (screen, TIOCSWINSZ, &(struct winsize){ 1000, WIDTH }), ==, 0);
  g_subprocess_launcher_take_stdout_fd (launcher,
                                        open (ptsname (screen), O_WRONLY | O_NOCTTY | O_CLOEXEC));
  g_subprocess_launcher_setenv (launcher, "NO_COLOR", "1", TRUE);
  process = g_subprocess_launcher_spawn (launcher, NULL, g_getenv ("CALLSCOPE_CLI"), arguments[0],
                                         profile, arguments[1], NULL);
  g_subprocess_launcher_close (launcher);
  for (gssize size; (size = read (screen, piece, sizeof piece)) > 0;)
    g_string_append_len (text, piece, size);
  g_assert_true (g_subprocess_wait_check (process, NULL, NULL));
  close (screen);

  lines = g_strsplit (text->str, "\r\n", -1);
  for (guint i = 0; !may_overflow && lines[i] != NULL; i++)
    g_assert_cmpint (g_utf8_strlen (lines[i], -1), <=, WIDTH);
  return g_string_free (text, FALSE);
}

static void
test_spread_fits (void)
{
  g_autofree char *profile = cs_test_find_profile ("heat-16x4");
  g_autofree char *tree = show (profile, (const char *[]){ "tree", "--spread" }, FALSE);
  g_autofree char *hotspots = show (profile, (const char *[]){ "hotspots", "--spread" }, FALSE);

  cs_assert_contains (tree, "Imbalance\r\n      Id         CPU time  by thread Lost time  Scope");
  cs_assert_contains (tree, "79.1%      4.15×    2.40 s      apply_torches");
  cs_assert_contains (hotspots, "510 ms   rank 4 thread 5  torch_flux");
}

static void
test_full_names (void)
{
  g_autofree char *profile =
    cs_sketch_write ("1 entry main\n  2 function '" LONG_NAME "' a.cc:1 = 5\n", CS_SKETCH_PLAIN);
  static const char *const commands[] = { "tree", "hotspots" };

  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    {
      g_autofree char *shortened = show (profile, (const char *[]){ commands[i], NULL }, FALSE);
      g_autofree char *whole =
        show (profile, (const char *[]){ commands[i], "--full-names" }, TRUE);

      g_assert_null (strstr (shortened, "RedBlackSmoother"));
      cs_assert_contains (whole, LONG_NAME);
    }
  cs_assert_contains (cs_test_keep (cs_test_read_cli (profile, "hotspots --full-names")),
                      LONG_NAME "  app");
}

int
main (int argc, char **argv)
{
  cs_test_init (&argc, &argv);
  g_test_add_func ("/terminal/spread-fits", test_spread_fits);
  g_test_add_func ("/terminal/full-names", test_full_names);
  return g_test_run ();
}
