#include "config.h"

#include "targets.h"

#include <glib/gstdio.h>

#include "analysis/cs-derived-metric.h"
#include "analysis/formulas/cs-completion.h"
#include "exercise.h"
#include "formats/cs-open.h"
#include "formats/cs-temporary-folder.h"
#include "measure/analysis/cs-analysis.h"

#if HAVE_MEASURE
#include "conversation.h"
#include "measure/hpcrun/cs-call-graph.h"
#include "measure/hpcrun/cs-hpcrun-profile.h"
#include "measure/loops/cs-dead-ends.h"
#include "measure/loops/cs-loop-nest.h"
#include "measure/symbols/cs-symbol-table.h"

#define CODE_START 0x1000
#endif

static gboolean
open_profile (const char *folder, const char *path)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (CsExperiment) experiment = cs_open_experiment (path, NULL, &error);

  if (experiment != NULL)
    exercise_experiment (experiment);
  else
    {
      assert_one_line (error->message);
      g_assert_nonnull (strstr (error->message, folder));
    }
  return experiment != NULL;
}

static gboolean
use_folder (const FuzzTarget *self, const char *folder)
{
  return open_profile (folder, folder);
}

static gboolean
use_file (const FuzzTarget *self, const char *folder)
{
  g_autofree char *path = g_build_filename (folder, self->files[0], NULL);

  return open_profile (folder, path);
}

static GBytes *
read_input (const FuzzTarget *self, const char *folder)
{
  g_autoptr (GFile) file = g_file_new_build_filename (folder, self->files[0], NULL);
  GBytes *bytes = g_file_load_bytes (file, NULL, NULL, NULL);

  return bytes != NULL ? bytes : g_bytes_new ("", 0);
}

static gboolean
use_frames (const FuzzTarget *self, const char *folder)
{
  g_autoptr (GBytes) bytes = read_input (self, folder);

  return decode_frames (bytes);
}

static gboolean
use_edits (const FuzzTarget *self, const char *folder)
{
  g_autoptr (GBytes) edits = read_input (self, folder);

  return converse (folder, edits);
}

static gboolean
use_formula (const FuzzTarget *self, const char *folder)
{
  g_autofree char *path = g_build_filename (folder, self->files[0], NULL);
  g_autoptr (CsExperiment) experiment = cs_open_experiment (folder, NULL, NULL);
  g_autoptr (CsMetric) metric = NULL;
  g_autoptr (GError) error = NULL;
  g_autofree char *text = NULL;
  guint offset;

  g_assert_nonnull (experiment);
  if (!g_file_get_contents (path, &text, NULL, NULL))
    return FALSE;

  /* An entry holds only UTF-8, while a command line may hold anything. */
  if (g_utf8_validate (text, -1, NULL))
    cs_completion_free (cs_complete_formula (cs_experiment_get_metrics (experiment), text,
                                             g_utf8_strlen (text, -1) * 2 / 3));
  metric = cs_derive_metric (experiment, NULL, &(CsDerivation){ "new", text }, &offset, &error);
  if (metric != NULL)
    exercise_metric (experiment, metric, strlen (text) % 3);
  else
    g_assert_cmpuint (offset, <=, strlen (text));
  return metric != NULL;
}

#if HAVE_MEASURE
/* Whatever comes of it is a database that opens. */
static gboolean
analyze (const char *folder, const char *output)
{
  g_auto (CsAnalysis) analysis = { 0 };
  g_autoptr (GError) error = NULL;

  if (cs_analyze (&(CsAnalysisRequest){ folder, output, 2 }, NULL, &analysis, NULL, &error))
    g_assert_true (open_profile (output, output));
  else
    assert_one_line (error->message);
  return error == NULL;
}

static gboolean
use_samples (const FuzzTarget *self, const char *folder)
{
  return analyze (folder, folder);
}

static gboolean
use_measurements (const FuzzTarget *self, const char *folder)
{
  g_autofree char *measurements = g_build_filename (folder, "m", NULL);
  g_autoptr (CsTemporaryFolder) output = cs_temporary_folder_new_inside (folder, NULL);

  return analyze (measurements, cs_temporary_folder_get_path (output));
}

/* These two only parse, and so try far more inputs in the same time. */
static gboolean
use_hpcrun_profile (const FuzzTarget *self, const char *folder)
{
  g_autofree char *path = g_build_filename (folder, self->files[0], NULL);
  g_autoptr (GError) error = NULL;
  g_autoptr (CsHpcrunProfile) profile = cs_hpcrun_profile_read (path, &error);

  if (profile == NULL)
    assert_one_line (error->message);
  for (guint i = 0; profile != NULL && i < profile->values->len; i++)
    {
      g_assert_cmpuint (g_array_index (profile->values, CsHpcrunValue, i).node, <,
                        profile->nodes->len);
      g_assert_cmpuint (g_array_index (profile->values, CsHpcrunValue, i).metric, <,
                        profile->metrics->len);
    }
  return profile != NULL;
}

static gboolean
use_structure (const FuzzTarget *self, const char *folder)
{
  g_autofree char *path = g_build_filename (folder, self->files[0], NULL);
  g_autoptr (GError) error = NULL;
  CsStructure *structure = cs_structure_read (path, "app", &error);
  CsCallGraph *graph = structure != NULL ? cs_call_graph_new (structure) : NULL;

  if (structure == NULL)
    assert_one_line (error->message);
  if (graph != NULL)
    g_assert_cmpuint (graph->order->len, ==, graph->n_functions);
  g_clear_pointer (&graph, cs_call_graph_free);
  g_clear_pointer (&structure, cs_structure_free);
  return error == NULL;
}

/* The second file follows the function in memory, and holds its tables and a function to call. */
static gboolean
use_code (const FuzzTarget *self, const char *folder)
{
  g_autoptr (CsCode) code =
    cs_code_new (g_str_equal (self->name, "x86-64") ? EM_X86_64 : EM_AARCH64);
  g_autoptr (GPtrArray) contents = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GArray) symbols = g_array_new (FALSE, FALSE, sizeof (CsElfSymbol));
  g_autoptr (GArray) ranges = g_array_new (FALSE, FALSE, sizeof (CsAddressRange));
  g_autoptr (CsDeadEnds) dead_ends = cs_dead_ends_new (code, symbols, 0);
  g_autoptr (CsFlowGraph) graph = NULL;
  g_autoptr (CsLoopNest) nest = NULL;
  CsElfSymbol symbol = { { .end = CODE_START }, "" };

  for (const char *const *name = self->files; *name != NULL; name++)
    {
      g_autofree char *path = g_build_filename (folder, *name, NULL);
      char *bytes;
      gsize size;

      if (!g_file_get_contents (path, &bytes, &size, NULL))
        continue;

      symbol.range = (CsAddressRange){ symbol.range.end, symbol.range.end + size };
      cs_code_add_section (code, symbol.range.start, (const guint8 *) bytes, size);
      g_ptr_array_add (contents, bytes);
      g_array_append_val (symbols, symbol);
      g_array_append_vals (ranges, &symbol.range, ranges->len == 0);
    }
  graph = cs_flow_graph_new (code, ranges, cs_is_dead_end, dead_ends);
  nest = graph != NULL ? cs_loop_nest_new (graph) : NULL;
  for (guint32 i = 0; nest != NULL && i < graph->vertices->len; i++)
    g_assert_true (cs_loop_nest_holds (nest, cs_loop_nest_get (nest, nest->innermost[i]), i));
  return nest != NULL && nest->loops->len > 1;
}
#endif

const FuzzTarget fuzz_targets[] = {
  { "v4", { "meta.db", "profile.db", "cct.db", "trace.db" }, NULL, use_folder },
  { "yaml", { "metrics/default.yaml" }, "v4/plain", use_folder },
  { "xml", { "experiment.xml" }, NULL, use_folder },
  { "threads",
    { "1.app-000000-000-a8c00270-76-0.metric-db", "experiment-1.mdb",
      "app-000000-000-a8c00270-76-0.hpcprof-metrics", "app-000000-000-a8c00270-76-0.hpctrace",
      "experiment.mt" },
    "xml/summed",
    use_folder },
  { "vtune", { "report.csv" }, NULL, use_file },
  { "papi", { "rank_000000.json", "rank_000001.json" }, NULL, use_folder },
  { "cube", { "anchor.xml", "0.index", "0.data", "1.index", "1.data" }, NULL, use_folder },
  { "cubex", { "profile.cubex" }, NULL, use_file },
  { "tau", { "profile.0.0.0", "profile.1.0.0" }, NULL, use_folder },
  { "perf", { "perf.txt" }, NULL, use_file },
  { "folded", { "stacks.txt" }, NULL, use_file },
  { "archives", { "profile" }, NULL, use_file },
  { "formulas", { "formula" }, "v4/plain", use_formula },
  { "frames", { "frames" }, NULL, use_frames },
  { "messages", { "edits" }, "v4/plain", use_edits },
#if HAVE_MEASURE
  { "samples", { "samples/run.ini", "samples/node-1.samples" }, NULL, use_samples },
  { "hpcrun",
    { "m/a.hpcrun", "m/a.hpctrace", "m/structs/a.hpcstruct", "m/kernel_symbols/vmlinux.7",
      "m/logical/python.1" },
    NULL,
    use_measurements },
  { "hpcrun-profile", { "a.hpcrun" }, NULL, use_hpcrun_profile },
  { "hpcstruct", { "a.hpcstruct" }, NULL, use_structure },
  { "x86-64", { "function", "rest" }, NULL, use_code },
  { "aarch64", { "function", "rest" }, NULL, use_code },
#endif
  { NULL },
};

const FuzzTarget *
fuzz_find_target (const char *name)
{
  for (const FuzzTarget *target = fuzz_targets; target->name != NULL; target++)
    if (g_strcmp0 (target->name, name) == 0)
      return target;
  g_error ("There is no fuzz target “%s”", name);
}

static void
unpack (const FuzzTarget *self, const char *folder, const char *data, gsize size)
{
  for (const char *const *name = self->files; *name != NULL; name++)
    {
      g_autofree char *path = g_build_filename (folder, *name, NULL);
      g_autofree char *parent = g_path_get_dirname (path);
      const char *end = memmem (data, size, FUZZ_SEPARATOR, strlen (FUZZ_SEPARATOR));
      const gsize length = end != NULL ? (gsize) (end - data) : size;
      const gsize taken = end != NULL ? length + strlen (FUZZ_SEPARATOR) : size;

      g_mkdir_with_parents (parent, 0700);
      g_unlink (path);
      g_assert_true (length == 0
                     || g_file_set_contents_full (path, data, (gssize) length, 0, 0600, NULL));
      data += taken;
      size -= taken;
    }
}

void
fuzz_prepare (const FuzzTarget *self, const char *inputs, const char *folder)
{
  g_autofree char *path = NULL;
  g_autofree char *target = NULL;
  g_autofree char *data = NULL;
  gsize size;

  if (self->base == NULL)
    return;

  path = g_build_filename (inputs, self->base, NULL);
  target = g_path_get_dirname (self->base);
  g_assert_true (g_file_get_contents (path, &data, &size, NULL));
  unpack (fuzz_find_target (target), folder, data, size);
}

gboolean
fuzz_run (const FuzzTarget *self, const char *folder, const guint8 *data, gsize size)
{
  unpack (self, folder, size > 0 ? (const char *) data : "", size);
  return self->use (self, folder);
}
