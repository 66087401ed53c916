#include <glib/gi18n.h>

#include "analysis/cs-view-order.h"
#include "analysis/spread/cs-view-spread.h"
#include "analysis/trace/cs-trace-time.h"
#include "analysis/views/cs-fold.h"
#include "cli/commands/cs-commands.h"
#include "cli/cs-text-table.h"
#include "model/cs-error.h"
#include "report/cs-cells.h"
#include "report/cs-numbers.h"
#include "report/cs-text.h"
#include "report/cs-titles.h"
#include "report/cs-tree-table.h"

#define DEFAULT_TOP 30
#define HOT_SHARE 0.5
#define MAX_NAME_WIDTH 60

typedef struct
{
  char *metric;
  char *name;
  char *by;
  guint top;
  gboolean has_spread;

  CsMetric *exclusive;
  CsMetric *inclusive; /* or NULL */
  GPtrArray *further;  /* the columns after those: formulas and figures of spread */
  GArray *rows;        /* of CsRow: those to print */
  GArray *positions;   /* of guint: theirs in the whole ranking */
  GArray *folded;      /* of CsRow: those left out by --top */
} Request;

static void
request_clear (Request *self)
{
  g_free (self->metric);
  g_free (self->name);
  g_free (self->by);
  g_ptr_array_unref (self->further);
  g_array_unref (self->rows);
  g_array_unref (self->positions);
  g_array_unref (self->folded);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Request, request_clear)

static gboolean
parse (CsInvocation *invocation, Request *request, GError **error)
{
  g_autofree char *top = NULL;
  const GOptionEntry entries[] = {
    CS_TEXT_OPTION ("metric", &request->metric, N_ ("NAME"), N_ ("The metric to rank by")),
    CS_TEXT_OPTION ("by", &request->by, N_ ("LEVEL"),
                    N_ ("function (default), line, loop, file or module")),
    CS_TEXT_OPTION ("top", &top, "N", N_ ("Print this many rows (default: 30; 0 for all)")),
    CS_TEXT_OPTION ("name", &request->name, N_ ("GLOB"),
                    N_ ("Only the rows of this name, or the lines and loops of this file")),
    CS_FLAG_OPTION ("spread", &request->has_spread,
                    N_ ("Add how the exclusive cost is spread over threads")),
    G_OPTION_ENTRY_NULL,
  };

  invocation->query->kind = CS_VIEW_HOTSPOTS;
  cs_invocation_accept_query (invocation, TRUE);
  return cs_invocation_parse (invocation, entries, error)
         && cs_parse_level ("--by", request->by, &invocation->query->level, error)
         && cs_parse_count ("--top", top, 0, G_MAXUINT, &request->top, error);
}

static gboolean
choose_columns (const CsInvocation *invocation, Request *request, GError **error)
{
  const CsMetric *metric = cs_invocation_find_metric (invocation, request->metric, error);

  if (metric == NULL)
    return FALSE;

  request->exclusive = cs_experiment_find_sum (invocation->experiment, metric, CS_COST_EXCLUSIVE);
  request->inclusive = cs_experiment_find_sum (invocation->experiment, metric, CS_COST_INCLUSIVE);
  if (request->exclusive == NULL)
    return cs_fail (error, CS_ERROR_USAGE,
                    _ ("“%s” has no exclusive cost that can be added up; choose a measured metric"),
                    cs_metric_get_info (metric)->name);

  if (request->inclusive != NULL && cs_metric_get_info (request->inclusive)->is_stand_in)
    request->inclusive = NULL;

  g_ptr_array_extend (request->further, invocation->derived, NULL, NULL);
  for (CsFigure figure = CS_FIGURE_MIN; request->has_spread && figure < CS_N_FIGURES; figure++)
    if (!invocation->is_for_people || figure == CS_FIGURE_IMBALANCE || figure == CS_FIGURE_LOST
        || figure == CS_FIGURE_WORST)
      g_ptr_array_add (request->further,
                       cs_invocation_get_figure (invocation, request->exclusive, figure));
  return TRUE;
}

static gboolean
load (CsInvocation *invocation, const Request *request, GError **error)
{
  CsQuery *query = invocation->query;

  if (request->by == NULL && cs_experiment_get_info (invocation->experiment)->is_by_line)
    query->level = CS_HOTSPOTS_BY_LINE;
  cs_query_add_metric (query, request->exclusive);
  cs_query_add_metric (query, request->inclusive);
  for (guint i = 0; i < request->further->len; i++)
    cs_query_add_metric (query, g_ptr_array_index (request->further, i));

  return cs_invocation_load_view (invocation, error)
         && (query->selection == NULL || isnan (cs_metric_get_total (request->exclusive))
             || !isnan (cs_view_get_value (invocation->view, CS_ROOT_ROW, request->exclusive))
             || cs_fail (error, CS_ERROR_MISSING, _ ("The threads have no values for “%s”."),
                         cs_metric_get_info (request->exclusive)->name));
}

static void
choose_rows (const CsView *view, Request *request)
{
  g_autoptr (CsGlob) glob = request->name != NULL ? cs_glob_new (request->name) : NULL;
  g_autoptr (GArray) ranking = cs_view_list_children (view, CS_ROOT_ROW);
  guint n_costly = 0;

  for (guint i = 0; i < ranking->len; i++)
    if (cs_view_get_value (view, g_array_index (ranking, CsRow, i), request->exclusive) != 0)
      g_array_index (ranking, CsRow, n_costly++) = g_array_index (ranking, CsRow, i);
  cs_view_sort_rows (view, g_array_set_size (ranking, n_costly),
                     request->top > 0 && glob == NULL ? request->top : n_costly,
                     &(CsOrder){ request->exclusive });

  for (guint position = 1; position <= ranking->len; position++)
    {
      const CsRow row = g_array_index (ranking, CsRow, position - 1);
      const gboolean has_room = request->top == 0 || request->rows->len < request->top;
      const CsScope scope = glob != NULL ? cs_view_get_scope (view, row) : (CsScope){ 0 };

      if (glob != NULL && !cs_glob_matches_scope (glob, &scope))
        continue;
      g_array_append_vals (has_room ? request->rows : request->folded, &row, 1);
      g_array_append_vals (request->positions, &position, has_room);
    }
}

static double
get_inclusive (const CsView *view, const Request *request, CsRow row)
{
  return request->inclusive != NULL ? cs_view_get_value (view, row, request->inclusive) : NAN;
}

static CsTableWriter *
begin_table (CsInvocation *invocation, const Request *request)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) columns = NULL;

  g_strv_builder_add_many (builder, "position", "name", "file", "line", "module", "exclusive",
                           "inclusive", "percent", NULL);
  for (guint i = 0; i < request->further->len; i++)
    {
      const CsMetricInfo *info = cs_metric_get_info (g_ptr_array_index (request->further, i));

      g_strv_builder_add (
        builder, info->figure != CS_FIGURE_NONE ? cs_figure_get_name (info->figure) : info->name);
    }
  columns = g_strv_builder_end (builder);
  return cs_invocation_begin_table (invocation, (const char *const *) columns);
}

static gboolean
print_table (CsInvocation *invocation, const Request *request, GError **error)
{
  const CsView *view = invocation->view;
  g_autoptr (CsTableWriter) writer = begin_table (invocation, request);

  for (guint i = 0; i < request->rows->len; i++)
    {
      const CsRow row = g_array_index (request->rows, CsRow, i);
      const CsScope scope = cs_view_get_scope (view, row);
      g_autofree char *name = cs_scope_dup_name (&scope);

      cs_table_writer_add_index (writer, g_array_index (request->positions, guint, i));
      cs_table_writer_add_text (writer, name);
      cs_table_writer_add_text (writer, scope.file);
      cs_table_writer_add_line (writer, scope.line);
      cs_table_writer_add_text (writer, scope.module);
      if (cs_metric_get_info (request->exclusive)->is_stand_in)
        cs_table_writer_add_number (writer, NAN);
      else
        cs_table_writer_add_cell (writer, view, row, request->exclusive);
      cs_table_writer_add_number (writer, get_inclusive (view, request, row));
      cs_table_writer_add_number (writer, 100 * cs_view_get_share (view, row, request->exclusive));
      for (guint j = 0; j < request->further->len; j++)
        cs_table_writer_add_cell (writer, view, row, g_ptr_array_index (request->further, j));
      if (!cs_table_writer_end_row (writer, error))
        return FALSE;
    }
  return cs_table_writer_finish (writer, error);
}

static char *
dup_name (const CsScope *scope)
{
  g_autofree char *fitted = cs_terminal_dup_name (scope, MAX_NAME_WIDTH);

  return g_strconcat (fitted, scope->kind == CS_KIND_INLINED ? _ (" (inlined)") : "", NULL);
}

static const char *
get_module_name (const CsScope *scope)
{
  return scope->kind != CS_KIND_MODULE ? cs_path_get_base (scope->module) : "";
}

static void
add_titles (CsTextTable *table, const CsView *view, const Request *request)
{
  const GPtrArray *further = request->further;

  cs_text_table_add (table, CS_STYLE_BOLD, "#");
  cs_text_table_take (table, CS_STYLE_BOLD, cs_metric_dup_title (request->exclusive));
  cs_text_table_add (table, CS_STYLE_BOLD, _ ("Share"));
  cs_text_table_add (table, CS_STYLE_BOLD, _ ("Inclusive"));
  for (guint i = 0; i < further->len; i++)
    cs_text_table_take (
      table, CS_STYLE_BOLD,
      cs_view_dup_column_title (view, further->pdata[i],
                                i > 0 ? further->pdata[i - 1] : request->exclusive));
  cs_text_table_add (table, CS_STYLE_BOLD, _ ("Scope"));
  cs_text_table_add (table, CS_STYLE_BOLD, "");
}

static void
add_costs (CsTextTable *table,
           const CsView *view,
           const Request *request,
           double exclusive,
           double inclusive)
{
  const CsUnit unit = cs_metric_get_info (request->exclusive)->unit;
  const double total = cs_view_get_value (view, CS_ROOT_ROW, request->exclusive);
  const double share = cs_view_to_share (view, exclusive, request->exclusive);

  cs_text_table_take (table, CS_STYLE_PLAIN, cs_format_part (exclusive, total, unit));
  cs_text_table_take (table, share >= HOT_SHARE ? CS_STYLE_HOT : CS_STYLE_DIM,
                      cs_format_share (share));
  cs_text_table_take (table, CS_STYLE_PLAIN, cs_format_part (inclusive, total, unit));
}

static void
add_row (CsTextTable *table, const CsView *view, const Request *request, guint index)
{
  const CsRow row = g_array_index (request->rows, CsRow, index);
  const CsScope scope = cs_view_get_scope (view, row);

  cs_text_table_take (table, CS_STYLE_DIM,
                      g_strdup_printf ("%u", g_array_index (request->positions, guint, index)));
  add_costs (table, view, request, cs_view_get_value (view, row, request->exclusive),
             get_inclusive (view, request, row));
  for (guint i = 0; i < request->further->len; i++)
    cs_text_table_take (table,
                        cs_view_is_noise (view, row, request->further->pdata[i]) ? CS_STYLE_DIM
                                                                                 : CS_STYLE_PLAIN,
                        cs_view_dup_cell_text (view, row, request->further->pdata[i]));
  cs_text_table_take (table, CS_STYLE_PLAIN, dup_name (&scope));
  cs_text_table_add (table, CS_STYLE_DIM, get_module_name (&scope));
}

static void
add_fold (CsTextTable *table, CsView *view, const Request *request)
{
  g_autoptr (CsFold) fold = cs_fold_new (view, request->folded);

  cs_text_table_add (table, CS_STYLE_DIM, "");
  add_costs (table, view, request, cs_fold_get_value (fold, request->exclusive),
             request->inclusive != NULL ? cs_fold_get_value (fold, request->inclusive) : NAN);
  for (guint i = 0; i < request->further->len; i++)
    cs_text_table_take (
      table, CS_STYLE_PLAIN,
      cs_view_dup_value_text (view, request->further->pdata[i],
                              cs_fold_get_value (fold, request->further->pdata[i])));
  cs_text_table_take (table, CS_STYLE_DIM, cs_fold_dup_name (request->folded->len));
  cs_text_table_add (table, CS_STYLE_DIM, "");
}

static gboolean
is_all_other (const CsView *view, const Request *request)
{
  return request->rows->len == 1 && request->folded->len == 0 && request->name == NULL
         && g_array_index (request->rows, CsRow, 0) == cs_view_get_other_row (view);
}

static gboolean
print_text (CsInvocation *invocation, const Request *request, GError **error)
{
  CsTerminal *terminal = cs_invocation_begin_text (invocation);
  g_autofree char *numbers = g_strnfill (4 + request->further->len, 'r');
  g_autofree char *alignments = g_strconcat (numbers, "ll", NULL);
  g_autoptr (CsTextTable) table = cs_text_table_new (alignments);

  if (request->rows->len == 0 && request->name != NULL)
    return cs_terminal_print (
      terminal, CS_STYLE_PLAIN, error,
      _ ("No row with exclusive cost matches “%s”. The whole name must match, and * stands for "
         "any text."),
      request->name);

  if (invocation->query->level == CS_HOTSPOTS_BY_LOOP && is_all_other (invocation->view, request)
      && cs_experiment_explain_missing_lines (invocation->experiment) == NULL)
    return cs_terminal_print (
      terminal, CS_STYLE_PLAIN, error,
      _ ("No cost lies in a known loop. A recording has loops only in code "
         "compiled with -g, and HPCToolkit’s databases only after hpcstruct."));

  if (request->rows->len == 0 && cs_experiment_get_info (invocation->experiment)->has_no_total)
    return cs_terminal_print (terminal, CS_STYLE_PLAIN, error,
                              _ ("The regions may lie inside one another, so their costs cannot be "
                                 "added up. --by function lists them."));

  add_titles (table, invocation->view, request);
  for (guint i = 0; i < request->rows->len; i++)
    add_row (table, invocation->view, request, i);
  if (request->folded->len == 0)
    return cs_text_table_print (table, terminal, error);

  add_fold (table, invocation->view, request);
  return cs_text_table_print (table, terminal, error)
         && cs_terminal_print (terminal, CS_STYLE_DIM, error, _ ("--top 0 shows all rows."));
}

gboolean
cs_hotspots_command (CsInvocation *invocation, GError **error)
{
  g_auto (Request) request = {
    .top = DEFAULT_TOP,
    .further = g_ptr_array_new (),
    .rows = g_array_new (FALSE, FALSE, sizeof (CsRow)),
    .positions = g_array_new (FALSE, FALSE, sizeof (guint)),
    .folded = g_array_new (FALSE, FALSE, sizeof (CsRow)),
  };

  if (!parse (invocation, &request, error) || !cs_invocation_open (invocation, error)
      || !choose_columns (invocation, &request, error) || !load (invocation, &request, error))
    return FALSE;

  if (!invocation->is_for_people)
    cs_invocation_warn_of_missing_lines (invocation, invocation->experiment,
                                         invocation->query->level);
  choose_rows (invocation->view, &request);
  return invocation->is_for_people ? print_text (invocation, &request, error)
                                   : print_table (invocation, &request, error);
}
