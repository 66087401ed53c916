#include "views/scenario.h"

#include "support/cs-test-view.h"

#define CHAIN_LENGTH 9

/* Random trees are seldom deep enough to go round a cycle twice, so this adds a chain of calls. */
static void
append_chain (GString *text, guint32 seed)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (seed);

  g_string_append (text, "300 entry thread\n");
  for (int depth = 1; depth <= CHAIN_LENGTH; depth++)
    {
      const int n = g_rand_int_range (rand, 0, 4);

      g_string_append_printf (text, "%*s%d function f%d file%d.c:%d = %d / %d\n", 2 * depth, "",
                              300 + depth, n, n % 2, 10 * n + 1, depth, n);
    }
}

static char *
generate_program (guint32 seed)
{
  g_autofree char *plain = cs_sketch_generate (seed);
  GString *text = g_string_new (plain);

  append_chain (text, seed);
  g_string_replace (text, " f0 ", " main ", 0);
  g_string_replace (text, " f3 file1.c:31", " f3 file1.c:31 in=/lib/liby.so", 0);
  if (seed % 2 == 1)
    g_string_replace (text, " f2 file0.c:21", " f2 file0.c:21 in=/lib/liby.so", 0);
  return g_string_free (text, FALSE);
}

static void
run_each (guint n_seeds, char *(*generate) (guint32 seed), ScenarioFunc func)
{
  for (guint i = 0; i < 2 * n_seeds; i++)
    {
      g_autofree char *text = generate (i / 2);
      g_autofree char *folder = cs_sketch_write (text, i % 2 ? CS_SKETCH_NO_LEX_AWARE : 0);
      g_autoptr (CsSketch) sketch = cs_sketch_parse (text);
      g_autoptr (CsExperiment) experiment = cs_test_open (folder);
      g_autoptr (GRand) rand = g_rand_new_with_seed (i);
      Scenario scenario = { sketch, experiment, .rand = rand };

      g_test_message ("seed %u, %s lex_aware", i / 2, i % 2 == 0 ? "with" : "without");
      func (&scenario);
      g_clear_pointer (&scenario.threads, g_array_unref);
    }
}

void
scenario_for_each (guint n_seeds, ScenarioFunc func)
{
  run_each (n_seeds, cs_sketch_generate, func);
}

void
scenario_for_each_program (guint n_seeds, ScenarioFunc func)
{
  run_each (n_seeds, generate_program, func);
}

void
scenario_choose_filters (Scenario *self, guint hidings)
{
  static const char *const globs[] = {
    "f0",         "f1",     "f2",  "f3", "f?", "*@*", "loop at *", "loop at file0*",
    "file1.c: *", "*: 102", "<p*",
  };

  for (CsHiding hiding = CS_HIDE_SELF; hiding < N_HIDINGS; hiding++)
    self->hidden[hiding] =
      hidings & 1U << hiding ? globs[g_rand_int_range (self->rand, 0, G_N_ELEMENTS (globs))] : NULL;
  self->is_frames_only = g_rand_int_range (self->rand, 0, 5) == 0;
}

void
scenario_choose_filter_kinds (Scenario *self, guint kinds)
{
  static const char *const globs[] = { "liby.so", "/lib/*", "lib?.so", "app", "*x*" };
  static const char *const paths[] = { "/lib/liby.so", "/lib/libx.so", "/bin/app" };
  const char *glob = globs[g_rand_int_range (self->rand, 0, G_N_ELEMENTS (globs))];
  const char *path = paths[g_rand_int_range (self->rand, 0, G_N_ELEMENTS (paths))];
  const CsSketchContext *frame = NULL;

  for (guint i = 0, n_seen = 0; i < self->sketch->contexts->len; i++)
    if (cs_sketch_get_context (self->sketch, i)->kind == CS_KIND_FUNCTION
        && g_rand_int_range (self->rand, 0, (int) ++n_seen) == 0)
      frame = cs_sketch_get_context (self->sketch, i);

  scenario_choose_filters (
    self, kinds & 1U << CS_FILTER_NAMES ? 1U << g_rand_int_range (self->rand, 1, N_HIDINGS) : 0);
  self->hidden_modules = kinds & 1U << CS_FILTER_MODULES ? glob : NULL;
  self->hidden_library = kinds & 1U << CS_FILTER_LIBRARY ? path : NULL;
  self->function = kinds & 1U << CS_FILTER_FUNCTION ? frame : NULL;
  self->function_hiding = g_rand_int_range (self->rand, 1, N_HIDINGS);
  self->keeps_own_code = (kinds & 1U << CS_FILTER_OWN_CODE) != 0;
  self->folds_recursion = (kinds & 1U << CS_FILTER_RECURSION) != 0;
}

void
scenario_choose_threads (Scenario *self, gboolean takes_all)
{
  const guint n_threads = self->sketch->threads->len;
  const guint mask = takes_all ? G_MAXINT : g_rand_int_range (self->rand, 1, 1 << n_threads);

  g_clear_pointer (&self->threads, g_array_unref);
  self->threads = g_array_new (FALSE, FALSE, sizeof (guint));
  for (guint thread = 0; thread < n_threads; thread++)
    if (mask & 1U << thread)
      g_array_append_val (self->threads, thread);
}

static CsThreadSelection *
select_threads (const Scenario *self)
{
  g_autoptr (CsThreadValues) all = cs_test_query_threads (
    self->experiment, 0, "cputime", &(CsThreadOptions){ .coverage = CS_COVERAGE_ALL });
  g_autoptr (GError) error = NULL;
  CsThreadSelection *selection =
    cs_thread_selection_new_from_values (self->experiment, 0, all, self->threads, NULL, &error);

  g_assert_no_error (error);
  return selection;
}

static void
add_filters (const Scenario *self, GPtrArray *filters)
{
  const CsSketchContext *frame = self->function;

  /* It comes first, and must still fold only what the others leave. */
  if (self->folds_recursion)
    g_ptr_array_add (filters, cs_filter_new_switch (CS_FILTER_RECURSION));
  for (CsHiding hiding = CS_HIDE_SELF; hiding < N_HIDINGS; hiding++)
    if (self->hidden[hiding] != NULL)
      g_ptr_array_add (filters, cs_filter_new (hiding, self->hidden[hiding], NULL));
  if (self->hidden_modules != NULL)
    g_ptr_array_add (filters, cs_filter_new_for_modules (self->hidden_modules, NULL));
  if (self->hidden_library != NULL)
    g_ptr_array_add (filters, cs_filter_new_for_library (self->hidden_library));
  if (frame != NULL)
    g_ptr_array_add (filters, cs_filter_new_for_function (
                                self->function_hiding, &(CsScope){ frame->kind, frame->name,
                                                                   frame->module, frame->file }));
  if (self->keeps_own_code)
    g_ptr_array_add (filters, cs_filter_new_switch (CS_FILTER_OWN_CODE));
}

CsQuery *
scenario_new_query (const Scenario *self, CsViewKind kind)
{
  static const char *const columns[] = { "cputime (I)", "cputime (E)", "cycles (I)", "cycles (E)" };
  CsQuery *query = cs_query_new ();

  query->kind = kind;
  query->is_frames_only = self->is_frames_only;
  query->selection = self->threads != NULL ? select_threads (self) : NULL;
  for (gsize i = 0; i < G_N_ELEMENTS (columns); i++)
    cs_query_add_metric (query, cs_test_find_metric (self->experiment, columns[i]));
  add_filters (self, query->filters);
  return query;
}

CsView *
scenario_new_view (const Scenario *self, CsViewKind kind)
{
  g_autoptr (CsQuery) query = scenario_new_query (self, kind);

  return answer_query (self->experiment, query);
}

CsView *
answer_query (CsExperiment *experiment, const CsQuery *query)
{
  g_autoptr (GError) error = NULL;
  CsView *view = cs_view_new_for_query (experiment, query, NULL, NULL, &error);

  g_assert_no_error (error);
  return view;
}

GArray *
list_rows (const CsView *view)
{
  GArray *rows = g_array_new (FALSE, FALSE, sizeof (CsRow));

  g_array_append_vals (rows, &(CsRow){ CS_ROOT_ROW }, 1);
  for (guint i = 0; i < rows->len; i++)
    {
      g_autoptr (GArray) children = cs_view_list_children (view, g_array_index (rows, CsRow, i));

      g_assert_cmpint (cs_view_has_children (view, g_array_index (rows, CsRow, i)), ==,
                       children->len > 0);
      g_array_append_vals (rows, children->data, children->len);
    }
  return rows;
}

double
get_value (const CsView *view, CsRow row, guint column)
{
  return cs_view_get_value (view, row, g_ptr_array_index (cs_view_get_metrics (view), column));
}
