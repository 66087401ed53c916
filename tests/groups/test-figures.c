#include "support/cs-sketch-v4.h"
#include "support/cs-test-cli.h"
#include "support/cs-test-files.h"
#include "support/cs-test.h"

#define FOUR_RANKS                                                                                 \
  "thread rank=0 thread=0\nthread rank=1 thread=0\nthread rank=2 thread=0\nthread rank=3 "         \
  "thread=0\n"

static char *
write_run (const char *work, const char *io, const char *waits)
{
  return cs_sketch_write (
    cs_test_keep (
      g_strdup_printf (FOUR_RANKS "1 entry main\n  2 function main a.c:1\n    3 function solve "
                                  "a.c:5\n      4 function exp in=/lib/libm.so = %s\n"
                                  "    5 function dump a.c:9\n      6 function exp in=/lib/libm.so "
                                  "= %s\n    7 function MPI_Barrier in=/lib/libmpi.so = %s\n",
                       work, io, waits)),
    CS_SKETCH_PLAIN);
}

static char *
write_uneven (void)
{
  return write_run ("8 2 2 2", "0 2 0 0", "2 6 8 8");
}

static char *
compare (const char *options, const char *columns)
{
  g_autofree char *ref = write_uneven ();
  g_autofree char *dev = write_run ("4 4 4 4", "0 0 0 0", "1 1 1 2");
  g_autofree char *arguments = g_strdup_printf ("compare '%s' %s", dev, options);

  return columns != NULL ? cs_test_read_cli_columns (ref, arguments, columns)
                         : cs_test_read_cli (ref, arguments);
}

static void
test_efficiency (void)
{
  g_autofree char *folder = write_uneven ();

  cs_assert_contains (
    cs_test_keep (cs_test_read_cli_columns (folder, "overview", "finding;percent")),
    "load-balance|50\ncommunication|80\n");
  cs_assert_contains (cs_test_keep (cs_test_read_cli (folder, "overview")),
                      "save 4.00 s of the slowest rank’s 10.0 s");
  cs_assert_contains (
    cs_test_keep (cs_test_read_cli_columns (cs_test_keep (write_run ("4 4 0 4", "0", "0")),
                                            "overview", "finding;percent")),
    "load-balance|75\n");
}

/* The largest of a function is not the sum of its contexts' largest. */
static void
test_slowest_rank (void)
{
  cs_assert_contains (cs_test_keep (compare ("", NULL)),
                      "Slowest rank: 10.0 s in Ref, 6.00 s in Dev");
  cs_assert_text (compare ("--of max", "name;ref;dev;diff"), "MPI_Barrier|8|2|-6\nexp|8|4|-4\n");
  cs_assert_contains (
    cs_test_keep (compare ("--of max --view bottom-up --depth 1", "name;ref;dev")), "\nexp|8|4\n");
  cs_assert_contains (cs_test_keep (compare ("--of max --view top-down", "name;ref;dev;percent")),
                      "\ndump|2|0|-100\n");
  cs_assert_contains (cs_test_keep (compare ("--of max --hot-path", "name;diff")),
                      "\nmain|-4\nMPI_Barrier|-6\n");
}

static void
test_lost_time (void)
{
  g_autofree char *arguments =
    g_strdup_printf ("compare '%s' --of lost --fail-above 50",
                     cs_test_keep (write_run ("4 4 4 4", "0 0 0 0", "1 1 1 2")));
  g_autofree char *messages = NULL;

  cs_assert_text (compare ("--of lost", "name;ref;dev"), "exp|4|0\nMPI_Barrier|2|0.75\n");
  g_free (cs_test_run_cli (cs_test_keep (write_uneven ()), arguments, 3, &messages));
  cs_assert_contains (messages, "grew from nothing");
}

static void
test_against_the_others (void)
{
  g_autofree char *folder = write_uneven ();
  g_autofree char *arguments =
    g_strdup_printf ("compare '%s' --ranks 2-3 --dev-ranks 0 --mean", folder);

  cs_assert_text (cs_test_read_cli_columns (folder, arguments, "name;ref;dev"),
                  "MPI_Barrier|8|2\nexp|2|8\n");
  cs_test_assert_cli_fails (folder,
                            cs_test_keep (g_strconcat (arguments, " --scaling strong", NULL)), 2,
                            "cannot be used with means");
}

/* Neither main nor the library is the cause. */
static void
test_causes (void)
{
  cs_assert_contains (cs_test_keep (compare ("--overview", "finding;name;value")),
                      "change|MPI_Barrier|-19\nchange|solve|2\n");
}

static void
test_one_chosen_rank (void)
{
  g_autofree char *heat = cs_test_find_profile ("heat-16x4");
  g_autofree char *arguments =
    g_strdup_printf ("compare '%s' --ranks 0-3,5-15 --dev-ranks 4 --of max --depth 0", heat);

  cs_assert_text (cs_test_read_cli_columns (heat, arguments, "ref;dev"),
                  "9.022369999999999|10.991601\n");
}

int
main (int argc, char **argv)
{
  cs_test_init (&argc, &argv);
  g_test_add_func ("/figures/efficiency", test_efficiency);
  g_test_add_func ("/figures/slowest-rank", test_slowest_rank);
  g_test_add_func ("/figures/lost-time", test_lost_time);
  g_test_add_func ("/figures/against-the-others", test_against_the_others);
  g_test_add_func ("/figures/causes", test_causes);
  g_test_add_func ("/figures/one-chosen-rank", test_one_chosen_rank);
  return g_test_run ();
}
