/* Made-up runs whose cause of imbalance is known, in the shapes that profilers give them. */

#include <math.h>
#include <string.h>

#include "describe.h"
#include "support/cs-test-view.h"
#include "support/cs-test.h"

#define N_SEEDS 60
#define MAX_THREADS 40
#define MAX_KERNELS 4
#define NOISE 0.004
#define NONE (-1)

/* A path is contexts of a sketch, joined by a character that sorts before all others. */
#define TO "\t"
#define MAIN_THREAD "entry main" TO "function main main.c:1 in=%s" TO
#define GOMP(name) "function " name " in=/lib/libgomp.so.1"
#define OPENMP_THREAD "entry thread" TO GOMP ("libgomp.so.1@0x10") TO

typedef enum
{
  STYLE_GOMP,   /* workers have stacks of their own, and spin in a stripped runtime */
  STYLE_ASLEEP, /* the same, but waiting leaves no samples */
  STYLE_PTHREADS,
  STYLE_OMPT, /* hpcrun puts the workers under the main thread's calls */
  N_STYLES,
} Style;

typedef struct
{
  GRand *random;
  GString *threads;
  guint n_threads;
  GTree *costs; /* by path, a double for each thread */
  GString *expected;
  GArray *losses; /* of the expected findings */

  Style style;
  int team_size;
  int n_kernels;
  double kernel_costs[MAX_KERNELS];
} Run;

typedef struct
{
  const char *module;
  int rank;
  int first_number;
  double scale;
  int slow_kernel;   /* all threads have three times the work in it */
  int uneven_kernel; /* one thread has most of the others' work in it */
  int busy_thread;
} Process;

static int
pick (const Run *run, int first, int last)
{
  return g_rand_int_range (run->random, first, last + 1);
}

static guint
add_thread (Run *run, int rank, int number)
{
  g_assert_cmpuint (run->n_threads, <, MAX_THREADS);
  if (rank == NONE)
    g_string_append_printf (run->threads, "thread thread=%d\n", number);
  else
    g_string_append_printf (run->threads, "thread rank=%d thread=%d\n", rank, number);
  return run->n_threads++;
}

static double *
get_costs (const Run *run, const char *path, gsize length)
{
  g_autofree char *key = g_strndup (path, length);
  double *costs = g_tree_lookup (run->costs, key);

  if (costs == NULL)
    g_tree_insert (run->costs, g_steal_pointer (&key), costs = g_new0 (double, MAX_THREADS));
  return costs;
}

G_GNUC_PRINTF (4, 5)
static void
spend (const Run *run, guint thread, double cost, const char *format, ...)
{
  g_autofree char *path = NULL;
  va_list arguments;

  va_start (arguments, format);
  path = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  for (const char *end = path; (end = strchr (end + 1, *TO)) != NULL;)
    get_costs (run, path, end - path);
  get_costs (run, path, strlen (path))[thread] +=
    cost * g_rand_double_range (run->random, 1 - NOISE, 1 + NOISE);
}

static void
run_kernel (const Run *run,
            const char *module,
            guint thread,
            gboolean is_main,
            int kernel,
            double work,
            double wait)
{
  g_autofree char *solve =
    g_strdup_printf (MAIN_THREAD "function solve main.c:9 in=%s" TO, module, module);
  g_autofree char *call =
    g_strdup_printf ("function kernel%d main.c:%d in=%s", kernel, 100 + kernel, module);
  g_autofree char *body = g_strdup_printf ("function solve._omp_fn.%d main.c:%d in=%s" TO "%s",
                                           kernel, 10 + kernel, module, call);

  if (run->style == STYLE_PTHREADS)
    spend (run, thread, work, "entry thread" TO "function worker main.c:50 in=%s" TO "%s", module,
           call);
  else if (run->style == STYLE_OMPT)
    spend (run, thread, work, "%sfunction '<omp impl task>' in=" TO "%s", solve, body);
  else if (is_main)
    spend (run, thread, work, "%s" GOMP ("GOMP_parallel") TO "%s", solve, body);
  else
    spend (run, thread, work, OPENMP_THREAD "%s", body);

  if (run->style == STYLE_OMPT)
    spend (run, thread, wait, "%sfunction '<omp barrier wait>' in=", solve);
  else if (run->style == STYLE_GOMP)
    spend (run, thread, wait, "%s" GOMP ("libgomp.so.1@0x20"), is_main ? solve : OPENMP_THREAD);
}

/* Gives its main thread. A pool of POSIX threads works without that. */
static guint
add_process (Run *run, const Process *process)
{
  const int first_worker = run->style == STYLE_PTHREADS;
  const guint main_thread = run->n_threads;

  for (int i = 0; i < first_worker + run->team_size; i++)
    add_thread (run, process->rank, process->first_number + i);

  for (int kernel = 0; kernel < run->n_kernels; kernel++)
    {
      const double mean =
        run->kernel_costs[kernel] * process->scale * (kernel == process->slow_kernel ? 3 : 1);
      const double given = kernel == process->uneven_kernel ? 0.8 * mean : 0;
      const double most = mean + given * (run->team_size - 1);

      for (int i = 0; i < run->team_size; i++)
        {
          const double work = i == process->busy_thread ? most : mean - given;

          run_kernel (run, process->module, main_thread + first_worker + i, i == 0, kernel, work,
                      most - work);
        }
    }
  return main_thread;
}

static void
expect (const Run *run, const char *name, int rank, int thread, double lost)
{
  g_string_append_printf (run->expected, "%s on", name);
  if (rank != NONE)
    g_string_append_printf (run->expected, " rank %d", rank);
  if (thread != NONE)
    g_string_append_printf (run->expected, " thread %d", thread);
  g_string_append_c (run->expected, '\n');
  g_array_append_val (run->losses, lost);
}

static void
expect_uneven_threads (const Run *run, const Process *process)
{
  g_autofree char *name = g_strdup_printf ("kernel%d", process->uneven_kernel);

  expect (run, name, process->rank,
          process->first_number + (run->style == STYLE_PTHREADS) + process->busy_thread,
          0.8 * run->kernel_costs[process->uneven_kernel] * process->scale * (run->team_size - 1));
}

static void
plant_in_job (Run *run, gboolean between_ranks, gboolean between_threads)
{
  const int n_ranks = pick (run, between_ranks ? 2 : 1, 5);
  const int slow_rank = between_ranks ? pick (run, 0, n_ranks - 1) : NONE;
  const int uneven_rank = between_threads ? pick (run, 0, n_ranks - 1) : NONE;

  if (between_ranks)
    expect (run, "kernel0", slow_rank, NONE,
            2 * run->kernel_costs[0] * run->team_size * (1 - 1.0 / n_ranks));

  for (int rank = 0; rank < n_ranks; rank++)
    {
      const Process process = { "/bin/app",
                                rank,
                                0,
                                1,
                                rank == slow_rank ? 0 : NONE,
                                rank == uneven_rank ? 1 : NONE,
                                pick (run, 0, run->team_size - 1) };

      spend (run, add_process (run, &process), pick (run, 1, 20),
             MAIN_THREAD "function MPI_Barrier in=/lib/libmpi.so", process.module);
      if (rank == uneven_rank)
        expect_uneven_threads (run, &process);
    }
}

static void
plant_nothing (Run *run)
{
  plant_in_job (run, FALSE, FALSE);
}

static void
plant_between_ranks (Run *run)
{
  plant_in_job (run, TRUE, FALSE);
}

static void
plant_between_threads (Run *run)
{
  plant_in_job (run, FALSE, TRUE);
}

static void
plant_both (Run *run)
{
  plant_in_job (run, TRUE, TRUE);
}

/* A task runs at the barrier that ends the region, or inside whatever waits for its children. */
static void
run_task (const Run *run, guint thread, gboolean is_main, int kind, double work)
{
  g_autoptr (GString) path = g_string_new (NULL);

  if (is_main)
    g_string_printf (path, MAIN_THREAD, "/bin/app");
  else
    g_string_assign (path, OPENMP_THREAD);

  if (pick (run, 0, 1))
    g_string_append (path, GOMP ("libgomp.so.1@0x30") TO);
  else
    g_string_append_printf (path, "%sfunction main._omp_fn.0 main.c:2" TO GOMP ("GOMP_taskwait") TO,
                            is_main ? GOMP ("GOMP_parallel") TO : "");

  for (int depth = pick (run, 0, 3); depth >= 0; depth--)
    {
      const int running = depth > 0 ? pick (run, 0, run->team_size - 1) : kind;

      g_string_append_printf (
        path, "function task._omp_fn.%d main.c:%d" TO "function job%d main.c:%d%s", running,
        10 + running, running, 100 + running, depth > 0 ? TO GOMP ("GOMP_taskwait") TO : "");
    }
  spend (run, thread, work, "%s", path->str);
}

/* Every thread has the same work, but another mix of it. Serial code must still be found. */
static void
plant_tasks (Run *run)
{
  const int n_ranks = pick (run, 1, 3);
  const gboolean has_serial_code = n_ranks == 1 && pick (run, 0, 1);
  const double production = pick (run, 0, 20);

  for (int rank = 0; rank < n_ranks; rank++)
    {
      const int shift = pick (run, 0, run->team_size - 1);

      for (int i = 0; i < run->team_size; i++)
        {
          const guint thread = add_thread (run, rank, i);
          const int favorite = (i + shift) % run->team_size;

          if (i == 0)
            spend (run, thread, production,
                   MAIN_THREAD GOMP ("GOMP_parallel") TO "function main._omp_fn.0 main.c:2",
                   "/bin/app");
          run_task (run, thread, i == 0, favorite, 30);
          run_task (run, thread, i == 0, 0, i == 0 ? 20 - production : 20);
          for (int kind = 0; kind < run->team_size; kind++)
            run_task (run, thread, i == 0, kind, 2);
        }
    }

  if (has_serial_code)
    {
      spend (run, 0, 30, MAIN_THREAD "function read_input main.c:70", "/bin/app");
      expect (run, "read_input", 0, 0, 30 * (1 - 1.0 / run->team_size));
    }
}

/* As a recording has them: the threads are numbered on from one process to the next. */
static void
plant_script (Run *run)
{
  static const char *const modules[] = { "/bin/pre", "/bin/app", "/bin/app" };
  const int uneven = pick (run, NONE, 2);
  const gboolean samples_main = pick (run, 0, 1);

  run->style = pick (run, STYLE_GOMP, STYLE_PTHREADS);
  for (int i = 0; i < 3; i++)
    {
      const Process process = { modules[i],
                                NONE,
                                (int) run->n_threads,
                                i == uneven ? 1 : g_rand_double_range (run->random, 0.1, 1),
                                NONE,
                                i == uneven ? 1 : NONE,
                                pick (run, 0, run->team_size - 1) };
      const guint main_thread = add_process (run, &process);

      if (samples_main || i == 0)
        spend (run, main_thread, 0.01, MAIN_THREAD "function '<unsampled>' in=", process.module);
      if (i == uneven)
        expect_uneven_threads (run, &process);
    }
}

/* One job of two executables, as in coupled models. */
static void
plant_coupled_programs (Run *run)
{
  const int n_ranks = pick (run, 3, 6);
  const gboolean is_uneven = pick (run, 0, 1);

  for (int rank = 0; rank < n_ranks; rank++)
    {
      const Process process = { rank < 2 ? "/bin/ocean" : "/bin/ice", rank, 0, rank < 2 ? 1 : 0.3,
                                is_uneven && rank == 1 ? 0 : NONE,    NONE };

      spend (run, add_process (run, &process), 1,
             MAIN_THREAD "function MPI_Barrier in=/lib/libmpi.so", process.module);
    }
  if (is_uneven)
    expect (run, "kernel0", 1, NONE, run->kernel_costs[0] * run->team_size);
}

static void
plant_roles (Run *run)
{
  const Process process = {
    "/bin/app", NONE, 0, 1, NONE, pick (run, 0, 1) ? 1 : NONE, pick (run, 0, run->team_size - 1),
  };
  const guint main_thread = add_process (run, &process);
  const int n_writers = pick (run, 1, 2);
  const double writing = pick (run, 1, 50);

  spend (run, main_thread, run->style == STYLE_PTHREADS ? pick (run, 1, 50) : 0.01,
         MAIN_THREAD "function coordinate main.c:80", process.module);
  for (int i = 0; i < n_writers; i++)
    spend (run, add_thread (run, NONE, (int) run->n_threads), writing,
           "entry thread" TO "function write_output main.c:90");
  spend (run, add_thread (run, NONE, (int) run->n_threads), 500,
         "entry thread" TO "function progress in=/lib/libx.so");
  if (process.uneven_kernel != NONE)
    expect_uneven_threads (run, &process);
}

static char *
dup_sketch (const Run *run)
{
  GString *text = g_string_new (run->threads->str);
  guint id = 1;

  for (GTreeNode *node = g_tree_node_first (run->costs); node != NULL;
       node = g_tree_node_next (node))
    {
      g_auto (GStrv) contexts = g_strsplit (g_tree_node_key (node), TO, -1);
      const int depth = (int) g_strv_length (contexts) - 1;
      const double *costs = g_tree_node_value (node);

      g_string_append_printf (text, "%*s%u %s =", 2 * depth, "", id++, contexts[depth]);
      for (guint i = 0; i < run->n_threads; i++)
        g_string_append_printf (text, " %.4f", costs[i]);
      g_string_append_c (text, '\n');
    }
  return g_string_free (text, FALSE);
}

static void
check (const Run *run, guint32 seed)
{
  g_autofree char *sketch = dup_sketch (run);
  g_autoptr (CsExperiment) experiment = cs_test_open_sketch (sketch);
  g_autoptr (CsFindings) findings = examine (experiment);
  const CsSection *section = &findings->sections[CS_TOPIC_IMBALANCE];
  g_autoptr (GString) found = g_string_new (section->unavailable);

  for (guint i = 0; i < section->findings->len; i++)
    {
      const CsFinding *finding = &g_array_index (section->findings, CsFinding, i);

      g_string_append_printf (found, "%s on %s\n", finding->scope.procedure, finding->worst_label);
      if (i >= run->losses->len
          || fabs (finding->value / g_array_index (run->losses, double, i) - 1) > 0.05
          || fabs (finding->value / finding->spread.lost - 1) > 0.05)
        g_string_append_printf (found, "which loses %g of %g\n", finding->value,
                                finding->spread.lost);
    }

  if (!g_string_equal (found, run->expected))
    g_printerr ("Seed %u:\n%s", seed, sketch);
  g_assert_cmpstr (found->str, ==, run->expected->str);
}

static int
compare_paths (gconstpointer first, gconstpointer second, gpointer user_data)
{
  return strcmp (first, second);
}

typedef struct
{
  const char *name;
  void (*plant) (Run *run);
} Cause;

static void
test_cause (gconstpointer data)
{
  const Cause *cause = data;

  for (guint32 seed = 0; seed < N_SEEDS; seed++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (seed);
      g_autoptr (GString) threads = g_string_new (NULL);
      g_autoptr (GTree) costs = g_tree_new_full (compare_paths, NULL, g_free, g_free);
      g_autoptr (GString) expected = g_string_new (NULL);
      g_autoptr (GArray) losses = g_array_new (FALSE, FALSE, sizeof (double));
      Run run = { random, threads, 0, costs, expected, losses, seed % N_STYLES };

      run.team_size = pick (&run, 2, 4);
      run.n_kernels = pick (&run, 2, MAX_KERNELS);
      for (int i = 0; i < run.n_kernels; i++)
        run.kernel_costs[i] = g_rand_double_range (random, 8, 12);
      cause->plant (&run);
      check (&run, seed);
    }
}

int
main (int argc, char **argv)
{
  static const Cause causes[] = {
    { "/planted/nothing", plant_nothing },
    { "/planted/between-ranks", plant_between_ranks },
    { "/planted/between-threads", plant_between_threads },
    { "/planted/both", plant_both },
    { "/planted/tasks", plant_tasks },
    { "/planted/script", plant_script },
    { "/planted/coupled-programs", plant_coupled_programs },
    { "/planted/roles", plant_roles },
  };

  cs_test_init (&argc, &argv);
  for (gsize i = 0; i < G_N_ELEMENTS (causes); i++)
    g_test_add_data_func (causes[i].name, &causes[i], test_cause);
  return g_test_run ();
}
