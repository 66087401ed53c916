#include "analysis/cs-glob.h"
#include "analysis/cs-openmp.h"
#include "analysis/cs-waiting.h"
#include "support/cs-test.h"

static gboolean
matches (const char *pattern, const char *name)
{
  g_autoptr (CsGlob) glob = cs_glob_new (pattern);

  return cs_glob_matches (glob, name);
}

static void
test_globs (void)
{
  g_assert_true (matches ("MPI_*", "MPI_Wait"));
  g_assert_true (matches ("caf?", "café"));
  g_assert_true (matches ("operator[]", "operator[]"));
  g_assert_false (matches ("MPI_*", "PMPI_Wait"));
  g_assert_false (matches ("solve", "solver"));
  g_assert_false (matches ("Solve", "solve"));
  g_assert_false (matches ("[ab]", "a"));
  g_assert_false (matches ("\xff", "a"));
}

static void
test_globs_and_parameters (void)
{
  g_assert_true (matches ("Grid::at", "Grid::at(int, int) const"));
  g_assert_true (matches ("Grid::at(int*", "Grid::at(int, int) const"));
  g_assert_true (matches ("poll", "poll [libc.so.6]"));
  g_assert_true (matches ("f(int)", "f(int) [libx.so]"));
  g_assert_false (matches ("Grid::at(int)", "Grid::at(long)"));
}

static void
test_globs_and_return_types (void)
{
  g_assert_true (matches ("shapes::descend*", "void shapes::descend<5>(long&)"));
  g_assert_true (matches ("shapes::descend<5>", "void shapes::descend<5>(long&) [libx.so]"));
  g_assert_true (matches ("void shapes::*", "void shapes::descend<5>(long&)"));
  g_assert_true (matches ("f<*", "std::pair<int, long> const& f<unsigned int>(int, int)"));
  g_assert_true (matches ("f<int>", "decltype ({parm#1}->x) f<int>(int)"));
  g_assert_true (matches ("(anonymous*", "int (anonymous namespace)::f<int>()"));
  g_assert_true (matches ("operator<<*", "std::ostream& operator<< <int>(std::ostream&, int)"));
  g_assert_true (matches ("f*", "void f<1>() (OpenMP region 1)"));
  g_assert_true (matches ("f*", "void f<1>"));
  g_assert_false (matches ("descend*", "void shapes::descend<5>(long&)"));
  g_assert_false (matches ("int*", "Grid<unsigned int>::at(unsigned int) const"));
  g_assert_false (matches ("new*", "Pool<int>::operator new(unsigned long)"));
  g_assert_false (matches ("idle*", "<omp idle>"));
  g_assert_false (matches ("step", "step (OpenMP region 1)"));
}

static void
test_openmp (void)
{
  static const struct
  {
    const char *name;
    CsOpenmpPart part;
  } names[] = {
    { "step (OpenMP region 1)", CS_OPENMP_OUTLINED },
    { "step (OpenMP task 2)", CS_OPENMP_OUTLINED },
    { "step._omp_fn.0", CS_OPENMP_OUTLINED },
    { ".omp_outlined._debug__", CS_OPENMP_OUTLINED },
    { "step.omp_outlined", CS_OPENMP_OUTLINED },
    { ".omp_task_entry.", CS_OPENMP_OUTLINED },
    { "<omp parallel>", CS_OPENMP_IMPLICIT_TASK },
    { "<omp task>", CS_OPENMP_EXPLICIT_TASK },
    { "step", CS_OPENMP_OTHER },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autoptr (CsSymbols) symbols = cs_symbols_new ();
      const CsProcedureId id = cs_symbols_add_procedure (
        symbols,
        &(CsProcedure){ CS_KIND_FUNCTION, cs_symbols_add_string (symbols, names[i].name) });
      g_autofree guint8 *parts = cs_classify_openmp (symbols);

      g_test_message ("%s", names[i].name);
      g_assert_cmpint (parts[id], ==, names[i].part);
    }
}

static void
test_without_parameters (void)
{
  static const char *const names[][2] = {
    { "f(int) const [libx.so]", "f" },
    { "f(void (*)(int)) [clone .isra.0] [libx.so]", "f" },
    { "Grid::operator()(int) const &", "Grid::operator()" },
    { "Grid::operator[](int)", "Grid::operator[]" },
    { "(anonymous namespace)::run", "(anonymous namespace)::run" },
    { "run(int)::{lambda(int)#1}", "run(int)::{lambda(int)#1}" },
    { "unbalanced)", "unbalanced)" },
    { "[vdso]", "[vdso]" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    cs_assert_text (cs_name_dup_without_parameters (names[i][0]), names[i][1]);
}

static void
test_waiting (void)
{
  static const struct
  {
    const char *name;
    CsWaiting waiting;
  } names[] = {
    { "MPI_Barrier", CS_WAITING_MPI },
    { "PMPI_Allreduce [libmpi.so.40]", CS_WAITING_MPI },
    { "mpi_waitall_", CS_WAITING_MPI },
    { "ompi_mpi_finalize", CS_WAITING_MPI },
    { "<omp idle>", CS_WAITING_OPENMP },
    { "<omp barrier wait>", CS_WAITING_OPENMP },
    { "gomp_team_barrier_wait_end", CS_WAITING_OPENMP },
    { "__kmp_fork_barrier(int, int)", CS_WAITING_OPENMP },
    { "<gpu sync>", CS_WAITING_GPU },
    { "cudaDeviceSynchronize", CS_WAITING_GPU },
    { "<no activity>", CS_WAITING_SYSTEM },
    { "__GI___sched_yield", CS_WAITING_SYSTEM },
    { "pthread_cond_wait@@GLIBC_2.3.2", CS_WAITING_SYSTEM },
    { "mpi_setup", CS_WAITING_NONE },
    { "GOMP_parallel", CS_WAITING_NONE },
    { "<omp work>", CS_WAITING_NONE },
    { "<gpu kernel>", CS_WAITING_NONE },
    { "select_pivot", CS_WAITING_NONE },
    { "spinsleep", CS_WAITING_NONE },
    { "", CS_WAITING_NONE },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_test_message ("%s", names[i].name);
      g_assert_cmpint (cs_waiting_from_name (names[i].name), ==, names[i].waiting);
    }
}

int
main (int argc, char **argv)
{
  cs_test_init (&argc, &argv);
  g_test_add_func ("/names/globs", test_globs);
  g_test_add_func ("/names/globs-and-parameters", test_globs_and_parameters);
  g_test_add_func ("/names/globs-and-return-types", test_globs_and_return_types);
  g_test_add_func ("/names/openmp", test_openmp);
  g_test_add_func ("/names/without-parameters", test_without_parameters);
  g_test_add_func ("/names/waiting", test_waiting);
  return g_test_run ();
}
