#include <archive.h>
#include <archive_entry.h>
#include <glib/gstdio.h>
#include <locale.h>
#include <signal.h>

#include "analysis/cs-source-file.h"
#include "formats/cs-archive.h"
#include "reading.h"
#include "support/cs-test-trace.h"

#define REPORT "Function,CPU Time\nf,3.0\ng,1.0\n"
#define PAPI "{\"threads\":[{\"regions\":[{\"a\":{\"cycles\":\"5\"}}]}]}"
#define SKETCH "1 entry main\n  2 function main ./src/a.c:1\n    3 function f ./src/a.c:9 = 4\n"

typedef struct
{
  const char *name;
  const char *text; /* or the target of a link */
  enum
  {
    PLAIN,
    SYMBOLIC_LINK,
    HARD_LINK,
  } kind;
} Member;

static struct archive *
begin_archive (const char *path)
{
  struct archive *archive = archive_write_new ();

  g_assert_cmpint (archive_write_set_format_filter_by_ext (archive, path), ==, ARCHIVE_OK);
  g_assert_cmpint (archive_write_open_filename (archive, path), ==, ARCHIVE_OK);
  return archive;
}

static void
add_member (struct archive *archive, const Member *member, gsize size)
{
  struct archive_entry *entry = archive_entry_new ();

  archive_entry_set_pathname (entry, member->name);
  archive_entry_set_mode (entry, (member->kind == SYMBOLIC_LINK ? AE_IFLNK : AE_IFREG) | 0644);
  archive_entry_set_size (entry, member->kind == PLAIN ? (la_int64_t) size : 0);
  if (member->kind == SYMBOLIC_LINK)
    archive_entry_set_symlink (entry, member->text);
  if (member->kind == HARD_LINK)
    archive_entry_set_hardlink (entry, member->text);

  g_assert_cmpint (archive_write_header (archive, entry), >=, ARCHIVE_WARN);
  archive_write_data (archive, member->text, member->kind == PLAIN ? size : 0);
  archive_entry_free (entry);
}

/* The archive has the files of @database (optional) in "run/db", and then @members. */
static char *
pack (const char *name, const char *database, const Member *members)
{
  g_autofree char *folder = cs_test_new_folder ();
  char *path = g_build_filename (folder, name, NULL);
  struct archive *archive = begin_archive (path);
  g_autoptr (GPtrArray) names = cs_list_folder (database != NULL ? database : "");

  for (guint i = 0; i < names->len; i++)
    if (g_str_has_suffix (names->pdata[i], ".db"))
      {
        g_autoptr (GBytes) bytes = cs_test_read (database, names->pdata[i]);
        g_autofree char *inner = g_build_filename ("run/db", names->pdata[i], NULL);

        add_member (archive, &(Member){ inner, g_bytes_get_data (bytes, NULL) },
                    g_bytes_get_size (bytes));
      }
  for (const Member *member = members; member->name != NULL; member++)
    add_member (archive, member, strlen (member->text));
  g_assert_cmpint (archive_write_free (archive), ==, ARCHIVE_OK);
  return path;
}

#define PACK(name, ...) pack (name, NULL, (const Member[]){ __VA_ARGS__, { NULL } })

/* Frees @path. */
static void
assert_hotspots (char *path, const char *expected)
{
  cs_assert_text (cs_test_read_cli_columns (path, "hotspots", "name;exclusive"), expected);
  g_free (path);
}

/* Frees @path. */
static void
assert_archive_refused (char *path, CsError code, const char *message)
{
  g_autofree char *said = cs_test_open_in_vain (path, CS_ERROR, (int) code);

  g_assert_true (g_str_has_prefix (said, path));
  cs_assert_contains (said, message);
  g_free (path);
}

static guint
count_files (const char *folder)
{
  g_autoptr (GPtrArray) names = cs_list_folder (folder);

  return names->len;
}

static void
test_kinds_of_archive (void)
{
  static const char *const names[] = { "a.tar", "a.tar.gz", "a.tar.bz2", "a.tar.xz", "a.zip" };
  g_autofree char *database = cs_test_write_traced (SKETCH, "0=3 2=0");

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autofree char *path = pack (names[i], database, &(Member){ NULL });

      cs_assert_text (cs_test_read_cli_columns (path, "threads", "value"), "4\n");
      cs_assert_text (cs_test_read_cli_columns (path, "trace", "name;seconds"), "f|2\n");
    }
}

/* One gzip member, stored so that the text is there to be damaged. */
static void
append_gzip (GString *file, const char *text)
{
  g_autoptr (GZlibCompressor) gzip = g_zlib_compressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP, 0);
  char member[256];
  gsize n_read;
  gsize size;

  g_assert_cmpint (g_converter_convert (G_CONVERTER (gzip), text, strlen (text), member,
                                        sizeof member, G_CONVERTER_INPUT_AT_END, &n_read, &size,
                                        NULL),
                   ==, G_CONVERTER_FINISHED);
  g_string_append_len (file, member, (gssize) size);
}

static char *
save_gzip (const GString *file)
{
  g_autofree char *folder = cs_test_new_folder ();
  char *path = g_build_filename (folder, "report.csv.gz", NULL);

  g_assert_true (g_file_set_contents (path, file->str, (gssize) file->len, NULL));
  return path;
}

static void
test_compressed_report (void)
{
  g_autoptr (GString) file = g_string_new (NULL);
  gsize second;

  append_gzip (file, REPORT);
  assert_hotspots (save_gzip (file), "f|3\ng|1\n");

  second = file->len;
  append_gzip (file, "h,2.0\n");
  g_string_append_len (file, "\0\0\0", 3);
  assert_hotspots (save_gzip (file), "f|3\nh|2\ng|1\n");

  file->str[second] ^= 1;
  assert_archive_refused (save_gzip (file), CS_ERROR_DAMAGED, "the archive is damaged");

  g_string_truncate (file, second);
  *(char *) memchr (file->str + 15, '3', file->len - 15) = '7';
  assert_archive_refused (save_gzip (file), CS_ERROR_DAMAGED, "the archive is damaged");
}

/* So many zeros follow the end marker that reading the files does not reach the checksum. */
static void
test_checksum_after_end_marker (void)
{
  static const int filters[] = { ARCHIVE_FILTER_GZIP, ARCHIVE_FILTER_BZIP2, ARCHIVE_FILTER_XZ };
  const gsize padded_size = (gsize) 1 << 20;
  g_autofree char *tar = PACK ("a.tar", { "r.csv", REPORT });
  g_autofree char *padded = NULL;

  g_assert_cmpint (truncate (tar, (off_t) padded_size), ==, 0);
  g_assert_true (g_file_get_contents (tar, &padded, NULL, NULL));
  for (gsize i = 0; i < G_N_ELEMENTS (filters); i++)
    {
      struct archive *archive = archive_write_new ();
      g_autofree char *bytes = NULL;
      gsize size;

      archive_write_set_format_raw (archive);
      archive_write_add_filter (archive, filters[i]);
      g_assert_cmpint (archive_write_open_filename (archive, tar), ==, ARCHIVE_OK);
      add_member (archive, &(Member){ "a.tar", padded }, padded_size);
      archive_write_free (archive);
      assert_hotspots (g_strdup (tar), "f|3\ng|1\n");

      g_assert_true (g_file_get_contents (tar, &bytes, &size, NULL));
      bytes[size - (filters[i] == ARCHIVE_FILTER_GZIP ? 6 : 3)] ^= 1;
      g_assert_true (g_file_set_contents (tar, bytes, (gssize) size, NULL));
      assert_archive_refused (g_strdup (tar), CS_ERROR_DAMAGED, "the archive is damaged");
    }
}

static void
test_finding_the_profile (void)
{
  g_autofree char *database = cs_sketch_write (SKETCH, CS_SKETCH_PLAIN);

  assert_hotspots (PACK ("a.zip", { "notes.txt", "Run 2" }, { "out/r.csv", REPORT },
                         { "__MACOSX/out/r.csv", REPORT }, { "out/._r.csv", REPORT }),
                   "f|3\ng|1\n");
  assert_hotspots (PACK ("a.tar", { "./out/rank_0", PAPI }, { "./out/._rank_0", "x" },
                         { "./out/rank_1", "./out/rank_0", HARD_LINK }),
                   "a|10\n");
  assert_hotspots (PACK ("a.tar", { "r.csv", "Function,CPU Time\nold,1\n" }, { "r.csv", REPORT }),
                   "f|3\ng|1\n");
  assert_hotspots (
    pack ("a.tar", database, (const Member[]){ { "run/m/a.hpcrun", "HPCRUN-profile" }, { NULL } }),
    "f|4\n");

  assert_archive_refused (PACK ("a.tar", { "a/rank_0", PAPI }, { "b/rank_0", PAPI }),
                          CS_ERROR_UNSUPPORTED, "several profiles, such as “./a” and “./b”");
  assert_archive_refused (PACK ("a.tar", { "a.csv", REPORT }, { "b.csv", REPORT }),
                          CS_ERROR_UNSUPPORTED, "several profiles");
  assert_archive_refused (PACK ("a.zip", { "a", "x" }, { "b", "y" }), CS_ERROR_FORMAT,
                          "holds no profile");
  assert_archive_refused (PACK ("a.zip", { "a", "x" }, { "out/r.csv", REPORT "h,x\n" }),
                          CS_ERROR_DAMAGED, "a.zip/out/r.csv: line 4");
}

static void
test_refused_report_counts (void)
{
  static const char *const refused[] = {
    REPORT "h,x\n", "Function;CPU Time\nf;1,234\n", PAPI PAPI,
    "Run 2\n" PAPI, "{'threads':[{'regions':[]}]}", "PAPI-HL Output:\nstep 2\n" PAPI,
  };

  for (gsize i = 0; i < G_N_ELEMENTS (refused); i++)
    {
      assert_archive_refused (PACK ("a.tar", { "a.csv", refused[i] }, { "b.csv", REPORT }),
                              CS_ERROR_UNSUPPORTED, "such as “./a.csv” and “./b.csv”");
      assert_archive_refused (PACK ("a.tar", { "a.csv", REPORT }, { "b.csv", refused[i] }),
                              CS_ERROR_UNSUPPORTED, "such as “./a.csv” and “./b.csv”");
    }
  assert_archive_refused (PACK ("a.tar", { "a", "x" }, { "b.csv", refused[1] }), CS_ERROR_FORMAT,
                          "a.tar/b.csv: line 2");
  assert_hotspots (
    PACK ("a.tar", { "job.sh", "#!/bin/sh\nvtune -report hotspots -group-by function\n" },
          { "plot.py", "print(run[\"threads\"][0][\"regions\"])\n" }, { "input.json", "{\"n\":4}" },
          { "sizes.csv", "name,size\na,1\n" }, { "r.csv", REPORT }),
    "f|3\ng|1\n");
}

static void
test_zeroed_report_counts (void)
{
  static const char zeroed[] = PAPI "\0\0\0";
  g_autofree char *folder = cs_test_new_folder ();
  char *path = g_build_filename (folder, "a.tar", NULL);
  struct archive *archive = begin_archive (path);

  add_member (archive, &(Member){ "a.json", zeroed }, sizeof zeroed);
  add_member (archive, &(Member){ "b.json", PAPI }, strlen (PAPI));
  g_assert_cmpint (archive_write_free (archive), ==, ARCHIVE_OK);
  assert_archive_refused (path, CS_ERROR_UNSUPPORTED, "such as “./a.json” and “./b.json”");
}

static void
test_vanished_file_is_no_archive (void)
{
  g_autofree char *path = write_report (REPORT);
  g_autoptr (CsFile) file = cs_file_open (path, NULL);

  g_assert_no_errno (g_unlink (path));
  g_assert_false (cs_is_archive (file));
}

/* The program runs in the C locale. */
static void
test_accented_names (void)
{
  locale_t utf8 = newlocale (LC_CTYPE_MASK, "C.UTF-8", NULL);
  locale_t before = uselocale (utf8);
  char *path = PACK ("a.zip", { "études/r.csv", REPORT });
  g_autofree char *setting = g_strdup (g_getenv ("LC_ALL"));

  uselocale (before);
  freelocale (utf8);
  g_setenv ("LC_ALL", "C", TRUE);
  assert_hotspots (path, "f|3\ng|1\n");
  g_setenv ("LC_ALL", setting != NULL ? setting : "", TRUE);
}

static void
test_archive_stands_for_profile (void)
{
  g_autofree char *database = cs_sketch_write (SKETCH, CS_SKETCH_PLAIN);
  g_autofree char *path =
    pack ("a.tar", database,
          (const Member[]){ { "run/db/src/a.c", "int f;\n" }, { "run/db/cct.db", "x" }, { NULL } });
  CsExperiment *experiment = cs_test_open (path);
  g_autofree char *folder = g_strdup (cs_experiment_get_folder (experiment));
  g_autofree char *warnings = cs_test_print_warnings (experiment);
  g_autofree char *name = g_strconcat (path, "/run/db/cct.db", NULL);

  g_assert_cmpstr (cs_experiment_get_location (experiment), ==, path);
  g_assert_true (cs_source_has_copies (experiment));
  cs_assert_contains (warnings, name);

  g_object_unref (experiment);
  g_assert_false (g_file_test (folder, G_FILE_TEST_EXISTS));
}

/* Frees @path. */
static void
assert_link_left_out (char *path, const char *name)
{
  g_autoptr (CsExperiment) experiment = cs_test_open (path);
  g_autofree char *warnings = cs_test_print_warnings (experiment);
  g_autofree char *expected = g_strdup_printf ("%s/%s: this symbolic link is left out", path, name);

  cs_assert_contains (warnings, expected);
  g_free (path);
}

static void
test_symbolic_links (void)
{
  static const char *const names[] = { "a.tar.gz", "a.zip" };
  g_autofree char *outside = cs_test_new_folder ();
  g_autofree char *absolute = g_build_filename (outside, "rank_1", NULL);
  g_autofree char *relative = g_build_filename ("../../../../../../..", absolute, NULL);
  const char *const lost[] = { absolute, relative, "/rank_0", "absent", "rank_1", "." };

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    {
      assert_hotspots (PACK (names[i], { "./out/rank_0", "rank_1", SYMBOLIC_LINK },
                             { "./out/rank_1", "../kept//x", SYMBOLIC_LINK }, { "kept/x", PAPI }),
                       "a|10\n");
      assert_hotspots (
        PACK (names[i], { "r.csv", REPORT }, { "latest.csv", "r.csv", SYMBOLIC_LINK }),
        "f|3\ng|1\n");
    }
  assert_hotspots (PACK ("a.tar", { "rank_0", PAPI }, { "rank_1", "rank_0", SYMBOLIC_LINK },
                         { "rank_2", "rank_1", HARD_LINK }),
                   "a|15\n");

  g_assert_true (g_file_set_contents (absolute, PAPI, -1, NULL));
  for (gsize i = 0; i < G_N_ELEMENTS (lost); i++)
    assert_link_left_out (PACK ("a.tar", { "rank_0", PAPI }, { "rank_1", lost[i], SYMBOLIC_LINK }),
                          "rank_1");
}

static void
test_nothing_is_written_outside (void)
{
  g_autofree char *outside = cs_test_new_folder ();
  g_autofree char *absolute = g_build_filename (outside, "r.csv", NULL);
  g_autofree char *relative = g_build_filename ("../../../../../../..", absolute, NULL);

  assert_hotspots (PACK ("a.tar", { absolute, REPORT }), "f|3\ng|1\n");
  assert_link_left_out (PACK ("a.tar", { "out", outside, SYMBOLIC_LINK }, { "out/r.csv", REPORT }),
                        "out");
  assert_archive_refused (PACK ("a.zip", { relative, REPORT }), CS_ERROR_UNSUPPORTED, "leads out");
  assert_archive_refused (PACK ("a.tar", { "r.csv", relative, HARD_LINK }), CS_ERROR_UNSUPPORTED,
                          "leads out");
  g_assert_cmpuint (count_files (outside), ==, 0);
}

/* Only the header is written, since its size is enough. */
static void
test_size_limit (void)
{
  g_autofree char *folder = cs_test_new_folder ();
  char *path = g_build_filename (folder, "a.tar", NULL);
  struct
  {
    char name[124];
    char size[24];
    char checksum[8];
    char type[356];
  } header = { "db/cct.db", "210000000000" /* 17 GiB, in octal */, "", "0" };
  guint sum = ' ' * sizeof header.checksum;

  for (gsize i = 0; i < sizeof header; i++)
    sum += ((const guint8 *) &header)[i];
  g_snprintf (header.checksum, sizeof header.checksum, "%06o", sum);
  g_assert_true (g_file_set_contents (path, (const char *) &header, sizeof header, NULL));
  assert_archive_refused (path, CS_ERROR_LIMIT, "more than 16.0");
}

static void
test_cut_short (void)
{
  static const char *const names[] = { "a.tar", "a.tar.gz", "a.zip" };
  g_autofree char *database = cs_sketch_write (SKETCH, CS_SKETCH_PLAIN);

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    {
      char *path = pack (names[i], database, &(Member){ NULL });

      g_assert_cmpint (truncate (path, i == 0 ? 600 : 100), ==, 0);
      assert_archive_refused (path, CS_ERROR_DAMAGED, "the archive is damaged or cut short");
    }
}

/* The output is more than a pipe holds, so the program is still running when it is killed. */
static void
test_folder_is_removed (void)
{
  g_autofree char *temporary = cs_test_new_folder ();
  g_autofree char *setting = g_strdup (g_get_tmp_dir ());
  g_autoptr (GString) report = g_string_new (REPORT);
  g_autoptr (GSubprocess) process = NULL;
  g_autofree char *path = NULL;

  for (guint i = 0; i < 20000; i++)
    g_string_append_printf (report, "function_%u,1.0\n", i);
  path = PACK ("a.tar.gz", { "r.csv", report->str });

  g_setenv ("TMPDIR", temporary, TRUE);
  g_free (cs_test_read_cli (path, "info"));
  cs_test_assert_cli_fails (path, "trace", 1, "no trace");
  g_assert_cmpuint (count_files (temporary), ==, 0);

  process = cs_test_start_cli (path, "tree --format csv");
  g_setenv ("TMPDIR", setting, TRUE);
  g_assert_cmpint (g_input_stream_skip (g_subprocess_get_stdout_pipe (process), 1, NULL, NULL), ==,
                   1);
  g_assert_cmpuint (count_files (temporary), ==, 1);
  g_subprocess_send_signal (process, SIGKILL);
  for (guint n_waits = 0; count_files (temporary) > 0; n_waits++)
    {
      g_assert_cmpuint (n_waits, <, 6000);
      g_usleep (G_USEC_PER_SEC / 100);
    }
}

int
main (int argc, char **argv)
{
  cs_test_init (&argc, &argv);
  g_test_add_func ("/reports/archives/kinds-of-archive", test_kinds_of_archive);
  g_test_add_func ("/reports/archives/compressed-report", test_compressed_report);
  g_test_add_func ("/reports/archives/checksum-after-end-marker", test_checksum_after_end_marker);
  g_test_add_func ("/reports/archives/finding-the-profile", test_finding_the_profile);
  g_test_add_func ("/reports/archives/refused-report-counts", test_refused_report_counts);
  g_test_add_func ("/reports/archives/accented-names", test_accented_names);
  g_test_add_func ("/reports/archives/archive-stands-for-profile", test_archive_stands_for_profile);
  g_test_add_func ("/reports/archives/symbolic-links", test_symbolic_links);
  g_test_add_func ("/reports/archives/nothing-is-written-outside", test_nothing_is_written_outside);
  g_test_add_func ("/reports/archives/size-limit", test_size_limit);
  g_test_add_func ("/reports/archives/cut-short", test_cut_short);
  g_test_add_func ("/reports/archives/folder-is-removed", test_folder_is_removed);
  g_test_add_func ("/reports/archives/zeroed-report-counts", test_zeroed_report_counts);
  g_test_add_func ("/reports/archives/vanished-file", test_vanished_file_is_no_archive);
  return g_test_run ();
}
