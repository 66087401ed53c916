/* Static programs. They are linked here, by the command under test. */

#include "scripts.h"

#define CC "$CALLSCOPE_CC "
#define CXX "$CALLSCOPE_CXX "
#define BUILD(source) " -O2 -g -D_GNU_SOURCE -o app " source " -pthread -lrt -ldl"
#define PROGRAM(name) "\"$G_TEST_SRCDIR/recording/programs/" name "\""
#define SOURCE(name) "\"$G_TEST_SRCDIR/recording/sources/" name "\""
#define WORKER PROGRAM ("worker.c")
#define REGION "int main (void) { int n = 1; _Pragma (\"omp parallel\") n = 0; return n; }"

/* assert_cpu_time(), allowing for the kernel's time in no known call, which grows on a busy
 * machine. */
#define assert_cost(database, path, output, pattern)                                               \
  g_assert_cmpfloat_with_epsilon (get_cost (database, CPU, path), get_reported (output, pattern),  \
                                  SLACK + get_cost (database, CPU, "*;<kernel>"))

/* Whether @compiler makes a program that runs, without the sampler. If not, the test is skipped. */
static gboolean
can_link (const char *compiler)
{
  g_autofree char *folder = cs_test_new_folder ();
  g_autofree char *script = g_strdup_printf (
    "echo 'int main () { return 0; }' >a.c; (%s a.c && ./a.out; exit $?) >log 2>&1 || echo no",
    compiler);
  g_autofree char *answer = run_job_script (folder, script);

  if (*answer == '\0')
    return TRUE;

  g_assert_null (g_getenv ("CALLSCOPE_REQUIRE_TOOLCHAINS"));
  g_test_skip_printf ("“%s” does not work here", compiler);
  return FALSE;
}

/* A new folder with the program "app", or NULL if the test is skipped. */
static char *
link_app (const char *compiler, const char *source)
{
  g_autofree char *script = g_strdup_printf ("callscope link -- %s" BUILD ("%s"), compiler, source);
  char *folder;

  if (!can_link (compiler))
    return NULL;

  folder = cs_test_new_folder ();
  g_free (run_job_script (folder, script));
  return folder;
}

static char *
record_app (const char *folder, const char *options, const char *mode, int status, char **output)
{
  g_autofree char *rest = g_strdup_printf ("%s -- '%s/app' %s", options, folder, mode);

  return record (rest, status, output);
}

static void
test_threads (gconstpointer compiler)
{
  g_autofree char *folder = link_app (compiler, WORKER);
  g_autofree char *output = NULL;
  g_autofree char *database = NULL;

  if (folder == NULL)
    return;

  database = record_app (folder, "--trace", "threads", 0, &output);
  assert_cost (database, "<program root>;main;**;heavy", output, "main/heavy");
  assert_cost (database, "<program root>;main;**;light", output, "main/light");
  assert_cost (database, "<thread root>;work;heavy", output, "other/heavy");
  assert_cost (database, "<thread root>;work;light", output, "other/light");
  cs_assert_text (cs_test_read_cli_columns (database, "threads", "thread"), "0\n1\n2\n3\n");
}

/* The start frames are not told by their names. */
static void
test_stripped (void)
{
  g_autofree char *folder = link_app (CC "-static -s", WORKER);
  g_autofree char *output = NULL;
  g_autofree char *database = NULL;

  if (folder == NULL)
    return;

  database = record_app (folder, "", "threads", 0, &output);
  assert_cost (database, "<thread root>;app@*;app@*", output, "other/thread?");
  g_assert_cmpfloat (get_cost (database, CPU, "<thread root>;*;*;*;*"), <,
                     get_cost (database, CPU, "<thread root>") / 2);
}

/* In a static program, the linker writes no unwind tables for its stubs. */
static void
test_stubs (void)
{
  g_autofree char *folder = link_app (CC "-static", SOURCE ("sorting.c"));
  g_autofree char *database = NULL;

  if (folder == NULL)
    return;

  database = record_app (folder, "-e CPUTIME@f5000", "", 0, NULL);
  g_assert_cmpfloat (get_cost (database, CPU, "<program root>;main;*qsort*"), >, 0);
  g_assert_cmpfloat (get_cost (database, CPU, "<partial unwind>;*@plt"), ==, 0);
}

static void
test_openmp (gconstpointer compiler)
{
  static const char *const modes[][2] = {
    { "uneven", "<program root>;main;uneven;<omp parallel>;**;work" },
    { "loop", "<program root>;main;share_loop;<omp parallel>;**;work" },
    { "sections", "<program root>;main;share_sections;<omp parallel>;**;work" },
    { "nested", "<program root>;main;outer;<omp parallel>;**;inner;<omp parallel>;**;work" },
    { "tasks", "<program root>;main;spawn;<omp parallel>;**;<omp task>;**;work" },
  };
  g_autofree char *folder = link_app (compiler, PROGRAM ("team.c"));
  g_autofree char *serial = NULL;

  if (folder == NULL)
    return;

  for (gsize i = 0; i < G_N_ELEMENTS (modes); i++)
    {
      g_autofree char *output = NULL;
      g_autofree char *database = record_app (folder, "", modes[i][0], 0, &output);

      assert_cost (database, modes[i][1], output, "*/work");
    }
  serial = record_app (folder, "-e REALTIME", "serial", 0, NULL);
  g_assert_cmpfloat (get_cost (serial, REAL, "<thread root>;<omp idle>"), >, 0);
}

/* The runtime's archive has been passed by the time the linker comes to the sampler. */
static void
test_runtime_named_first (void)
{
  g_autofree char *output = NULL;
  g_autofree char *database = NULL;

  if (!can_link (CC "-static -fopenmp"))
    return;

  database =
    record_by_script (CC "-c -fopenmp -D_GNU_SOURCE " WORKER "; "
                         "callscope link -- " CC "-static worker.o -lgomp -pthread -lrt -ldl; "
                         "callscope record -o run -- ./a.out openmp",
                      &output);
  assert_cost (database, "<program root>;main;**;<omp parallel>;**;light", output, "*/light");
}

/* Nothing but the region takes anything from the runtime. */
static void
test_runtime_spellings (void)
{
  g_autofree char *folder = cs_test_new_folder ();

  if (!can_link (CC "-static -fopenmp"))
    return;

  cs_test_write (folder, "a.c", REGION);
  cs_test_write (folder, "libraries", "-lgomp");
  g_free (run_job_script (
    folder, CC "-c -fopenmp a.c; for runtime in -lgomp '-l gomp' -l:libgomp.a @libraries "
               "-Wl,-O1,-lgomp '-Xlinker -lgomp' $(" CC "-print-file-name=libgomp.a); do "
               "callscope link -- " CC "-static a.o $runtime -pthread -ldl; ./a.out; done"));
}

/* The runtime's constructor would bind the program to one processor, and here would print. */
static void
test_runtime_unused (gconstpointer linker)
{
  g_autofree char *compiler = g_strconcat (linker, " -fopenmp", NULL);
  g_autofree char *folder = cs_test_new_folder ();
  g_autofree char *script =
    g_strdup_printf ("callscope link -- %s a.c; OMP_DISPLAY_ENV=true ./a.out", compiler);

  if (!can_link (compiler))
    return;

  cs_test_write (folder, "a.c", "int main (void) { return 0; }");
  cs_assert_text (run_job_script (folder, script), "");
}

/* A configure script learns from the failure that it needs the runtime. */
static void
test_runtime_missing (gconstpointer linker)
{
  g_autofree char *compiler = g_strconcat (linker, " -fopenmp", NULL);
  g_autofree char *folder = cs_test_new_folder ();
  g_autofree char *script =
    g_strdup_printf (CC "-c -fPIE -fopenmp a.c; link () { callscope link -- %s a.o $1; }; "
                        "link -fopenmp >log 2>&1; ./a.out; ! link",
                     (const char *) linker);
  g_autofree char *output = NULL;

  if (!can_link (compiler))
    return;

  cs_test_write (folder, "a.c", REGION);
  output = run_job_script (folder, script);
  cs_assert_contains (output, "GOMP_parallel");
}

static void
test_cxx (void)
{
  g_autofree char *folder = link_app (CXX "-static", SOURCE ("futures.cc"));
  g_autofree char *output = NULL;
  g_autofree char *database = NULL;

  if (folder == NULL)
    return;

  database = record_app (folder, "-e CPUTIME -e REALTIME", "", 0, &output);
  assert_cost (database, "<thread root>;**;fail*", output, "other/fail");
  g_assert_cmpfloat (get_cost (database, REAL, "<program root>;main"), >, 0);
}

static void
test_fortran (void)
{
  g_autofree char *folder = link_app ("gfortran -static -fopenmp", SOURCE ("sums.f90"));
  g_autofree char *output = NULL;
  g_autofree char *database = NULL;

  if (folder == NULL)
    return;

  database = record_app (folder, "", "", 0, &output);
  assert_cost (database, "<program root>;**;series::add_terms;<omp parallel>", output,
               "main/process");
}

static void
test_processes (void)
{
  g_autofree char *folder = link_app (CC "-static", WORKER);
  g_autofree char *output = NULL;
  g_autofree char *database = NULL;

  if (folder == NULL)
    return;

  database = record_app (folder, "", "family", 0, &output);
  assert_cost (database, "<program root>;main;**;before_exec", output, "*/before_exec");
  assert_cost (database, "<program root>;main;light", output, "*/light");
}

static void
test_lifetime (void)
{
  g_autofree char *folder = link_app (CC "-static", SOURCE ("lifetime.c"));
  g_autofree char *output = NULL;
  g_autofree char *database = NULL;

  if (folder == NULL)
    return;

  database = record_app (folder, "", "", 3, &output);
  assert_cost (database, "<program root>;**;begin", output, "main/begin");
  assert_cost (database, "<program root>;**;end", output, "main/end");
}

/* A dynamic program starts the static one, which starts another without an environment. */
static void
test_among_dynamic_programs (void)
{
  g_autofree char *folder = link_app (CC "-static", SOURCE ("lifetime.c"));
  g_autofree char *worker = find_subject ("worker");
  g_autofree char *rest = NULL;
  g_autofree char *output = NULL;
  g_autofree char *database = NULL;

  if (folder == NULL)
    return;

  rest = g_strdup_printf ("-- env -i '%s/app' '%s' heavy", folder, worker);
  database = record (rest, 0, &output);
  assert_cost (database, "**;begin", output, "main/begin");
  assert_cost (database, "**;main;heavy", output, "main/heavy");
}

/* The programs fail if a call is cut short, or a handler misses a signal or overflows its stack. */
static void
test_signals_and_waits (void)
{
  static const char *const modes[] = { "long-calls", "signal-stack", "large-handler", "fork" };
  g_autofree char *awkward = link_app (CC "-static", PROGRAM ("awkward.c"));
  g_autofree char *hazards = link_app (CC "-static", PROGRAM ("hazards.c"));
  g_autofree char *handled = NULL;
  g_autofree char *blocked = NULL;

  if (awkward == NULL || hazards == NULL)
    return;

  handled = record_app (awkward, "-e CPUTIME@f1000", "signals", 0, NULL);
  g_assert_cmpfloat (get_cost (handled, CPU, "<program root>;**;handle_signals;spin"), >, 0);
  blocked = record_app (awkward, "-e REALTIME@f5000", "block", 0, NULL);
  g_assert_cmpfloat (get_cost (blocked, REAL, "**;block;*recv"), >, 0);
  for (gsize i = 0; i < G_N_ELEMENTS (modes); i++)
    g_free (record_app (hazards, "-e REALTIME -e CPUTIME@f1000", modes[i], 0, NULL));
}

/* The kernel's status of a process has its threads, and the signals that it catches. */
static void
test_not_recorded (void)
{
  g_autofree char *folder = link_app (CC "-static", WORKER);
  g_autofree char *output = NULL;

  if (folder == NULL)
    return;

  output = run_job_script (
    folder, "./app family >/dev/null; ./app threads >/dev/null; ls; mkfifo pipe; "
            "describe () { $1 wait >pipe & exec <pipe; read line; "
            "grep -E '^(SigCgt|Threads)' /proc/$!/status >$2; kill $!; cat >/dev/null; }; "
            "describe ./app linked; describe static-worker plain; diff linked plain");
  g_assert_cmpstr (output, ==, "app\n");
}

/* Each name is a variable that one file defines and another sets. */
static void
test_own_names (gconstpointer compiler)
{
  g_autofree char *folder = cs_test_new_folder ();
  g_autofree char *script = g_strdup_printf (
    "for name in daemon forkpty fork execl execvpe setns unshare dlclose sigaltstack uname; do "
    "if callscope link -- %s -w -DNAME=$name a.c b.c >log 2>&1; then ./a.out; echo $name; "
    "else grep -q \"the program defines $name,\" log || cat log; fi; done",
    (const char *) compiler);

  if (!can_link (compiler))
    return;

  cs_test_write (folder, "a.c", "int NAME; void set (void); int main () { set (); return !NAME; }");
  cs_test_write (folder, "b.c", "extern int NAME; void set (void) { NAME = 1; }");
  cs_assert_text (run_job_script (folder, script), "daemon\nforkpty\n");
}

/* The linker script must not disturb which parts of the program may be written or run. */
static void
test_segments (gconstpointer compiler)
{
  g_autofree char *folder = cs_test_new_folder ();
  g_autofree char *script = g_strdup_printf (
    "describe () { $1 %s a.c; readelf -lW a.out | grep LOAD | grep -o ' R[W ][E ]' >$2; }; "
    "describe env plain; describe 'callscope link --' linked; diff plain linked",
    (const char *) compiler);

  if (can_link (compiler))
    {
      cs_test_write (folder, "a.c", "int main (void) { return 0; }");
      g_free (run_job_script (folder, script));
    }
}

/* The wrapper of execvp() would call it back without end. */
static void
test_own_function (void)
{
  g_autofree char *folder = cs_test_new_folder ();
  g_autofree char *output = NULL;

  if (!can_link (CC "-static"))
    return;

  cs_test_write (folder, "a.c",
                 "#include <unistd.h>\n"
                 "int execvpe (char *file, char **words) { return execvp (file, words); }"
                 "int main (int argc, char **argv) { return execvpe (argv[1], argv + 1); }");
  output = run_job_script (folder, "! callscope link -- " CC "-static a.c");
  cs_assert_contains (output, "the program defines execvpe,");
}

/* Only a watcher that was started anew sees the child wait. */
static void
test_detached (gconstpointer mode)
{
  g_autofree char *folder = link_app (CC "-static", SOURCE ("detached.c") " -lutil");
  g_autofree char *database = NULL;

  if (folder == NULL)
    return;

  database = record_app (folder, "-e REALTIME", mode, 0, NULL);
  g_assert_cmpfloat (get_cost (database, REAL, "**;*nanosleep*"), >, 0);
}

static void
test_helper_threads (gconstpointer compiler)
{
  g_autofree char *script = g_strdup_printf (
    CC "-O2 -c " SOURCE ("progress.c") "; ar rc libmpi.a progress.o; callscope link -- %s" BUILD (
      WORKER " -L. -Wl,--whole-archive -lmpi -Wl,--no-whole-archive") "; callscope record -o run "
                                                                      "-- ./app light",
    (const char *) compiler);
  g_autofree char *database = can_link (compiler) ? record_by_script (script, NULL) : NULL;

  if (database == NULL)
    return;

  g_assert_cmpfloat (add_up (database, "threads --bins 1", "count"), ==, 1);
  g_assert_cmpfloat (add_up (database, "threads --bins 1 --all-threads", "count"), ==, 2);
}

static void
test_dynamic_program (void)
{
  g_autofree char *output = NULL;
  g_autofree char *database = record_by_script (
    "callscope link -- " CC BUILD (WORKER) "; callscope record -o run -- ./app", &output);

  cs_assert_contains (output, "Nothing was added, since the command has neither -static nor");
  assert_cost (database, "<program root>;main;light", output, "main/light");
}

static void
assert_arguments (const char *arguments, gboolean gain_sampler)
{
  g_autofree char *folder = cs_test_new_folder ();
  g_autofree char *script = g_strconcat ("callscope link -- echo ", arguments, NULL);
  g_autofree char *output = NULL;
  g_auto (GStrv) parts = NULL;

  cs_test_write (folder, "outer", "a.o\r\n@inner\r\n");
  cs_test_write (folder, "inner", "'-static' \"b c.o\"");
  cs_test_write (folder, "endless", "@endless");
  output = run_job_script (folder, script);
  parts = g_strsplit (output, "/callscope-sampler.ld", -1);
  g_assert_cmpuint (g_strv_length (parts), ==, gain_sampler ? 2 : 1);
}

static void
test_arguments (void)
{
  assert_arguments ("a.o --static", TRUE);
  assert_arguments ("-static -Xlinker -S a.o", TRUE);
  assert_arguments ("@outer", TRUE);
  assert_arguments ("@endless @missing", FALSE);
  assert_arguments ("-static-libgcc a.o", FALSE);
  assert_arguments ("-static -shared a.o", FALSE);
  assert_arguments ("-static -r a.o", FALSE);
  assert_arguments ("-static -v", FALSE);
  assert_arguments ("-static a.h -o a.gch", FALSE);
  assert_arguments ("-static -x c-header a.inc", FALSE);
  assert_arguments ("-static -xc -", TRUE);
  assert_arguments ("-static a.o -Xlinker /lib/callscope-sampler.o", FALSE);
  cs_assert_text (cs_test_read_cli (NULL, "link -- echo -static -c a.c"), "-static -c a.c\n");
}

static void
test_status (void)
{
  g_autofree char *messages = NULL;

  cs_assert_text (cs_test_run_cli (NULL, "link -- sh -c 'echo wrong >&2; exit 42'", 42, &messages),
                  "");
  g_assert_cmpstr (messages, ==, "wrong\n");
  cs_test_assert_cli_fails (NULL, "link -- no-such-cc -static", 127, "no-such-cc: No such file");
  cs_test_assert_cli_fails (NULL, "link", 2, "link needs a command to run");
}

static void
add_for_each_linker (const char *name, GTestDataFunc test)
{
  static const char *const linkers[][2] = {
    { "static", CC "-static" },
    { "static-pie", CC "-static-pie -fPIE -Wl,--gc-sections" },
    { "lld", "gcc -static -fuse-ld=lld" },
    { "lld-pie", "gcc -static-pie -fPIE -fuse-ld=lld -Wl,--gc-sections" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (linkers); i++)
    {
      g_autofree char *path = g_strdup_printf ("/recording/link/%s/%s", name, linkers[i][0]);

      g_test_add_data_func (path, linkers[i][1], test);
    }
}

int
main (int argc, char **argv)
{
  init_recording_tests (&argc, &argv);
  g_setenv ("OMP_WAIT_POLICY", "passive", TRUE);
  g_test_add_data_func ("/recording/link/threads/static", CC "-static", test_threads);
  g_test_add_data_func ("/recording/link/threads/static-pie", CC "-static-pie -fPIE", test_threads);
  g_test_add_data_func ("/recording/link/threads/pruned",
                        CC "-static -ffunction-sections -Wl,--gc-sections -x c", test_threads);
  g_test_add_data_func ("/recording/link/threads/gold", CC "-static -fuse-ld=gold", test_threads);
  g_test_add_data_func ("/recording/link/threads/clang", "clang-14 -static -fuse-ld=lld",
                        test_threads);
  g_test_add_data_func ("/recording/link/openmp/static", CC "-static -fopenmp", test_openmp);
  g_test_add_data_func ("/recording/link/openmp/lto", CC "-static-pie -fPIE -flto -fopenmp",
                        test_openmp);
  g_test_add_data_func ("/recording/link/openmp/lld", "gcc -static -fuse-ld=lld -fopenmp",
                        test_openmp);
  g_test_add_func ("/recording/link/openmp/runtime-named-first", test_runtime_named_first);
  g_test_add_func ("/recording/link/openmp/runtime-spellings", test_runtime_spellings);
  add_for_each_linker ("openmp/runtime-unused", test_runtime_unused);
  add_for_each_linker ("openmp/runtime-missing", test_runtime_missing);
  g_test_add_func ("/recording/link/stripped", test_stripped);
  g_test_add_func ("/recording/link/stubs", test_stubs);
  g_test_add_func ("/recording/link/cxx", test_cxx);
  g_test_add_func ("/recording/link/fortran", test_fortran);
  g_test_add_func ("/recording/link/processes", test_processes);
  g_test_add_func ("/recording/link/lifetime", test_lifetime);
  g_test_add_func ("/recording/link/among-dynamic-programs", test_among_dynamic_programs);
  g_test_add_func ("/recording/link/signals-and-waits", test_signals_and_waits);
  g_test_add_func ("/recording/link/not-recorded", test_not_recorded);
  add_for_each_linker ("segments", test_segments);
  add_for_each_linker ("own-names", test_own_names);
  g_test_add_func ("/recording/link/own-function", test_own_function);
  g_test_add_data_func ("/recording/link/helpers/ld", CC "-static", test_helper_threads);
  g_test_add_data_func ("/recording/link/helpers/lld", "gcc -static -fuse-ld=lld",
                        test_helper_threads);
  g_test_add_data_func ("/recording/link/detached/daemon", "daemon", test_detached);
  g_test_add_data_func ("/recording/link/detached/forkpty", "forkpty", test_detached);
  g_test_add_func ("/recording/link/dynamic-program", test_dynamic_program);
  g_test_add_func ("/recording/link/arguments", test_arguments);
  g_test_add_func ("/recording/link/status", test_status);
  return g_test_run ();
}
