#include "states.h"

#include "app/state/cs-file-source.h"

/* Takes @source. */
static CsViewSource *
load (CsViewSource *source)
{
  g_autoptr (GError) error = NULL;
  CsViewSource *loaded = cs_view_source_load (source, NULL, &error);

  g_assert_no_error (error);
  g_object_unref (source);
  return loaded;
}

static const char *
get_example (const char *name)
{
  return g_test_get_filename (G_TEST_DIST, "..", "data", "examples", name, NULL);
}

CsPageState *
open_state (const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (CsViewSource) source = load (cs_file_source_new (file));

  return cs_page_state_new (source);
}

CsPageState *
open_example_state (const char *name)
{
  return open_state (get_example (name));
}

CsViewSource *
compare_examples (const char *ref, const char *dev)
{
  g_autoptr (GFile) ref_file = g_file_new_for_path (get_example (ref));
  g_autoptr (GFile) dev_file = g_file_new_for_path (get_example (dev));

  return load (cs_comparison_source_new (&(CsComparedRuns){ { { ref_file }, { dev_file } } }));
}

gboolean
is_loading (const CsPageState *state)
{
  return cs_job_is_busy (cs_view_loader_get_job (state->loader))
         || cs_row_list_is_lagging (state->rows);
}

void
wait_until_loaded (const CsPageState *state)
{
  while (is_loading (state))
    g_main_context_iteration (NULL, TRUE);
}

void
show_formula (const CsPageState *state, CsMetric *metric)
{
  cs_column_set_add_formula (state->columns, metric);
  cs_cursor_rank_by (state->cursor, metric);
}
