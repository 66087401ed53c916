#include "cube-writer.h"
#include "report/cs-stacked-bar.h"
#include "reports/reading.h"

#define TIME CUBE_METRIC (1, "time", "INCLUSIVE", "DOUBLE", "<uom>sec</uom>")
#define VISITS CUBE_METRIC (0, "visits", "EXCLUSIVE", "UINT64", "")
#define MAIN CUBE_REGION (0, "main", "a.c", "compiler", "function")
#define TWO_CONTEXTS                                                                               \
  MAIN CUBE_REGION (1, "f", "a.c", "compiler",                                                     \
                    "function") "<cnode id='0' calleeId='0'><cnode id='1' calleeId='1'/></cnode>"

#define MOST_CONTEXTS 40
#define N_THREADS 3

static char *
finish (CubeWriter *cube, const char *metrics, const char *program, const char *system)
{
  g_autofree char *anchor = cube_dup_anchor (cube, metrics, program, system);

  return cube_finish (cube, anchor);
}

static CsExperiment *
open_cube (CubeWriter *cube, const char *metrics, const char *program, const char *system)
{
  g_autofree char *path = finish (cube, metrics, program, system);

  return cs_test_open (path);
}

/* A forest whose contexts are numbered as they are made, and written in another order. */
typedef struct
{
  guint n_contexts;
  int parents[MOST_CONTEXTS];
  double own[MOST_CONTEXTS][N_THREADS];
  double all[MOST_CONTEXTS][N_THREADS];
  GArray *orders[2]; /* of an exclusive and an inclusive index */
  GString *program;
} Forest;

/* NOLINTBEGIN(misc-no-recursion) */
static void
write_context (Forest *self, int context)
{
  g_array_append_val (self->orders[FALSE], context);
  g_string_append_printf (self->program, "<cnode id='%d' calleeId='0'>", context);
  for (int child = context + 1; child < (int) self->n_contexts; child++)
    g_array_append_vals (self->orders[TRUE], &child, self->parents[child] == context);
  for (int child = context + 1; child < (int) self->n_contexts; child++)
    if (self->parents[child] == context)
      write_context (self, child);
  g_string_append (self->program, "</cnode>");
}
/* NOLINTEND(misc-no-recursion) */

static void
grow_forest (Forest *self, GRand *rand)
{
  self->n_contexts = g_rand_int_range (rand, 1, MOST_CONTEXTS);
  for (int i = 0; i < (int) self->n_contexts; i++)
    {
      const gboolean is_empty = g_rand_int_range (rand, 0, 3) == 0;

      self->parents[i] = g_rand_int_range (rand, -1, i);
      for (guint thread = 0; thread < N_THREADS && !is_empty; thread++)
        {
          self->own[i][thread] = g_rand_int_range (rand, -1, 50);
          for (int above = i; above >= 0; above = self->parents[above])
            self->all[above][thread] += self->own[i][thread];
        }
    }

  for (int i = 0; i < (int) self->n_contexts; i++)
    if (self->parents[i] < 0)
      {
        g_array_append_val (self->orders[TRUE], i);
        write_context (self, i);
      }
}

static void
add_forest_metric (CubeWriter *cube,
                   const Forest *forest,
                   gboolean is_inclusive,
                   gboolean is_dense,
                   guint size)
{
  static const double zeros[N_THREADS];
  double values[MOST_CONTEXTS][N_THREADS];
  guint32 positions[MOST_CONTEXTS];
  guint n_rows = 0;

  for (guint i = 0; i < forest->n_contexts; i++)
    {
      const double *row =
        (is_inclusive ? forest->all
                      : forest->own)[g_array_index (forest->orders[is_inclusive], int, i)];

      positions[n_rows] = i;
      memcpy (values[n_rows], row, sizeof zeros);
      n_rows += is_dense || row[0] != 0 || row[1] != 0 || row[2] != 0;
    }
  cube_add_metric (cube, is_inclusive ? "1" : "0", is_dense ? NULL : positions, n_rows, values[0],
                   size);
}

static void
assert_context (CsExperiment *experiment, guint32 id, const char *column, const double *expected)
{
  cs_assert_text (
    cs_test_print_threads (experiment, id, column),
    cs_test_keep (g_strdup_printf ("%g %g %g", expected[0], expected[1], expected[2])));
  cs_assert_text (cs_test_print_row (experiment, id, column),
                  cs_test_keep (g_strdup_printf ("%g", expected[0] + expected[1] + expected[2])));
}

/* Going through whole threads is a third way to the same values. */
static void
assert_scan (CsExperiment *experiment,
             const Forest *forest,
             const char *column,
             gboolean is_inclusive)
{
  const CsTree *tree = cs_experiment_get_tree (experiment);
  const CsInput input = cs_formula_get_plain_input (
    cs_metric_get_info (cs_test_find_metric (experiment, column))->formula);
  g_autoptr (GArray) inputs = g_array_append_val (g_array_new (FALSE, FALSE, sizeof input), input);
  g_autoptr (GArray) threads =
    g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (guint)), (guint[]){ 2, 0 }, 2);
  double sums[MOST_CONTEXTS + 1] = { 0 };

  g_assert_true (cs_thread_source_scan (
    cs_experiment_get_thread_sources (experiment)->pdata[0],
    &(CsScanRequest){ inputs, threads, NULL, cs_cells_add_to_columns, (double *[]){ sums } }, NULL,
    NULL));
  for (CsRow row = 1; row < tree->n_rows; row++)
    {
      const double *expected = (is_inclusive ? forest->all : forest->own)[tree->id[row]];

      g_assert_cmpfloat (sums[row], ==, expected[0] + expected[2]);
    }
}

static void
test_random_forests (void)
{
  static const char *const types[] = { "DOUBLE", "UINT64", "INT32", "INT16" };
  static const guint sizes[] = { AS_DOUBLES, 8, 4, 2 };

  for (guint seed = 0; seed < 32; seed++)
    {
      g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
      g_autoptr (GArray) in_file = g_array_new (FALSE, FALSE, sizeof (int));
      g_autoptr (GArray) by_level = g_array_new (FALSE, FALSE, sizeof (int));
      g_autoptr (GString) program = g_string_new (MAIN);
      g_autofree char *metrics = g_strdup_printf (CUBE_METRIC (0, "a", "EXCLUSIVE", "%s", "")
                                                    CUBE_METRIC (1, "b", "INCLUSIVE", "%s", ""),
                                                  types[seed % 4], types[seed % 4]);
      Forest forest = { .orders = { in_file, by_level }, .program = program };
      CubeWriter cube = { NULL, N_THREADS, (seed & 4) != 0, (seed & 8) != 0 };
      g_autoptr (CsExperiment) experiment = NULL;

      grow_forest (&forest, rand);
      add_forest_metric (&cube, &forest, FALSE, seed >= 16, sizes[seed % 4]);
      add_forest_metric (&cube, &forest, TRUE, seed >= 16, sizes[seed % 4]);
      experiment = open_cube (&cube, metrics, program->str, NULL);
      for (guint32 id = 0; id < forest.n_contexts; id++)
        {
          assert_context (experiment, id, "a (I)", forest.all[id]);
          assert_context (experiment, id, "a (E)", forest.own[id]);
          assert_context (experiment, id, "b (I)", forest.all[id]);
          assert_context (experiment, id, "b (E)", forest.own[id]);
        }
      assert_scan (experiment, &forest, "a (I)", TRUE);
      assert_scan (experiment, &forest, "b (E)", FALSE);
    }
}

static void
test_extremes_and_ratios (void)
{
  CubeWriter cube = { NULL, 3 };
  g_autoptr (CsExperiment) experiment = NULL;

  cube_add_metric (&cube, "0", NULL, 2, (double[]){ 1, 1, 0, 4, 2, 0 }, 8);
  cube_add_metric (&cube, "1", NULL, 2, (double[]){ 20, 10, 0, 8, 4, 0 }, AS_DOUBLES);
  cube_add_metric (&cube, "2", NULL, 2, (double[]){ 20, 10, 0, 1, 2, 0 }, AS_DOUBLES);
  cube_add_metric (&cube, "3", NULL, 2, (double[]){ 20, 10, 0, 3, 2, 0 }, AS_DOUBLES);
  cube_add_metric (&cube, "4", (guint32[]){ 1 }, 1, (double[]){ 128, 64, 0 }, 8);
  experiment = open_cube (&cube,
                          VISITS TIME CUBE_METRIC (2, "min_time", "EXCLUSIVE", "MINDOUBLE", "")
                            CUBE_METRIC (3, "max_time", "EXCLUSIVE", "MAXDOUBLE", "")
                              CUBE_METRIC (4, "registers_per_thread", "EXCLUSIVE", "UINT64", ""),
                          TWO_CONTEXTS, NULL);

  cs_assert_text (
    cs_test_print_row (experiment, 0, "min_time; max_time; time per visit; time per visit (E)"),
    "10 20 15 9");
  cs_assert_text (
    cs_test_print_row (experiment, 1, "min_time; max_time; time per visit; registers_per_thread"),
    "1 3 2 32");
  g_assert_false (cs_metric_get_info (cs_test_find_metric (experiment, "max_time"))->is_additive);
  g_assert_true (isnan (cs_metric_get_total (cs_test_find_metric (experiment, "max_time"))));
}

/* As Scalasca writes them: ids in any order, and a row more than the index lists. */
static void
test_nested_metrics (void)
{
  CubeWriter cube = { NULL, 1 };
  g_autoptr (CsExperiment) experiment = NULL;
  g_autoptr (GPtrArray) families = NULL;

  cube_add_metric (&cube, "7", NULL, 3, (double[]){ 6, 4, 0 }, AS_DOUBLES);
  cube_add_metric (&cube, "2", NULL, 2, (double[]){ 5, 1 }, AS_DOUBLES);
  cube_add_metric (&cube, "3", (guint32[]){ 1 }, 1, (double[]){ 3 }, AS_DOUBLES);
  cube_add_metric (&cube, "ghost_4", (guint32[]){ 0 }, 1, (double[]){ 9 }, AS_DOUBLES);
  experiment = open_cube (
    &cube,
    CUBE_METRIC (7, "time", "EXCLUSIVE", "FLOAT",
                 CUBE_METRIC (3, "overhead", "EXCLUSIVE", "FLOAT", "") CUBE_METRIC (
                   2, "execution", "EXCLUSIVE", "FLOAT",
                   "")) "<metric id='4' "
                        "viztype='GHOST'><uniq_name>aside</uniq_name><dtype>DOUBLE</dtype></"
                        "metric>" CUBE_METRIC (5, "rate", "POSTDERIVED", "DOUBLE", "")
                          CUBE_METRIC (6, "pair", "INCLUSIVE", "COMPLEX", ""),
    TWO_CONTEXTS, NULL);
  families = cs_list_metric_families (experiment);

  cs_assert_text (cs_test_print_row (experiment, 0, "time; execution; overhead; aside"),
                  "10 6 3 9");
  cs_assert_text (
    cs_test_print_metrics (
      cs_find_metric_family (families, cs_test_find_metric (experiment, "time"))->parts),
    "execution (I)\noverhead (I)\n");
  g_assert_cmpint (cs_metric_get_info (cs_test_find_metric (experiment, "aside"))->visibility, ==,
                   CS_VISIBILITY_HIDDEN);
  cs_assert_contains (cs_test_keep (cs_test_print_warnings (experiment)), "left out: rate, pair.");
}

static void
test_locations (void)
{
  CubeWriter cube = { NULL, 3 };
  g_autofree char *path = NULL;

  cube_add_metric (&cube, "1", (guint32[]){ 0 }, 1, (double[]){ 1, 2, 3 }, AS_DOUBLES);
  path = finish (
    &cube, TIME, TWO_CONTEXTS,
    "<systemtreenode Id='0'><name>machine</name><systemtreenode Id='5'><name>node n5</name>"
    "<locationgroup><rank>4</rank><type>process</type><location "
    "Id='2'><rank>0</rank><type>thread</type></location>"
    "<location Id='0'><rank>1</rank><type>gpu</type></location></locationgroup></systemtreenode>"
    "<systemtreenode Id='6'><name>node n6</name><locationgroup><rank>3</rank><type>process</type>"
    "<location Id='1'><rank>0</rank></location></locationgroup></systemtreenode></systemtreenode>");
  cs_assert_text (cs_test_read_cli_columns (path, "threads", "label;node;host;value"),
                  "rank 3 thread 0|6|n6|2\nrank 4 thread 0|5|n5|3\nrank 4 stream 1|5|n5|1\n");
}

/* The names would say otherwise. */
static void
test_roles (void)
{
  CubeWriter cube = { NULL, 1 };
  g_autofree char *path = NULL;
  g_autofree char *findings = NULL;

  cube_add_metric (&cube, "0", NULL, 6, (double[]){ 1, 2, 4, 8, 16, 32 }, AS_DOUBLES);
  path =
    finish (&cube, CUBE_METRIC (0, "time", "EXCLUSIVE", "DOUBLE", ""),
            MAIN CUBE_REGION (1, "MPI_Setup", "a.c", "compiler",
                              "function") CUBE_REGION (2, "exchange", "MPI", "mpi", "point2point")
              CUBE_REGION (3, "!$omp critical", "a.c", "openmp", "critical")
                CUBE_REGION (4, "!$omp sblock", "a.c", "openmp", "critical sblock") CUBE_REGION (
                  5, "DEVICE", "CUDA_SYNC", "cuda",
                  "implicit barrier") "<cnode id='0' calleeId='0'><cnode id='1' "
                                      "calleeId='1'/><cnode id='2' calleeId='2'/>"
                                      "<cnode id='3' calleeId='3'><cnode id='4' "
                                      "calleeId='4'/></cnode><cnode id='5' calleeId='5'/></cnode>",
            NULL);
  findings = cs_test_read_cli_columns (path, "overview", "finding;name;value");
  cs_assert_contains (findings, "waiting|GPU|32\nwaiting|OpenMP|8\nwaiting|MPI|4\nfunction|!$omp "
                                "sblock|16\nfunction|MPI_Setup|2\n");
}

/* Its total is not read on opening, but is right when it is asked for. Its threads take two
 * batches. */
static void
test_large_exclusive_metric (void)
{
  enum
  {
    N_CONTEXTS = 2200,
    WIDTH = 1000
  };
  CubeWriter cube = { NULL, WIDTH, .is_compressed = TRUE };
  g_autofree double *values = g_new (double, (gsize) N_CONTEXTS *WIDTH);
  g_autoptr (GString) program = g_string_new (MAIN);
  g_autofree char *path = NULL;
  g_autoptr (CsExperiment) experiment = NULL;

  for (guint i = 0; i < N_CONTEXTS * WIDTH; i++)
    values[i] = i % WIDTH < 10 ? 3 : 1;
  for (guint i = 0; i < N_CONTEXTS; i++)
    g_string_append_printf (program, "<cnode id='%u' calleeId='0'/>", i);
  cube_add_metric (&cube, "0", NULL, N_CONTEXTS, values, 1);
  path = finish (&cube, CUBE_METRIC (0, "visits", "EXCLUSIVE", "UINT8", ""), program->str, NULL);
  experiment = cs_test_open (path);

  g_assert_nonnull (cs_metric_get_info (cs_test_find_metric (experiment, "visits"))->deferred);
  g_assert_cmpfloat (cs_metric_get_total (cs_test_find_metric (experiment, "visits (E)")), ==,
                     N_CONTEXTS * (WIDTH + 20));
  cs_assert_text (cs_test_read_cli_columns (path, "hotspots --threads 9-10", "exclusive"),
                  "8800\n");
  cs_assert_text (cs_test_read_cli_columns (path, "hotspots --threads 1-999", "exclusive"),
                  "2237400\n");
}

static void
test_other_containers (void)
{
  CubeWriter cube = { NULL, 1 };
  g_autofree char *anchor = cube_dup_anchor (
    &cube, TIME, CUBE_REGION (0, "caf\xe9", "a.c", "user", "user") "<cnode id='0' calleeId='0'/>",
    NULL);
  g_autoptr (GZlibCompressor) gzip = g_zlib_compressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP, -1);
  g_autofree char *path = NULL;
  g_autofree char *folder = NULL;
  char packed[1024];
  gsize n_read;
  gsize size;

  g_converter_convert (G_CONVERTER (gzip), anchor, strlen (anchor), packed, sizeof packed,
                       G_CONVERTER_INPUT_AT_END, &n_read, &size, NULL);
  cube_add_member (&cube, "anchor.xml", packed, size);
  cube_add_metric (&cube, "1", NULL, 1, (double[]){ 5 }, AS_DOUBLES);
  path = cube_finish (&cube, NULL);
  folder = g_path_get_dirname (path);
  cs_test_write (folder, "summary.cubex", "");
  cs_assert_text (cs_test_read_cli_columns (folder, "hotspots", "name;exclusive"), "caf\uFFFD|5\n");

  cs_test_remove (folder, "profile.cubex");
  cs_test_write (folder, "scout.cubex", "");
  cs_test_assert_cli_fails (folder, "info", 1,
                            "several Cube files, such as scout.cubex and summary.cubex");
}

static void
assert_damaged (const char *path, const char *message)
{
  g_autofree char *said = cs_test_open_in_vain (path, CS_ERROR, CS_ERROR_DAMAGED);

  cs_assert_contains (said, path);
  cs_assert_contains (said, message);
}

static void
test_damage (void)
{
  CubeWriter cube = { NULL, 1 };

  cube_add_metric (&cube, "1", NULL, 1, (double[]){ 5 }, AS_DOUBLES);
  assert_damaged (cs_test_keep (finish (&cube, TIME, TWO_CONTEXTS, NULL)),
                  "the values of “time” do not fit");
  cube_add_metric (&cube, "1", (guint32[]){ 2 }, 1, (double[]){ 5 }, AS_DOUBLES);
  assert_damaged (cs_test_keep (finish (&cube, TIME, TWO_CONTEXTS, NULL)),
                  "the values of “time” do not fit");
  cube_add_member (&cube, "1.data", "CUBEX.DATA", 10);
  assert_damaged (cs_test_keep (finish (&cube, TIME, TWO_CONTEXTS, NULL)),
                  "the values of “time” do not fit");
  cube_add_member (&cube, "1.data", "CUBEX.DATA", 10);
  assert_damaged (cs_test_keep (cube_finish (&cube, NULL)), "anchor.xml is missing");
  assert_damaged (cs_test_keep (finish (&cube, TIME, "<cnode id='0' calleeId='3'/>", NULL)),
                  "region that is not defined");
  assert_damaged (cs_test_keep (finish (&cube, TIME, TWO_CONTEXTS, "<location Id='1'/>")),
                  "not numbered from 0");
  cube_add_metric (&cube, "1", NULL, 4, (double[]){ 5, 4, 3, 2 }, AS_DOUBLES);
  assert_damaged (cs_test_keep (finish (&cube, TIME, TWO_CONTEXTS, NULL)),
                  "the values of “time” do not fit");
  assert_damaged (cs_test_keep (finish (&cube, TIME TIME, TWO_CONTEXTS, NULL)),
                  "a metric has no unique id");
  assert_damaged (
    cs_test_keep (finish (&cube, TIME, TWO_CONTEXTS "<cnode id='1' calleeId='0'/>", NULL)),
    "a context has no unique id");
}

static void
test_deep_nesting (void)
{
  g_autoptr (GString) program = g_string_new (NULL);

  for (guint i = 0; i < 1000000; i++)
    g_string_append (program, "<a>");
  cs_assert_contains (cs_test_keep (cs_test_open_in_vain (
                        cs_test_keep (finish (&(CubeWriter){ NULL, 1 }, TIME, program->str, NULL)),
                        CS_ERROR, CS_ERROR_LIMIT)),
                      "nested more than");
}

static char *
write_program (const char *name, double time)
{
  CubeWriter cube = { NULL, 1 };
  g_autofree char *program = g_strdup_printf (
    MAIN CUBE_REGION (
      1, "%s", "", "measurement",
      "artificial") "<cnode id='0' calleeId='1'><cnode id='1' calleeId='0'/></cnode>",
    name);

  cube_add_metric (&cube, "1", NULL, 2, (double[]){ time, time }, AS_DOUBLES);
  return finish (&cube, TIME, program, NULL);
}

/* The outermost context has the executable's name. */
static void
test_renamed_program (void)
{
  g_autofree char *arguments =
    g_strdup_printf ("compare '%s' --view top-down", cs_test_keep (write_program ("app-tuned", 3)));

  cs_assert_contains (cs_test_keep (cs_test_read_cli_columns (
                        cs_test_keep (write_program ("app", 5)), arguments, "name;ref;dev")),
                      "\nmain|5|3\n");
}

static void
test_cut_short (void)
{
  CubeWriter cube = { NULL, 1 };
  g_autofree char *anchor = cube_dup_anchor (&cube, TIME, TWO_CONTEXTS, NULL);
  g_autofree char *folder = cs_test_new_folder ();
  g_autofree char *path = g_build_filename (folder, "cut", NULL);
  g_autoptr (GByteArray) bytes = NULL;

  cube_add_member (&cube, "anchor.xml", anchor, strlen (anchor));
  bytes = cube.bytes;
  cs_test_write_data (folder, "cut", bytes->data, bytes->len);
  assert_damaged (path, "cut short");
}

int
main (int argc, char **argv)
{
  cs_test_init (&argc, &argv);
  g_test_add_func ("/cube/random-forests", test_random_forests);
  g_test_add_func ("/cube/extremes-and-ratios", test_extremes_and_ratios);
  g_test_add_func ("/cube/nested-metrics", test_nested_metrics);
  g_test_add_func ("/cube/locations", test_locations);
  g_test_add_func ("/cube/deep-nesting", test_deep_nesting);
  g_test_add_func ("/cube/renamed-program", test_renamed_program);
  g_test_add_func ("/cube/roles", test_roles);
  g_test_add_func ("/cube/large-exclusive-metric", test_large_exclusive_metric);
  g_test_add_func ("/cube/other-containers", test_other_containers);
  g_test_add_func ("/cube/damage", test_damage);
  g_test_add_func ("/cube/cut-short", test_cut_short);
  return g_test_run ();
}
