#include "support/cs-test-view.h"

#include <string.h>

#include "formats/cs-open.h"
#include "model/cs-metric-names.h"
#include "support/cs-test-files.h"
#include "support/cs-test.h"

CsExperiment *
cs_test_open (const char *path)
{
  g_autoptr (GError) error = NULL;
  CsExperiment *experiment = cs_open_experiment (path, NULL, &error);

  g_assert_no_error (error);
  return experiment;
}

CsExperiment *
cs_test_open_sketch (const char *text)
{
  g_autofree char *folder = cs_sketch_write (text, CS_SKETCH_PLAIN);

  return cs_test_open (folder);
}

CsExperiment *
cs_test_open_profile (const char *name)
{
  g_autofree char *folder = cs_test_find_profile (name);

  return cs_test_open (folder);
}

char *
cs_test_open_in_vain (const char *path, GQuark domain, int code)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (cs_open_experiment (path, NULL, &error));
  g_assert_error (error, domain, code);
  g_assert_null (strchr (error->message, '\n'));
  return g_strdup (error->message);
}

CsMetric *
cs_test_find_metric (const CsExperiment *experiment, const char *column)
{
  g_autoptr (GError) error = NULL;
  CsMetric *metric = cs_metrics_find (cs_experiment_get_metrics (experiment), column, &error);

  g_assert_no_error (error);
  return metric;
}

CsView *
cs_test_new_view (CsExperiment *experiment, const char *columns)
{
  g_auto (GStrv) names = g_strsplit (columns, ";", -1);
  g_autoptr (GPtrArray) metrics = g_ptr_array_new ();
  g_autoptr (GError) error = NULL;
  CsView *view;

  for (guint i = 0; names[i] != NULL; i++)
    g_ptr_array_add (metrics, cs_test_find_metric (experiment, g_strstrip (names[i])));
  view = cs_view_new (experiment, metrics, NULL, &error);
  g_assert_no_error (error);
  return view;
}

CsRow
cs_test_find_row (const CsView *view, guint32 id)
{
  const CsRow row = cs_view_find_id (view, id);

  g_assert_cmpuint (row, !=, CS_NO_ROW);
  return row;
}

static void
append_number (GString *text, double value)
{
  g_autofree char *number = cs_test_print_number (value);

  g_string_append_printf (text, "%s%s", text->len > 0 ? " " : "", number);
}

static void
append_values (GString *text, const CsView *view, CsRow row)
{
  const GPtrArray *metrics = cs_view_get_metrics (view);

  for (guint i = 0; i < metrics->len; i++)
    append_number (text, cs_view_get_value (view, row, g_ptr_array_index (metrics, i)));
}

static void
append_scope (GString *text, const CsView *view, CsRow row)
{
  const CsScope scope = cs_view_get_scope (view, row);
  g_autofree char *name = cs_scope_dup_name (&scope);

  for (CsRow above = row; (above = cs_view_get_parent (view, above)) != CS_ROOT_ROW;)
    g_string_append (text, "  ");
  g_string_append_printf (text, "%u ", (guint) cs_view_get_id (view, row));
  if (scope.kind != CS_KIND_LOOP)
    g_string_append_printf (text, "%s ",
                            scope.kind == CS_KIND_INLINED_REGION ? "region"
                                                                 : cs_kind_to_string (scope.kind));
  g_string_append_printf (text, "%s ", name);
  if (scope.call_line != 0)
    g_string_append_printf (text, "from %s:%u ", cs_path_get_base (scope.call_file),
                            scope.call_line);
}

static int
compare_ids_descending (gconstpointer first, gconstpointer second, gpointer view)
{
  const guint32 a = cs_view_get_id (view, *(const CsRow *) first);
  const guint32 b = cs_view_get_id (view, *(const CsRow *) second);

  return (a < b) - (a > b);
}

char *
cs_test_print_view (const CsView *view)
{
  g_autoptr (GArray) pending = g_array_new (FALSE, TRUE, sizeof (CsRow));
  GString *text = g_string_new (NULL);

  g_array_append_vals (pending, &(CsRow){ CS_ROOT_ROW }, 1);
  while (pending->len > 0)
    {
      const CsRow row = g_array_index (pending, CsRow, pending->len - 1);
      g_autoptr (GArray) children = cs_view_list_children (view, row);

      if (row != CS_ROOT_ROW)
        append_scope (text, view, row);
      append_values (g_string_append_c (text, '='), view, row);
      g_string_append_c (text, '\n');

      g_array_sort_with_data (children, compare_ids_descending, (gpointer) view);
      g_array_set_size (pending, pending->len - 1);
      g_array_append_vals (pending, children->data, children->len);
    }
  return g_string_free (text, FALSE);
}

char *
cs_test_print_tree (CsExperiment *experiment, const char *columns)
{
  g_autoptr (CsView) view = cs_test_new_view (experiment, columns);

  return cs_test_print_view (view);
}

char *
cs_test_print_row (CsExperiment *experiment, guint32 id, const char *columns)
{
  g_autoptr (CsView) view = cs_test_new_view (experiment, columns);
  GString *text = g_string_new (NULL);

  append_values (text, view, cs_test_find_row (view, id));
  return g_string_free (text, FALSE);
}

char *
cs_test_print_ids (const CsView *view, const GArray *rows)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < rows->len; i++)
    append_number (text, (double) cs_view_get_id (view, g_array_index (rows, CsRow, i)));
  return g_string_free (text, FALSE);
}

char *
cs_test_print_metrics (const GPtrArray *metrics)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < metrics->len; i++)
    g_string_append_printf (text, "%s\n",
                            cs_metric_get_info (g_ptr_array_index (metrics, i))->name);
  return g_string_free (text, FALSE);
}

char *
cs_test_print_warnings (const CsExperiment *experiment)
{
  CsWarnings *warnings = cs_experiment_get_warnings (experiment);
  GString *text = g_string_new (NULL);

  for (guint i = 0; cs_warnings_get (warnings, i) != NULL; i++)
    g_string_append_printf (text, "%s\n", cs_warnings_get (warnings, i)->message);
  return g_string_free (text, FALSE);
}

CsThreadValues *
cs_test_query_threads (CsExperiment *experiment,
                       guint32 id,
                       const char *column,
                       const CsThreadOptions *options)
{
  g_autoptr (CsView) view = cs_test_new_view (experiment, "");
  g_autoptr (GError) error = NULL;
  CsThreadValues *values = cs_query_threads_of_row (
    view, cs_test_find_row (view, id), cs_test_find_metric (experiment, column),
    options != NULL ? options : &(CsThreadOptions){ 0 }, NULL, &error);

  g_assert_no_error (error);
  return values;
}

char *
cs_test_print_labelled (CsExperiment *experiment,
                        guint32 id,
                        const char *column,
                        const CsThreadOptions *options)
{
  g_autoptr (CsThreadValues) values = cs_test_query_threads (experiment, id, column, options);
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < cs_thread_values_get_length (values); i++)
    {
      g_autofree char *label = cs_thread_values_dup_label (values, i);

      g_string_append_printf (text, "%s%s =", i > 0 ? ", " : "", label);
      append_number (text, cs_thread_values_get_values (values)[i]);
    }
  return g_string_free (text, FALSE);
}

char *
cs_test_print_threads (CsExperiment *experiment, guint32 id, const char *column)
{
  const CsThreadOptions all = { .coverage = CS_COVERAGE_ALL };
  g_autoptr (CsThreadValues) values = cs_test_query_threads (experiment, id, column, &all);
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < cs_thread_values_get_length (values); i++)
    append_number (text, cs_thread_values_get_values (values)[i]);
  return g_string_free (text, FALSE);
}

GError *
cs_test_query_in_vain (CsExperiment *experiment, const char *column)
{
  g_autoptr (CsView) view = cs_test_new_view (experiment, "");
  GError *error = NULL;

  g_assert_null (cs_query_threads_of_row (view, CS_ROOT_ROW,
                                          cs_test_find_metric (experiment, column),
                                          &(CsThreadOptions){ 0 }, NULL, &error));
  g_assert_nonnull (error);
  return error;
}
