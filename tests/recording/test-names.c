/* How code gets its names. The programs are built here, since tests rebuild and strip them. */

#include <dlfcn.h>
#include <elf.h>
#include <elfutils/libdwfl.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <link.h>
#include <sys/auxv.h>
#include <unistd.h>

#include "measure/symbols/cs-binaries.h"
#include "measure/symbols/cs-stubs.h"
#include "recordings.h"

#define ARM "aarch64-linux-gnu-"
#define SECOND G_GINT64_CONSTANT (1000000000)

/* The output of a shell command that is run in @folder, with the sources in $SOURCES. */
G_GNUC_PRINTF (2, 3)
static char *
shell (const char *folder, const char *format, ...)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *command = NULL;
  char *output = NULL;
  va_list arguments;
  int status;

  va_start (arguments, format);
  command = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  g_test_message ("%s", command);
  if (g_spawn_sync (folder, (char **) (const char *[]){ "/bin/sh", "-ec", command, NULL }, NULL, 0,
                    NULL, NULL, &output, NULL, &status, &error))
    g_spawn_check_wait_status (status, &error);
  g_assert_no_error (error);
  return g_strchomp (output);
}

#define run(...) g_free (shell (__VA_ARGS__))

static gboolean
lacks (const char *program)
{
  g_autofree char *path = g_find_program_in_path (program);

  if (path == NULL)
    g_test_skip_printf ("%s is not installed", program);
  return path == NULL;
}

static char *
read_build_id (const char *folder)
{
  return shell (folder, "readelf -n app | sed -n 's/.*Build ID: //p'");
}

/* Where in the file "app" the function @symbol begins. */
static guint64
find_offset (const char *folder, const char *symbol)
{
  g_autofree char *text = shell (
    folder, "objdump -dF app | sed -n 's/^[0-9a-f]* <%s> (File Offset: \\(.*\\)):/\\1/p'", symbol);

  g_assert_cmpstr (text, !=, "");
  return g_ascii_strtoull (text, NULL, 16);
}

static const CsDraftStep *
get_function (CsBinary *binary, guint64 offset)
{
  return &g_array_index (cs_binary_find_steps (binary, offset, 0), CsDraftStep, 0);
}

static CsBinary *
get_app (CsBinaries *binaries, const char *folder)
{
  g_autofree char *path = g_build_filename (folder, "app", NULL);
  g_autofree char *build_id = read_build_id (folder);

  return cs_binaries_get (binaries, path, build_id, 0, 0);
}

/* The name at @offset in a file that was recorded so, and then any warning. */
static char *
look_up (const CsBinaryIdentity *identity, guint64 offset)
{
  g_autoptr (CsBinaries) binaries = cs_binaries_new ();
  g_autoptr (GPtrArray) lines = g_ptr_array_new_with_free_func (g_free);
  CsBinary *binary = cs_binaries_get (binaries, identity->path, identity->build_id, identity->size,
                                      identity->modified);

  g_ptr_array_add (lines, g_strdup (get_function (binary, offset)->name));
  cs_binaries_add_warnings (binaries, lines);
  g_ptr_array_add (lines, NULL);
  return g_strjoinv ("\n", (char **) lines->pdata);
}

static void
assert_lost (const CsBinaryIdentity *identity, guint64 offset)
{
  g_autofree char *text = look_up (identity, offset);

  g_assert_true (g_str_has_prefix (text, "app@0x"));
  cs_assert_contains (text, "app has changed or gone since it ran");
}

static void
test_build_id (void)
{
  g_autofree char *folder = cs_test_new_folder ();
  g_autofree char *path = g_build_filename (folder, "app", NULL);
  g_autofree char *deleted = g_strconcat (path, " (deleted)", NULL);
  g_autofree char *build_id = NULL;
  GStatBuf status;
  guint64 offset;

  run (folder, "gcc -Wl,--build-id -o app \"$SOURCES/busy.c\"");
  build_id = read_build_id (folder);
  offset = find_offset (folder, "hot");
  cs_assert_text (look_up (&(CsBinaryIdentity){ path, build_id, 1, 2 }, offset), "hot");
  cs_assert_text (look_up (&(CsBinaryIdentity){ deleted, build_id }, offset), "hot");

  run (folder, "gcc -Wl,--build-id -DFACTOR=5 -o app \"$SOURCES/busy.c\"; touch -d @1000 app");
  g_assert_cmpint (g_stat (path, &status), ==, 0);
  assert_lost (&(CsBinaryIdentity){ path, build_id, status.st_size, 1000 * SECOND }, offset);
  run (folder, "rm app; mkfifo app");
  assert_lost (&(CsBinaryIdentity){ path, build_id }, offset);
}

static void
test_size_and_time (void)
{
  g_autofree char *folder = cs_test_new_folder ();
  g_autofree char *path = g_build_filename (folder, "app", NULL);
  GStatBuf status;
  guint64 offset, size;

  run (folder, "gcc -o app \"$SOURCES/busy.c\"; touch -d @1000.5 app");
  offset = find_offset (folder, "hot");
  g_assert_cmpint (g_stat (path, &status), ==, 0);
  size = status.st_size;
  cs_assert_text (look_up (&(CsBinaryIdentity){ path, "", size, 2001 * SECOND / 2 }, offset),
                  "hot");
  cs_assert_text (look_up (&(CsBinaryIdentity){ path, "", size, 1000 * SECOND }, offset), "hot");
  assert_lost (&(CsBinaryIdentity){ path, "", size, 1000 * SECOND + 1 }, offset);
  assert_lost (&(CsBinaryIdentity){ path, "", size + 1, 1000 * SECOND }, offset);
}

/* Each linker lays the segments out differently. */
static void
test_only_debug_file (gconstpointer linker)
{
  g_autofree char *program = g_strconcat ("ld.", linker, NULL);

  for (int is_pie = 0; is_pie <= 1 && !lacks (program); is_pie++)
    {
      g_autofree char *folder = cs_test_new_folder ();
      g_autofree char *path = g_build_filename (folder, "app", NULL);
      g_autofree char *build_id = NULL;
      guint64 offset;

      run (folder, "gcc -g -fPIE %s -fuse-ld=%s -Wl,--build-id -o app \"$SOURCES/busy.c\"",
           is_pie ? "-pie" : "-no-pie", (const char *) linker);
      build_id = read_build_id (folder);
      offset = find_offset (folder, "main");
      run (folder, "objcopy --only-keep-debug app app.debug; rm app");
      cs_assert_text (look_up (&(CsBinaryIdentity){ path, build_id }, offset), "main");
      cs_assert_text (look_up (&(CsBinaryIdentity){ path, build_id }, offset - 1), "hot");
    }
}

/* No libdw knows the compression that this puts in the section's header. */
static void
spoil_compression (const char *folder, const char *name)
{
  g_autofree char *offset = shell (
    folder, "readelf -SW %s 2>&1 | sed -n 's/.* .debug_info *PROGBITS *[0-9a-f]* //p'", name);

  cs_test_poke (folder, name, g_ascii_strtoull (offset, NULL, 16), 4, 99);
}

static void
test_compressed_dwarf (void)
{
  g_autofree char *folder = cs_test_new_folder ();
  g_autofree char *path = g_build_filename (folder, "app", NULL);
  g_autofree char *build_id = NULL;
  g_autofree char *inside = NULL;
  g_autofree char *separate = NULL;
  guint64 offset;

  run (folder, "gcc -g -gz -Wl,--build-id -o app \"$SOURCES/busy.c\"");
  run (folder, "objcopy --only-keep-debug --compress-debug-sections app app.debug");
  build_id = read_build_id (folder);
  offset = find_offset (folder, "hot");
  cs_assert_text (look_up (&(CsBinaryIdentity){ path, build_id }, offset), "hot");

  run (folder, "strip -g -o stripped app; mv app.debug later");
  spoil_compression (folder, "app");
  inside = look_up (&(CsBinaryIdentity){ path, build_id }, offset);
  cs_assert_contains (inside, "/app has compressed DWARF");

  run (folder, "mv stripped app; mv later app.debug");
  spoil_compression (folder, "app.debug");
  separate = look_up (&(CsBinaryIdentity){ path, build_id }, offset);
  cs_assert_contains (separate, "/app.debug has compressed DWARF");
}

static int
compare_texts (gconstpointer a, gconstpointer b)
{
  return strcmp (*(char *const *) a, *(char *const *) b);
}

/* The sorted names of the functions in a source, each with its line if that is known. */
static char *
list_names (const char *compiler, const char *options, const char *source)
{
  g_autofree char *folder = cs_test_new_folder ();
  g_autofree char *addresses =
    shell (folder,
           "%s %s -fopenmp -fPIC -c -o app.o \"$SOURCES/%s\";"
           "gcc -shared -nostdlib -Wl,--build-id -o app app.o; nm app | sed -n 's/ [tTW] .*//p'",
           compiler, options, source);
  g_auto (GStrv) words = g_strsplit (addresses, "\n", -1);
  g_autoptr (CsBinaries) binaries = cs_binaries_new ();
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);
  CsBinary *binary = get_app (binaries, folder);

  for (char **word = words; *word != NULL; word++)
    {
      const CsDraftStep *function = get_function (binary, g_ascii_strtoull (*word, NULL, 16));
      g_autofree char *name = function->line != 0
                                ? g_strdup_printf ("%s %u\n", function->name, function->line)
                                : g_strdup_printf ("%s\n", function->name);

      if (!g_ptr_array_find_with_equal_func (names, name, g_str_equal, NULL))
        g_ptr_array_add (names, g_steal_pointer (&name));
    }
  g_ptr_array_sort (names, compare_texts);
  g_ptr_array_add (names, NULL);
  return g_strjoinv ("", (char **) names->pdata);
}

static void
test_gfortran (void)
{
  g_autofree char *plain = NULL;

  if (lacks ("gfortran"))
    return;

  cs_assert_text (list_names ("gfortran", "-g", "modules.f90"),
                  "atmos::step 17\nocean::step (OpenMP region 1) 5\nocean::step 3\n"
                  "ocean::step::mix 9\nset_mp_grid 23\n");
  plain = list_names ("gfortran", "", "modules.f90");
  cs_assert_contains (plain, "atmos::step\n");
  cs_assert_contains (plain, "ocean::step\nocean::step (OpenMP region 1)\nset_mp_grid_\n");
}

static void
test_other_fortran (void)
{
  cs_assert_text (list_names ("gcc", "", "manglings.c"),
                  "atmos::step\natmos::step (OpenMP region 2)\natmos::upper::step::mix\n"
                  "ocean._\nocean::step\nset_mp_grid_\n");
}

static void
test_gcc_regions (void)
{
  cs_assert_text (list_names ("gcc", "-O2 -g", "regions.c"),
                  "step (OpenMP region 1) 9\nstep (OpenMP region 2) 12\n"
                  "step (OpenMP region 3) 15\nstep 7\n");
  cs_assert_text (list_names ("g++", "-O2", "templates.cc"),
                  "void sea::step<1>()\nvoid sea::step<1>() (OpenMP region 1)\n"
                  "void sea::step<2>()\nvoid sea::step<2>() (OpenMP region 1)\n");
}

static void
test_clang_regions (void)
{
  static const char *const expected =
    "step (OpenMP region 1) 9\nstep (OpenMP region 3) 15\nstep (OpenMP task 2) 12\nstep 7\n";

  if (lacks ("clang-14"))
    return;

  cs_assert_text (list_names ("clang-14", "-O2 -g", "regions.c"), expected);
  cs_assert_text (list_names ("clang-14", "-O0 -g", "regions.c"), expected);
  cs_assert_text (list_names ("clang-14", "-O2", "regions.c"),
                  "regions.c (OpenMP region 1)\nregions.c (OpenMP region 3)\n"
                  "regions.c (OpenMP task 1)\nstep\n");
  cs_assert_text (list_names ("clang-14", "-O2 -g", "templates.cc"),
                  "sea::step (OpenMP region 1) 9\nsea::step (OpenMP region 2) 9\n"
                  "void sea::step<1>() 7\nvoid sea::step<2>() 7\n");
}

/* Every stub must have the name that objdump gives it, from its first byte to its jump. */
static void
assert_stubs (const char *tools, const char *options)
{
  g_autofree char *folder = cs_test_new_folder ();
  g_autofree char *stubs =
    shell (folder,
           "%sgcc %s -Wl,--build-id -o app \"$SOURCES/busy.c\"; %sobjdump -dF app |"
           "sed -n 's/^[0-9a-f]* <\\([a-z_]*@plt\\)> (File Offset: \\(.*\\)):/\\2 \\1/p'",
           tools, options, tools);
  g_auto (GStrv) lines = g_strsplit (stubs, "\n", -1);
  g_autoptr (CsBinaries) binaries = cs_binaries_new ();
  CsBinary *binary = get_app (binaries, folder);

  cs_assert_contains (stubs, "getenv@plt");
  for (char **line = lines; *line != NULL; line++)
    {
      char *name;
      const guint64 offset = g_ascii_strtoull (*line, &name, 16);

      g_assert_cmpstr (get_function (binary, offset)->name, ==, name + 1);
      g_assert_cmpstr (get_function (binary, offset + 5)->name, ==, name + 1);
    }
}

static void
test_stubs (void)
{
  assert_stubs ("", "-pie -fPIE");
  assert_stubs ("", "-no-pie -s");
#ifdef __x86_64__
  assert_stubs ("", "-fcf-protection -Wl,-z,ibtplt");
#endif
}

#ifdef __x86_64__
/* Each stub has one of the names of the resolver that fills its slot. */
static void
test_static_stubs (void)
{
  g_autofree char *folder = cs_test_new_folder ();
  g_autofree char *stubs = shell (
    folder,
    "gcc -static -Wl,--build-id -o app \"$SOURCES/busy.c\" 2>/dev/null || exit 0; nm app >symbols;"
    "objdump -d -j .plt app | sed -n 's/^ *\\([0-9a-f]*\\):.*jmp.*# \\([0-9a-f]*\\) .*/\\1 \\2/p' |"
    "while read stub slot; do"
    "  resolver=$(readelf -rW app | sed -n \"s/^0*$slot .* //p\");"
    "  echo $stub $(sed -n \"s/^0*$resolver . \\(.*\\)/\\1@plt/p\" symbols) .; "
    "done");
  g_auto (GStrv) lines = g_strsplit (stubs, "\n", -1);
  g_autoptr (CsBinaries) binaries = cs_binaries_new ();
  CsBinary *binary;

  if (*stubs == '\0')
    {
      g_test_skip ("there is no static C library");
      return;
    }

  binary = get_app (binaries, folder);
  g_assert_true (cs_binary_is_readable (binary));
  for (char **line = lines; *line != NULL; line++)
    {
      const GArray *steps =
        cs_binary_find_steps_at_address (binary, g_ascii_strtoull (*line, NULL, 16));
      g_autofree char *name = g_strdup_printf (" %s ", g_array_index (steps, CsDraftStep, 0).name);

      cs_assert_contains (*line, name);
    }
}
#endif

static void
test_arm_stubs (void)
{
  if (lacks (ARM "gcc"))
    return;

  assert_stubs (ARM, "");
  assert_stubs (ARM, "-no-pie -Wl,-z,force-bti,-z,pac-plt 2>/dev/null");
}

static void
assert_jump (const char *compiler, int alignment)
{
  g_autofree char *folder = cs_test_new_folder ();
  g_autofree char *path = g_build_filename (folder, "app", NULL);
  g_autofree char *text = NULL;
  guint64 numbers[4]; /* the address and size of entry() and of work() */
  char *at;
  int descriptor;
  Elf *elf;

  text = shell (folder,
                "%s -O2 -falign-functions=%d -shared -o app \"$SOURCES/jump.c\";"
                "nm -S app | sed -n 's/ . \\(entry\\|work\\)$//p'",
                compiler, alignment);
  at = text;
  for (gsize i = 0; i < G_N_ELEMENTS (numbers); i++)
    numbers[i] = g_ascii_strtoull (at, &at, 16);
  descriptor = open (path, O_RDONLY);
  elf_version (EV_CURRENT);
  elf = elf_begin (descriptor, ELF_C_READ, NULL);
  g_assert_cmpuint (numbers[2], >, 0);
  g_assert_cmpuint (cs_stub_find_jump_target (elf, numbers[0], numbers[0] + numbers[1]), ==,
                    numbers[2]);
  g_assert_cmpuint (cs_stub_find_jump_target (elf, numbers[2], numbers[2] + numbers[3]), ==, 0);
  elf_end (elf);
  close (descriptor);
}

static void
test_jump (gconstpointer compiler)
{
  if (lacks (compiler))
    return;

  assert_jump (compiler, 16);
  assert_jump (compiler, 256);
}

static void
test_vdso (void)
{
  const ElfW (Ehdr) *image = GSIZE_TO_POINTER (getauxval (AT_SYSINFO_EHDR));
  g_autofree char *folder = cs_test_new_folder ();
  g_autofree char *build_id = NULL;
  g_autofree char *symbol = NULL;
  g_autofree char *unnamed = NULL;
  char *name;
  guint64 offset;

  if (image == NULL)
    {
      g_test_skip ("there is no vDSO");
      return;
    }

  cs_test_write_data (folder, "app", image,
                      image->e_shoff + (gsize) image->e_shnum * image->e_shentsize);
  build_id = read_build_id (folder);
  symbol = shell (folder, "nm -D app | sed -n 's/ T \\(__[a-z]*_clock_gettime\\)\\b.*/ \\1/p'");
  offset = g_ascii_strtoull (symbol, &name, 16);
  cs_assert_text (look_up (&(CsBinaryIdentity){ "[vdso]", build_id }, offset), name + 1);

  /* That of another kernel, or of an unknown one. */
  unnamed = g_strdup_printf ("[vdso]@0x%" G_GINT64_MODIFIER "x", offset);
  cs_assert_text (look_up (&(CsBinaryIdentity){ "[vdso]", "0123456789" }, offset), unnamed);
  cs_assert_text (look_up (&(CsBinaryIdentity){ "[vdso]", "" }, offset), unnamed);
}

static char *
record_app (const char *folder, const char *options, char **output)
{
  g_autofree char *path = g_build_filename (folder, "app", NULL);
  g_autofree char *quoted = g_shell_quote (path);
  g_autofree char *rest = g_strdup_printf ("%s -- %s", options, quoted);

  return record (rest, 0, output);
}

/* The first line is the folder's own, whose time changes as scratch files come and go. */
static void
assert_refused (const char *database)
{
  g_autofree char *before = cs_test_describe_folder (database);
  g_autofree char *after = NULL;

  cs_test_assert_cli_fails (database, "analyze --again", 1, "would lose the names or lines of");
  after = cs_test_describe_folder (database);
  g_assert_cmpstr (strchr (after, '\n'), ==, strchr (before, '\n'));
}

static void
assert_analyzed_again (const char *database, gboolean has_names)
{
  g_free (cs_test_run_cli (database, "analyze --again", 0, NULL));
  g_assert_cmpint (get_cost (database, CPU, "**;hot") > 0, ==, has_names);
}

static void
test_again_after_rebuild (void)
{
  g_autofree char *folder = cs_test_new_folder ();
  g_autofree char *database = NULL;

  run (folder, "gcc -o app \"$SOURCES/busy.c\"");
  database = record_app (folder, "", NULL);
  assert_analyzed_again (database, TRUE);

  run (folder, "mv app first; gcc -O1 -o app \"$SOURCES/busy.c\"");
  assert_refused (database);
  run (folder, "rm app");
  assert_refused (database);
  run (folder, "mv first app");
  assert_analyzed_again (database, TRUE);

  run (folder, "rm app");
  cs_test_remove (database, "meta.db");
  assert_analyzed_again (database, FALSE);
  assert_analyzed_again (database, FALSE);
}

static void
test_again_with_debug_file (gconstpointer strip_option)
{
  g_autofree char *folder = cs_test_new_folder ();
  g_autofree char *database = NULL;

  run (folder,
       "gcc -g -Wl,--build-id -o app \"$SOURCES/busy.c\";"
       "objcopy --only-keep-debug app later; strip %s app",
       (const char *) strip_option);
  database = record_app (folder, "", NULL);
  run (folder, "mv later app.debug");
  assert_analyzed_again (database, TRUE);
  run (folder, "rm app.debug");
  assert_refused (database);
}

static gpointer
serve_thread (gpointer listener)
{
  gsize n_visits = 0;

  for (GSocket *visitor; (visitor = g_socket_listener_accept_socket (
                            listener, NULL, g_object_get_data (listener, "stop"), NULL))
                         != NULL;
       n_visits++)
    g_object_unref (visitor);
  return GSIZE_TO_POINTER (n_visits);
}

/* How often a server in DEBUGINFOD_URLS is visited by a recording, or by its second analysis. */
static gsize
count_visits (const char *record_options, const char *analysis)
{
  g_autofree char *folder = cs_test_new_folder ();
  g_autoptr (GSocketListener) listener = g_socket_listener_new ();
  g_autoptr (GCancellable) stop = g_cancellable_new ();
  g_autoptr (GSocketAddress) loopback = g_inet_socket_address_new_from_string ("127.0.0.1", 0);
  g_autoptr (GSocketAddress) address = NULL;
  g_autofree char *url = NULL;
  g_autofree char *output = NULL;
  g_autofree char *database = NULL;
  GThread *server;

  g_assert_true (g_socket_listener_add_address (listener, loopback, G_SOCKET_TYPE_STREAM,
                                                G_SOCKET_PROTOCOL_TCP, NULL, &address, NULL));
  url = g_strdup_printf ("http://127.0.0.1:%u",
                         g_inet_socket_address_get_port (G_INET_SOCKET_ADDRESS (address)));
  g_setenv ("DEBUGINFOD_URLS", url, TRUE);
  g_setenv ("DEBUGINFOD_CACHE_PATH", folder, TRUE);
  g_setenv ("no_proxy", "*", TRUE);
  g_object_set_data (G_OBJECT (listener), "stop", stop);
  server = g_thread_new ("server", serve_thread, listener);

  run (folder, "gcc -Wl,--build-id -o app \"$SOURCES/busy.c\"");
  database = record_app (folder, record_options, &output);
  g_assert_cmpstr (g_strchomp (output), ==, url);
  g_free (cs_test_run_cli (database, analysis, 0, NULL));

  g_cancellable_cancel (stop);
  return GPOINTER_TO_SIZE (g_thread_join (server));
}

/* Some builds of elfutils have no client, and conda-forge's has one that cannot download. */
static gboolean
can_download (void)
{
  g_autofree char *folder = NULL;
  g_autofree char *path = NULL;
  Dl_info libdw;
  void *client;

  g_assert_true (dladdr (dwfl_version (NULL), &libdw));
  folder = g_path_get_dirname (libdw.dli_fname);
  path = g_build_filename (folder, "libdebuginfod.so.1", NULL);
  client = dlopen (path, RTLD_LAZY);
  return client != NULL && dlsym (client, "curl_easy_init") != NULL;
}

static void
test_debuginfod (void)
{
  g_assert_cmpuint (count_visits ("", "analyze --again"), ==, 0);
  if (!can_download ())
    g_test_skip ("libdw has no working debuginfod client");
  else
    {
      g_assert_cmpuint (count_visits ("--debuginfod", "analyze --again"), >, 0);
      g_assert_cmpuint (count_visits ("", "analyze --again --debuginfod"), >, 0);
    }
  g_unsetenv ("DEBUGINFOD_URLS");
}

int
main (int argc, char **argv)
{
  g_autofree char *sources = NULL;

  init_recording_tests (&argc, &argv);
  sources = g_test_build_filename (G_TEST_DIST, "recording", "sources", NULL);
  g_setenv ("SOURCES", sources, TRUE);
  g_unsetenv ("DEBUGINFOD_URLS");

  g_test_add_func ("/recording/names/build-id", test_build_id);
  g_test_add_func ("/recording/names/size-and-time", test_size_and_time);
  g_test_add_data_func ("/recording/names/only-debug-file/bfd", "bfd", test_only_debug_file);
  g_test_add_data_func ("/recording/names/only-debug-file/gold", "gold", test_only_debug_file);
  g_test_add_data_func ("/recording/names/only-debug-file/lld", "lld", test_only_debug_file);
  g_test_add_func ("/recording/names/compressed-dwarf", test_compressed_dwarf);
  g_test_add_func ("/recording/names/gfortran", test_gfortran);
  g_test_add_func ("/recording/names/other-fortran", test_other_fortran);
  g_test_add_func ("/recording/names/gcc-regions", test_gcc_regions);
  g_test_add_func ("/recording/names/clang-regions", test_clang_regions);
  g_test_add_func ("/recording/names/stubs/native", test_stubs);
#ifdef __x86_64__
  g_test_add_func ("/recording/names/stubs/static", test_static_stubs);
#endif
  g_test_add_func ("/recording/names/stubs/arm", test_arm_stubs);
  g_test_add_data_func ("/recording/names/jump/native", "gcc", test_jump);
  g_test_add_data_func ("/recording/names/jump/arm", ARM "gcc", test_jump);
  g_test_add_func ("/recording/names/vdso", test_vdso);
  g_test_add_func ("/recording/names/again/rebuild", test_again_after_rebuild);
  g_test_add_data_func ("/recording/names/again/names", "-s", test_again_with_debug_file);
  g_test_add_data_func ("/recording/names/again/lines", "-g", test_again_with_debug_file);
  g_test_add_func ("/recording/names/debuginfod", test_debuginfod);
  return g_test_run ();
}
