#include <glib/gi18n.h>

#include "analysis/cs-thread-query.h"
#include "cli/commands/cs-commands.h"
#include "cli/cs-arguments.h"
#include "cli/cs-histogram-text.h"
#include "model/cs-error.h"
#include "report/charts/cs-map-chart.h"
#include "report/charts/cs-thread-chart.h"
#include "report/cs-text.h"

typedef struct
{
  char *context;
  char *function;
  char *metric;

  guint n_bins;
  guint chart;
} Request;

static void
request_clear (Request *self)
{
  g_free (self->context);
  g_free (self->function);
  g_free (self->metric);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Request, request_clear)

static gboolean
parse (CsInvocation *invocation, Request *request, GError **error)
{
  static const char *const charts[] = { "histogram", "plot", "sorted", "map", NULL };
  static const CsPictureFields fields[] = { CS_FIELDS_OF_HISTOGRAM, CS_FIELDS_OF_PLOT,
                                            CS_FIELDS_OF_PLOT, CS_FIELDS_OF_MAP };
  g_autofree char *view = NULL;
  g_autofree char *bins = NULL;
  g_autofree char *chart = NULL;
  const GOptionEntry entries[] = {
    CS_TEXT_OPTION ("context", &request->context, N_ ("ID"),
                    N_ ("The row to show (default: the root)")),
    CS_TEXT_OPTION ("view", &view, N_ ("VIEW"),
                    N_ ("The view that the id belongs to: top-down (default), bottom-up or flat")),
    CS_TEXT_OPTION ("function", &request->function, N_ ("GLOB"),
                    N_ ("Instead of a row, all calls of the matching functions")),
    CS_TEXT_OPTION ("metric", &request->metric, N_ ("COL"), N_ ("The column to show")),
    CS_TEXT_OPTION ("bins", &bins, "N", N_ ("Count the values in this many bins")),
    CS_TEXT_OPTION ("chart", &chart, N_ ("KIND"),
                    N_ ("What to draw: histogram (default), plot, sorted or map")),
    G_OPTION_ENTRY_NULL,
  };

  cs_invocation_accept_query (invocation, TRUE);
  cs_invocation_accept_picture (invocation, CS_ALL_FIELDS);
  if (!cs_invocation_parse (invocation, entries, error)
      || !cs_parse_view_kind ("--view", view, &invocation->query->kind, error)
      || !cs_parse_count ("--bins", bins, 1, CS_MAX_BINS, &request->n_bins, error)
      || !cs_parse_choice ("--chart", chart, charts, &request->chart, error)
      || !cs_picture_arguments_parse (&invocation->picture, fields[request->chart], error))
    return FALSE;

  if (request->context != NULL && request->function != NULL)
    return cs_fail (error, CS_ERROR_USAGE, _ ("give either %s or %s, not both"), "--context",
                    "--function");
  if (invocation->picture.output == NULL && request->chart != CS_THREAD_CHART_HISTOGRAM)
    return cs_fail (error, CS_ERROR_USAGE, _ ("--%s describes a picture; give -o FILE"), "chart");

  invocation->picture.options.n_bins = request->n_bins;
  return TRUE;
}

static CsThreadValues *
query_function (const CsInvocation *invocation,
                const CsView *view,
                CsMetric *metric,
                const Request *request,
                GError **error)
{
  g_autoptr (CsGlob) glob = cs_glob_new (request->function);
  g_autoptr (CsContextSet) contexts =
    cs_context_set_new_for_functions (cs_experiment_get_tree (cs_view_get_experiment (view)), glob);

  if (cs_context_set_get_rows (contexts, CS_COST_EXCLUSIVE)->len == 0)
    {
      cs_fail (error, CS_ERROR_USAGE,
               _ ("no function matches “%s”; the whole name must match, and * stands for any text"),
               request->function);
      return NULL;
    }
  return cs_query_threads_of_contexts (view, contexts, metric, &invocation->query->spread,
                                       invocation->progress, error);
}

static CsThreadValues *
query (CsInvocation *invocation, const Request *request, char **row_name, GError **error)
{
  CsMetric *metric = cs_invocation_find_metric (invocation, request->metric, error);
  const CsView *view =
    metric != NULL && cs_invocation_load_view (invocation, error) ? invocation->view : NULL;
  CsRow row = CS_ROOT_ROW;
  CsScope scope;

  if (view == NULL || !cs_parse_row ("--context", request->context, view, &row, error))
    return NULL;

  scope = cs_view_get_scope (view, row);
  *row_name = request->function != NULL ? cs_text_dup_printable (request->function)
                                        : cs_scope_dup_short_name (&scope);
  return request->function != NULL
           ? query_function (invocation, view, metric, request, error)
           : cs_query_threads_of_row (view, row, metric, &invocation->query->spread,
                                      invocation->progress, error);
}

static void
add_name (CsTableWriter *writer, GQuark name)
{
  if (name != 0)
    cs_table_writer_add_text (writer, g_quark_to_string (name));
  else
    cs_table_writer_add_index (writer, CS_UNKNOWN_ID);
}

static gboolean
add_row (CsTableWriter *writer, const CsThreadValues *values, guint position, GError **error)
{
  const CsThread *thread = cs_thread_values_get_thread (values, position);
  g_autofree char *label = cs_thread_values_dup_label (values, position);

  cs_table_writer_add_text (writer, label);
  cs_table_writer_add_index (writer, thread->node);
  cs_table_writer_add_index (writer, thread->rank);
  cs_table_writer_add_index (writer, thread->thread);
  cs_table_writer_add_number (writer, cs_thread_values_get_values (values)[position]);
  add_name (writer, thread->host);
  add_name (writer, thread->program);
  add_name (writer, thread->name);
  return cs_table_writer_end_row (writer, error);
}

/* Among all threads; G_MAXUINT past the end. */
static guint
get_place (const CsThreadValues *values, guint position)
{
  return values != NULL && position < cs_thread_values_get_length (values)
           ? cs_thread_values_get_list_position (values, position)
           : G_MAXUINT;
}

static gboolean
print_values (CsInvocation *invocation, const CsThreadValues *values, GError **error)
{
  static const char *const columns[] = { "label", "node",    "rank", "thread", "value",
                                         "host",  "program", "name", NULL };
  g_autoptr (CsTableWriter) writer = cs_invocation_begin_table (invocation, columns);
  const CsThreadValues *auxiliary = cs_thread_values_get_auxiliary (values);

  for (guint i = 0, j = 0; get_place (values, i) != get_place (auxiliary, j);)
    if (!(get_place (values, i) < get_place (auxiliary, j)
            ? add_row (writer, values, i++, error)
            : add_row (writer, auxiliary, j++, error)))
      return FALSE;
  return cs_table_writer_finish (writer, error);
}

static gboolean
print_bins (CsInvocation *invocation, const CsHistogram *histogram, GError **error)
{
  static const char *const columns[] = { "low", "high", "count", NULL };
  g_autoptr (CsTableWriter) writer = cs_invocation_begin_table (invocation, columns);

  for (guint i = 0; i < histogram->n_bins; i++)
    {
      cs_table_writer_add_number (writer, histogram->bins[i].low);
      cs_table_writer_add_number (writer, histogram->bins[i].high);
      cs_table_writer_add_index (writer, histogram->bins[i].count);
      if (!cs_table_writer_end_row (writer, error))
        return FALSE;
    }
  return cs_table_writer_finish (writer, error);
}

gboolean
cs_threads_command (CsInvocation *invocation, GError **error)
{
  g_auto (Request) request = { .chart = CS_THREAD_CHART_HISTOGRAM };
  g_autoptr (CsThreadValues) values = NULL;
  g_autoptr (CsHistogram) histogram = NULL;
  g_autofree char *row_name = NULL;
  CsThreadValues *drawn;

  if (!parse (invocation, &request, error) || !cs_invocation_open (invocation, error)
      || (values = query (invocation, &request, &row_name, error)) == NULL)
    return FALSE;

  drawn = cs_thread_values_get_drawn (values);
  if (invocation->picture.output != NULL)
    {
      g_autoptr (CsChart) chart =
        cs_thread_chart_new (drawn, request.chart, request.n_bins, row_name, NULL);

      return cs_invocation_draw (invocation, chart, error);
    }

  if (!invocation->is_for_people && request.n_bins == 0)
    return print_values (invocation, values, error);

  histogram = cs_histogram_new (drawn, request.n_bins);
  if (!invocation->is_for_people)
    return print_bins (invocation, histogram, error);
  return cs_print_histogram (cs_invocation_begin_text (invocation), drawn, histogram, row_name,
                             error);
}
