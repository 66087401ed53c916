#include "measurements.h"
#include <fcntl.h>
#include <link.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#define SECONDS_OF_RUN 10
#define WHOLE_RUN "CPUTIME (sec)", SECONDS_OF_RUN + 1

/* This program stands in for the one that hpcrun measured. */
G_GNUC_NO_INLINE static int
measured_function (struct dl_phdr_info *program, size_t size, void *address)
{
  *(guint64 *) address = (guintptr) measured_function - program->dlpi_addr;
  return 1;
}

static void
copy_program (const char *folder, const char *name)
{
  g_autoptr (GBytes) bytes = cs_test_read ("/proc/self", "exe");

  cs_test_write_data (folder, name, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));
}

/* Files get their times from a clock that ticks only every few milliseconds. */
static void
let_time_pass (const char *folder)
{
  g_autofree char *before = NULL;
  g_autofree char *after = NULL;

  cs_test_write (folder, "clock/tick", "");
  before = cs_test_describe_folder (folder);
  do
    {
      g_free (after);
      cs_test_write (folder, "clock/tick", ".");
      cs_test_write (folder, "clock/tick", "");
      after = cs_test_describe_folder (folder);
    }
  while (g_str_equal (before, after));
}

/* A run that began now, with one @metric. Its profile was written so many @seconds later. */
static char *
measure (const char *home, const char *module, guint32 host, const char *metric, int seconds)
{
  g_autofree char *modules = g_strdup_printf ("%s;%s/libhpcrun.so", module, home);
  g_autofree char *nodes = NULL;
  g_autofree char *path = NULL;
  guint64 address;
  char *folder;

  let_time_pass (home);
  folder = cs_test_new_folder ();
  dl_iterate_phdr (measured_function, &address);
  nodes = g_strdup_printf ("1 0 0 ^Primary; 2 1 0 |_Main__; 3 2 1 %" G_GUINT64_FORMAT " 0=%d",
                           address, SECONDS_OF_RUN);
  path = g_build_filename (
    folder,
    write_measurement (
      folder,
      &(Measurement){ .host = host, .modules = modules, .metrics = metric, .nodes = nodes }),
    NULL);
  g_assert_no_errno (utimensat (
    AT_FDCWD, path, (struct timespec[]){ { 0, UTIME_OMIT }, { time (NULL) + seconds } }, 0));
  return folder;
}

static char *
install (char **program)
{
  char *home = cs_test_new_folder ();

  copy_program (home, "app");
  cs_test_write (home, "libhpcrun.so", "");
  *program = g_build_filename (home, "app", NULL);
  return home;
}

static gboolean
is_named (const char *folder, const char *options)
{
  g_autofree char *messages = NULL;
  g_autofree char *database = analyze_into_new (folder, options, &messages);
  g_autofree char *names = cs_test_read_cli_columns (database, "hotspots", "name");

  if (g_str_equal (names, "measured_function\n"))
    {
      g_assert_null (strstr (messages, "missing"));
      return TRUE;
    }

  g_assert_true (g_str_has_prefix (names, "app@0x"));
  cs_assert_contains (messages, "named by offset: app.");
  return FALSE;
}

static void
test_older_than_the_run (void)
{
  g_autofree char *program = NULL;
  g_autofree char *home = install (&program);
  g_autofree char *folder = measure (home, program, gethostid (), WHOLE_RUN);

  g_assert_true (is_named (folder, ""));

  /* As "install -p" would rebuild it. */
  copy_program (home, "app");
  g_assert_no_errno (utimensat (AT_FDCWD, program, (struct timespec[]){ { 1 }, { 1 } }, 0));
  g_assert_false (is_named (folder, ""));
}

/* A plain copy of the folder has new times, and may take a while. */
static void
test_time_of_run_unknown (void)
{
  g_autofree char *program = NULL;
  g_autofree char *home = install (&program);
  g_autofree char *too_brief =
    measure (home, program, gethostid (), "CPUTIME (usec),1000000", SECONDS_OF_RUN / 2);
  g_autofree char *no_clock = measure (home, program, gethostid (), "PAPI_L1_DCM", SECONDS_OF_RUN);
  g_autofree char *cycles =
    measure (home, program, gethostid (), "cycles,3000000000", SECONDS_OF_RUN);

  g_assert_false (is_named (too_brief, ""));
  g_assert_false (is_named (no_clock, ""));
  g_assert_true (is_named (cycles, ""));
}

static void
test_folder_swapped (void)
{
  g_autofree char *program = NULL;
  g_autofree char *home = install (&program);
  g_autofree char *used = g_build_filename (home, "build", NULL);
  g_autofree char *other = g_build_filename (home, "other", NULL);
  g_autofree char *module = g_build_filename (used, "app", NULL);
  g_autofree char *folder = NULL;

  copy_program (home, "other/app");
  folder = measure (home, module, gethostid (), WHOLE_RUN);
  g_assert_no_errno (symlink (other, used));
  g_assert_false (is_named (folder, ""));
  g_assert_no_errno (unlink (used));
  g_assert_no_errno (rename (other, used));
  g_assert_false (is_named (folder, ""));
}

static void
test_same_names (void)
{
  g_autofree char *home = cs_test_new_folder ();
  g_autofree char *folder = measure (home, "/gone/right/app", 1, WHOLE_RUN);
  g_autofree char *clear = g_strdup_printf ("--binary '%s/right' --binary '%s/wrong'", home, home);
  g_autofree char *unclear =
    g_strdup_printf ("--binary '%s/wrong' --binary '%s/other'", home, home);

  copy_program (home, "right/app");
  copy_program (home, "other/app");
  cs_test_write (home, "wrong/app", "no program");
  g_assert_true (is_named (folder, clear));
  g_assert_false (is_named (folder, unclear));
}

static void
test_unused (void)
{
  g_autofree char *home = cs_test_new_folder ();
  g_autofree char *folder = measure (home, "/gone/app", 1, WHOLE_RUN);
  g_autofree char *options = g_strdup_printf (
    "--binary '%s/bin/' --binary '%s/renamed' --structure '%s/structs'", home, home, home);
  g_autofree char *messages = NULL;

  copy_program (home, "bin/app");
  copy_program (home, "renamed");
  write_structure (home, "other", "/built/other", "");
  g_free (analyze_into_new (folder, options, &messages));
  cs_assert_contains (messages, "/renamed was not used");
  cs_assert_contains (messages, "/structs was not used");
  g_assert_null (strstr (messages, "/bin/ was not used"));
}

static void
test_other_host (void)
{
  g_autofree char *program = NULL;
  g_autofree char *home = install (&program);
  g_autofree char *folder = measure (home, program, gethostid () + 1, WHOLE_RUN);
  g_autofree char *by_file = g_strdup_printf ("--binary '%s'", program);
  g_autofree char *by_folder = g_strdup_printf ("--binary '%s'", home);

  g_assert_false (is_named (folder, ""));
  g_assert_true (is_named (folder, by_file));
  g_assert_true (is_named (folder, by_folder));
  cs_test_assert_cli_fails (folder, "analyze -o unused --binary no-such-file", 1, "no-such-file");
}

static void
test_own_copy (void)
{
  g_autofree char *home = cs_test_new_folder ();
  g_autofree char *folder = measure (home, "/moved/vdso/app", 1, WHOLE_RUN);

  g_assert_false (is_named (folder, ""));
  copy_program (folder, "vdso/app");
  g_assert_true (is_named (folder, ""));
}

static void
test_structure_elsewhere (void)
{
  g_autofree char *home = cs_test_new_folder ();
  g_autofree char *folder = measure (home, "/gone/app", 1, WHOLE_RUN);
  g_autofree char *option = g_strdup_printf ("--structure '%s/structs'", home);

  write_structure (home, "app", "/built/in/app",
                   "<F n='a.c'><P n='measured_function'><S l='1' v='{[0x1-0xfffffff)}'/></P></F>");
  g_assert_true (is_named (folder, option));
}

int
main (int argc, char **argv)
{
  cs_test_init (&argc, &argv);
  g_test_add_func ("/binaries/older-than-the-run", test_older_than_the_run);
  g_test_add_func ("/binaries/time-of-run-unknown", test_time_of_run_unknown);
  g_test_add_func ("/binaries/folder-swapped", test_folder_swapped);
  g_test_add_func ("/binaries/same-names", test_same_names);
  g_test_add_func ("/binaries/other-host", test_other_host);
  g_test_add_func ("/binaries/own-copy", test_own_copy);
  g_test_add_func ("/binaries/structure-elsewhere", test_structure_elsewhere);
  g_test_add_func ("/binaries/unused", test_unused);
  return g_test_run ();
}
