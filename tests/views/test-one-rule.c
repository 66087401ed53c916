/* A function, loop or line has one self cost wherever it is shown, and each view adds up to the
 * total. CALLSCOPE_CORPUS may name a folder of further profiles to check. */

#include "analysis/compare/cs-compared-hotspots.h"
#include "analysis/compare/cs-identity.h"
#include "analysis/cs-default-metrics.h"
#include "analysis/cs-line-costs.h"
#include "analysis/cs-source-file.h"
#include "analysis/trace/cs-trace-time.h"
#include "formats/cs-open.h"
#include "support/cs-test-files.h"
#include "support/cs-test-view.h"
#include "support/cs-test-xml.h"
#include "support/cs-test.h"
#include "views/scenario.h"

#define N_SEEDS 10
#define MAX_SOURCE_FILES 20

typedef struct
{
  CsView *top_down;
  CsMetric *self;
  double total;
  double slack;
} Subject;

/* What a table of self costs goes by; NULL for a scope that it leaves out. */
typedef char *(*KeyFunc) (const CsScope *scope);

static gboolean
has_known_line (const CsScope *scope)
{
  return scope->kind == CS_KIND_LINE && scope->line != 0 && cs_source_is_known (scope->file);
}

static gboolean
is_of_level (const CsScope *scope, CsHotspotLevel level)
{
  if (level == CS_HOTSPOTS_BY_FUNCTION)
    return cs_kind_is_frame (scope->kind);
  return level == CS_HOTSPOTS_BY_LOOP ? scope->kind == CS_KIND_LOOP : has_known_line (scope);
}

static char *
dup_whole_key (const CsScope *scope)
{
  return g_strdup_printf ("%s %s in %s at %s:%u", cs_kind_to_string (scope->kind),
                          cs_kind_is_statement (scope->kind) && scope->line != 0 ? ""
                                                                                 : scope->procedure,
                          scope->module, scope->file, scope->line);
}

static char *
dup_place (const CsScope *scope)
{
  return g_strdup_printf ("%s:%u", scope->file, scope->line);
}

static GHashTable *
new_table (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
}

static double
look_up (GHashTable *table, const char *key)
{
  const double *cost = g_hash_table_lookup (table, key);

  return cost != NULL ? *cost : 0;
}

static void
add (GHashTable *table, char *key, double cost)
{
  cost += look_up (table, key);
  g_hash_table_replace (table, key, g_memdup2 (&cost, sizeof cost));
}

static CsView *
new_view (const Subject *subject, CsViewKind kind, CsHotspotLevel level)
{
  g_autoptr (CsQuery) query = cs_query_copy (cs_view_get_query (subject->top_down));
  g_autoptr (GError) error = NULL;
  CsView *view;

  query->kind = kind;
  query->level = level;
  view = cs_view_new_for_query (cs_view_get_experiment (subject->top_down), query,
                                subject->top_down, NULL, &error);
  g_assert_no_error (error);
  return view;
}

/* Below its first level, bottom-up lists the same cost again. */
static GHashTable *
tabulate (const CsView *view, const CsMetric *self, CsHotspotLevel level, KeyFunc dup_key)
{
  g_autoptr (GArray) rows = cs_view_get_query (view)->kind == CS_VIEW_BOTTOM_UP
                              ? cs_view_list_children (view, CS_ROOT_ROW)
                              : list_rows (view);
  GHashTable *table = new_table ();

  for (guint i = 0; i < rows->len; i++)
    {
      const CsScope scope = cs_view_get_scope (view, g_array_index (rows, CsRow, i));

      if (is_of_level (&scope, level))
        add (table, dup_key (&scope),
             cs_view_get_value (view, g_array_index (rows, CsRow, i), self));
    }
  return table;
}

static void
assert_close (const Subject *subject, const char *what, double found, double expected)
{
  if (!(fabs (found - expected) <= subject->slack))
    g_error ("%s has %.17g, not %.17g, in %s", what, found, expected,
             cs_experiment_get_info (cs_view_get_experiment (subject->top_down))->path);
}

static void
assert_same_costs (const Subject *subject, GHashTable *taken, GHashTable *expected)
{
  g_autoptr (GHashTable) found = taken;
  GHashTable *const tables[] = { found, expected };

  for (gsize i = 0; i < G_N_ELEMENTS (tables); i++)
    {
      g_autofree const char **keys =
        (const char **) g_hash_table_get_keys_as_array (tables[i], NULL);

      for (const char **key = keys; *key != NULL; key++)
        assert_close (subject, *key, look_up (found, *key), look_up (expected, *key));
    }
}

/* A negative remainder would mean that some cost counts twice. */
static void
assert_adds_up (const Subject *subject, const CsView *view, const CsMetric *self)
{
  g_autoptr (GArray) rows = cs_view_list_children (view, CS_ROOT_ROW);
  const CsRow other = cs_view_get_other_row (view);
  double sum = 0;

  for (guint i = 0; i < rows->len; i++)
    sum += cs_view_get_value (view, g_array_index (rows, CsRow, i), self);
  assert_close (subject, "the first level", sum, subject->total);
  if (other != CS_NO_ROW)
    assert_close (subject, "<other>", fmin (cs_view_get_value (view, other, self), 0), 0);
}

/* A filter can leave loops and lines outside every procedure, where flat has no row for them. */
static gboolean
has_statements_outside_frames (const CsTree *tree)
{
  for (CsRow row = 1; row < tree->n_rows; row++)
    if (cs_kind_is_statement (tree->kind[row])
        && (tree->parent[row] == CS_ROOT_ROW || tree->kind[tree->parent[row]] == CS_KIND_ENTRY))
      return TRUE;
  return FALSE;
}

static void
check_views (const Subject *subject, CsHotspotLevel level)
{
  const CsExperiment *experiment = cs_view_get_experiment (subject->top_down);
  g_autoptr (GHashTable) expected =
    tabulate (subject->top_down, subject->self, level, dup_whole_key);

  for (CsViewKind kind = CS_VIEW_BOTTOM_UP; kind < CS_N_VIEW_KINDS; kind++)
    {
      g_autoptr (CsView) view = NULL;

      if (kind == CS_VIEW_BOTTOM_UP
          && (level != CS_HOTSPOTS_BY_FUNCTION || cs_experiment_get_info (experiment)->is_flat))
        continue;

      view = new_view (subject, kind, level);
      assert_adds_up (subject, view, subject->self);
      if (kind != CS_VIEW_FLAT || level == CS_HOTSPOTS_BY_FUNCTION
          || !has_statements_outside_frames (cs_experiment_get_tree (experiment)))
        assert_same_costs (subject, tabulate (view, subject->self, level, dup_whole_key), expected);
    }
}

static void
check_source_pane (const Subject *subject)
{
  const CsTree *tree = cs_experiment_get_tree (cs_view_get_experiment (subject->top_down));
  g_autoptr (CsView) hotspots = new_view (subject, CS_VIEW_HOTSPOTS, CS_HOTSPOTS_BY_LINE);
  g_autoptr (GHashTable) expected =
    tabulate (hotspots, subject->self, CS_HOTSPOTS_BY_LINE, dup_place);
  g_autoptr (GHashTable) by_file =
    g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) cs_line_costs_free);

  for (CsRow row = 0; row < tree->n_rows; row++)
    {
      const CsScope scope = cs_tree_get_scope (tree, row);
      g_autofree char *place = has_known_line (&scope) ? dup_place (&scope) : NULL;

      if (place != NULL && !g_hash_table_contains (by_file, scope.file)
          && g_hash_table_size (by_file) < MAX_SOURCE_FILES)
        g_hash_table_insert (
          by_file, (gpointer) scope.file,
          cs_line_costs_new (hotspots, CS_ROOT_ROW, scope.file, subject->self, NULL, NULL));
      if (place != NULL && g_hash_table_contains (by_file, scope.file))
        assert_close (
          subject, place,
          cs_line_costs_get (g_hash_table_lookup (by_file, scope.file), scope.line).self,
          look_up (expected, place));
    }
}

static void
check_compared_table (const Subject *subject, const CsComparison *comparison, CsHotspotLevel level)
{
  g_autoptr (CsComparedHotspots) compared =
    cs_compared_hotspots_new (comparison, level, NULL, NULL);
  g_autoptr (GArray) hotspots = cs_compared_hotspots_sort (
    compared, cs_comparison_get_metric (comparison, CS_COMPARED_DEV, CS_COST_EXCLUSIVE));
  g_autoptr (GHashTable) expected =
    tabulate (subject->top_down, subject->self, level, cs_scope_dup_identity);
  GHashTable *found = new_table ();
  double sum = 0;

  for (guint i = 0; i < hotspots->len; i++)
    {
      const CsComparedHotspot *hotspot = &g_array_index (hotspots, CsComparedHotspot, i);
      const double cost = hotspot->values[CS_SIDE_DEV][CS_COST_EXCLUSIVE];

      sum += cost;
      if (hotspot->scopes[CS_SIDE_DEV].kind != CS_KIND_OTHER)
        add (found, cs_scope_dup_identity (&hotspot->scopes[CS_SIDE_DEV]), cost);
    }
  assert_same_costs (subject, found, expected);
  assert_close (subject, "the compared table", sum, subject->total);
}

static void
check_comparison (const Subject *subject)
{
  CsExperiment *run = cs_view_get_experiment (subject->top_down);
  const CsPairing pairing = { { run, run }, { subject->self, subject->self } };
  g_autoptr (CsComparison) comparison = cs_comparison_new (&pairing, FALSE, NULL, NULL);
  CsMetric *dev = cs_comparison_get_metric (comparison, CS_COMPARED_DEV, CS_COST_EXCLUSIVE);
  g_autoptr (CsQuery) query = cs_query_new ();
  g_autoptr (CsView) flat = NULL;

  query->kind = CS_VIEW_FLAT;
  cs_query_add_metric (query, dev);
  flat = answer_query (cs_comparison_get_experiment (comparison), query);
  assert_adds_up (subject, flat, dev);

  for (CsHotspotLevel level = 0; level <= CS_HOTSPOTS_BY_LOOP; level++)
    {
      g_autoptr (GHashTable) expected =
        tabulate (subject->top_down, subject->self, level, cs_scope_dup_identity);

      check_compared_table (subject, comparison, level);
      if (level == CS_HOTSPOTS_BY_FUNCTION
          || !has_statements_outside_frames (cs_experiment_get_tree (run)))
        assert_same_costs (subject, tabulate (flat, dev, level, cs_scope_dup_identity), expected);
    }
}

/* Returns FALSE if there is nothing to add up. */
static gboolean
check (CsExperiment *experiment, CsQuery *query, const CsMetric *metric)
{
  g_autoptr (CsView) top_down = NULL;
  Subject subject = { 0 };

  subject.self =
    metric != NULL ? cs_experiment_find_sum (experiment, metric, CS_COST_EXCLUSIVE) : NULL;
  if (query->has_range)
    subject.self = (CsMetric *) metric;
  if (subject.self == NULL)
    return FALSE;

  cs_query_add_metric (query, subject.self);
  subject.top_down = top_down = answer_query (experiment, query);
  subject.total = cs_view_get_value (top_down, CS_ROOT_ROW, subject.self);
  subject.slack = cs_experiment_get_info (experiment)->precision.tolerance * subject.total;
  if (!(subject.total > 0))
    return FALSE;

  for (CsHotspotLevel level = 0; level <= CS_HOTSPOTS_BY_LOOP; level++)
    check_views (&subject, level);
  for (CsHotspotLevel level = CS_HOTSPOTS_BY_FILE; level <= CS_HOTSPOTS_BY_MODULE; level++)
    {
      g_autoptr (CsView) view = new_view (&subject, CS_VIEW_HOTSPOTS, level);

      assert_adds_up (&subject, view, subject.self);
    }
  if (query->has_range || cs_experiment_find_sum (experiment, metric, CS_COST_INCLUSIVE) != NULL)
    check_source_pane (&subject);
  check_comparison (&subject);
  return TRUE;
}

/* The whole run, and the whole of its trace. */
static gboolean
check_profile (const char *path)
{
  g_autoptr (CsExperiment) experiment = cs_open_experiment (path, NULL, NULL);
  g_autoptr (CsTrace) trace =
    experiment != NULL ? cs_experiment_load_trace (experiment, NULL, NULL) : NULL;
  g_autoptr (CsQuery) whole = cs_query_new ();
  g_autoptr (CsQuery) traced = cs_query_new ();

  if (trace != NULL)
    {
      traced->has_range = TRUE;
      traced->range = cs_trace_get_extent (trace);
      check (experiment, traced, cs_trace_time_get_metric (CS_COST_EXCLUSIVE));
    }
  return experiment != NULL && check (experiment, whole, cs_find_default_metric (experiment));
}

/* @folder also holds what is no profile, or has no cost. */
static void
check_folder (const char *folder, guint least_count)
{
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  const char *name;
  guint count = 0;

  g_assert_nonnull (dir);
  while ((name = g_dir_read_name (dir)) != NULL)
    {
      g_autofree char *path = g_build_filename (folder, name, NULL);

      count += check_profile (path);
    }
  g_test_message ("%u profiles in %s", count, folder);
  g_assert_cmpuint (count, >=, least_count);
}

static void
test_fixtures (void)
{
  check_folder (g_test_get_filename (G_TEST_DIST, "..", "data", "examples", NULL), 3);
  check_folder (g_test_get_filename (G_TEST_DIST, "profiles", NULL), 3);
  check_folder (g_test_get_filename (G_TEST_DIST, "fuzz", "inputs", "xml", NULL), 2);
  check_folder (g_test_get_filename (G_TEST_DIST, "fuzz", "inputs", "vtune", NULL), 4);
  check_folder (g_test_get_filename (G_TEST_DIST, "fuzz", "inputs", "papi", NULL), 1);
}

static void
test_corpus (void)
{
  if (g_getenv ("CALLSCOPE_CORPUS") != NULL)
    check_folder (g_getenv ("CALLSCOPE_CORPUS"), 1);
  else
    g_test_skip ("CALLSCOPE_CORPUS is not set");
}

static void
check_narrowings (Scenario *scenario)
{
  for (guint step = 0; step < 8; step++)
    {
      g_autoptr (CsQuery) query = scenario_new_query (scenario, CS_VIEW_TOP_DOWN);

      g_assert_true (check (scenario->experiment, query, g_ptr_array_index (query->metrics, 0))
                     || query->selection != NULL);
      scenario_choose_filters (scenario, g_rand_int (scenario->rand));
      if (step >= 4)
        scenario_choose_threads (scenario, FALSE);
    }
}

static void
test_random (void)
{
  scenario_for_each (N_SEEDS, check_narrowings);
}

/* One line calls both, and each has cost on its second line. */
static void
test_overloads (void)
{
  g_autofree char *path =
    cs_sketch_write ("1 entry main\n  2 function main a.c:1\n    3 line a.c:2\n"
                     "      4 inlined add a.h:10\n        5 line a.h:11 = 1\n"
                     "      6 inlined add a.h:20\n        7 line a.h:21 = 2\n",
                     CS_SKETCH_PLAIN);

  g_assert_true (check_profile (path));
}

/* Of main's 100, 20 are in pruned calls. Writers store 10, 15 or 80 for its outer loop. */
static void
test_xml_writers (void)
{
  static const int outer_costs[] = { 10, 15, 80 };

  for (gsize i = 0; i < G_N_ELEMENTS (outer_costs); i++)
    {
      g_autofree char *tree =
        g_strdup_printf ("[2=100]<PF i='2' n={main} f={a.c} l='1'>[2=100 3=80]"
                         " <L i='3' f={a.c} l='2'>[2=80 3=%d]<S i='4' l='3'>[2=10 3=10]</S>"
                         "  <Pr i='5' n={region} f={b.h} l='1' a='1'>[2=70 3=70]"
                         "   <S i='6' l='2'>[2=5 3=5]</S>"
                         "   <L i='7' f={b.h} l='3'>[2=65 3=65]<S i='8' l='4'>[2=65 3=65]</S></L>"
                         "</Pr></L></PF>",
                         outer_costs[i]);
      g_autofree char *values =
        g_strdup_printf ("100 0, 100 80, 80 %d, 10 10, 70 70, 5 5, 65 65, 65 65", outer_costs[i]);
      g_autofree char *profile = cs_test_write_xml (CS_TEST_XML_SUMS CS_TEST_XML_METRIC_DB, tree);
      g_autoptr (CsExperiment) experiment = NULL;

      cs_test_write_metric_db (profile, "1.app-000000-000-a8c00270-76-0.metric-db", values);
      experiment = cs_test_open (profile);
      cs_assert_text (cs_test_print_row (experiment, 3, "time (E)"), "15");
      cs_assert_text (cs_test_print_threads (experiment, 3, "time (E)"), "15");
      g_assert_true (check_profile (profile));
    }
}

static char *
print_outer_loop (const char *more)
{
  g_autofree char *tree =
    g_strdup_printf ("[2=100]<PF i='2' n={main} f={a.c} l='1'>[2=100 3=100]"
                     " <L i='3' f={a.c} l='2'>[2=40 3=20]<S i='4' l='3'>[2=10 3=10]</S>"
                     "  <L i='5' f={a.c} l='4'>[2=10 3=10]<S i='6' l='5'>[2=10 3=10]</S></L></L>"
                     "%s</PF>",
                     more);
  g_autofree char *profile = cs_test_write_xml (CS_TEST_XML_SUMS, tree);
  g_autoptr (CsExperiment) experiment = cs_test_open (profile);

  return cs_test_print_row (experiment, 3, "time (E)");
}

/* The loop's 20 may include its inner loop, or 10 of pruned lines. Another loop tells which. */
static void
test_xml_pruned_lines (void)
{
  cs_assert_text (print_outer_loop (""), "10");
  cs_assert_text (
    print_outer_loop ("<L i='7' f={a.c} l='6'>[2=60]<L i='8' f={a.c} l='7'>[2=60 3=60]"
                      "<S i='9' l='8'>[2=60 3=60]</S></L></L>"),
    "20");
}

int
main (int argc, char **argv)
{
  cs_test_init (&argc, &argv);
  g_test_add_func ("/one-rule/fixtures", test_fixtures);
  g_test_add_func ("/one-rule/corpus", test_corpus);
  g_test_add_func ("/one-rule/random", test_random);
  g_test_add_func ("/one-rule/overloads", test_overloads);
  g_test_add_func ("/one-rule/xml-writers", test_xml_writers);
  g_test_add_func ("/one-rule/xml-pruned-lines", test_xml_pruned_lines);
  return g_test_run ();
}
