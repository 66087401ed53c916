#include "formats/cs-file.h"
#include "measure/analysis/cs-database-cache.h"
#include "measurements.h"

static char *
write_run (const char *nodes)
{
  char *folder = cs_test_new_folder ();

  write_measurement (folder,
                     &(Measurement){ .modules = "/gone/app", .metrics = "cycles", .nodes = nodes });
  return folder;
}

static CsCachedDatabase *
open_cached (const char *folder, guint64 size)
{
  g_autoptr (GError) error = NULL;
  CsCachedDatabase *database = cs_cached_database_new (folder, size, NULL, &error);

  g_assert_no_error (error);
  return database;
}

static char *
dup_place (const char *folder, guint64 size)
{
  g_autoptr (CsCachedDatabase) database = open_cached (folder, size);

  return g_strdup (cs_cached_database_get_path (database));
}

static void
test_made_once (void)
{
  g_autofree char *folder = write_run ("1 0 1 1 0=1");
  g_autofree char *place = dup_place (folder, CS_CACHE_SIZE);
  g_autoptr (CsCachedDatabase) again = NULL;
  g_autoptr (CsWarnings) warnings = cs_warnings_new ();
  g_autofree char *mark = g_build_filename (place, "mark", NULL);

  cs_test_write (place, "mark", "");
  again = open_cached (folder, CS_CACHE_SIZE);
  g_assert_true (g_file_test (mark, G_FILE_TEST_EXISTS));
  cs_cached_database_add_warnings (again, warnings);
  cs_assert_contains (cs_warnings_get (warnings, 0)->message, "named by offset: app.");
}

static void
test_follows_changes (void)
{
  g_autofree char *folder = write_run ("1 0 1 1 0=1");
  g_autofree char *before = cs_test_run_cli (folder, "hotspots", 0, NULL);
  g_autofree char *place = dup_place (folder, CS_CACHE_SIZE);

  cs_assert_contains (before, "app@0x1");
  cs_test_remove (place, "profile.db");
  cs_assert_text (cs_test_run_cli (folder, "hotspots", 0, NULL), before);
  write_structure (folder, "app", "/gone/app", "<P n='named'><S v='{[0x1-0x2)}'/></P>");
  cs_assert_text (cs_test_read_cli_columns (folder, "hotspots", "name"), "named\n");
}

static void
test_bounded (void)
{
  g_autofree char *first = write_run ("1 0 1 1 0=1");
  g_autofree char *second = write_run ("1 0 1 1 0=2");
  g_autoptr (CsCachedDatabase) held = open_cached (first, 0);
  g_autofree char *held_place = g_strdup (cs_cached_database_get_path (held));
  g_autofree char *cache = g_path_get_dirname (held_place);
  g_autofree char *closed_place = dup_place (second, 0);
  g_autoptr (GPtrArray) left = NULL;

  g_assert_true (cs_is_analyzed (held_place));
  g_assert_false (g_file_test (closed_place, G_FILE_TEST_EXISTS));
  g_clear_object (&held);
  left = cs_list_folder (cache);
  g_assert_cmpuint (left->len, ==, 0);
}

static void
test_cannot_be_written (void)
{
  g_autofree char *folder = write_run ("1 0 1 1 0=1");
  g_autofree char *usual = g_strdup (g_getenv ("XDG_CACHE_HOME"));
  g_autofree char *names = NULL;

  g_setenv ("XDG_CACHE_HOME", "/dev/null", TRUE);
  names = cs_test_run_cli (folder, "hotspots", 0, NULL);
  g_setenv ("XDG_CACHE_HOME", usual, TRUE);
  cs_assert_contains (names, "app@0x1");
}

static void
test_open_takes_no_room (void)
{
  g_autofree char *first = write_run ("1 0 1 1 0=1");
  g_autofree char *second = write_run ("1 0 1 1 0=2");
  g_autofree char *older = dup_place (first, CS_CACHE_SIZE);
  g_autoptr (GFile) file = g_file_new_for_path (older);
  g_autoptr (CsCachedDatabase) held = NULL;
  guint64 size;

  g_assert_true (g_file_measure_disk_usage (file, G_FILE_MEASURE_APPARENT_SIZE, NULL, NULL, NULL,
                                            &size, NULL, NULL, NULL));
  held = open_cached (second, size);
  g_assert_true (cs_is_analyzed (older));
  g_clear_object (&held);
  g_assert_false (cs_is_analyzed (older));
}

int
main (int argc, char **argv)
{
  g_autofree char *cache = g_build_filename (g_getenv ("XDG_CACHE_HOME"), "alone", NULL);

  /* Other tests must not meet a cache of size 0. */
  g_setenv ("XDG_CACHE_HOME", cache, TRUE);
  cs_test_init (&argc, &argv);
  g_test_add_func ("/cache/made-once", test_made_once);
  g_test_add_func ("/cache/follows-changes", test_follows_changes);
  g_test_add_func ("/cache/bounded", test_bounded);
  g_test_add_func ("/cache/cannot-be-written", test_cannot_be_written);
  g_test_add_func ("/cache/open-takes-no-room", test_open_takes_no_room);
  return g_test_run ();
}
