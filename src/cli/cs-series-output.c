#include "cli/cs-series-output.h"

#include <glib/gi18n.h>

#include "cli/cs-text-table.h"
#include "model/cs-compare.h"
#include "report/charts/cs-curve-chart.h"
#include "report/cs-numbers.h"
#include "report/cs-text.h"
#include "report/cs-titles.h"

#define N_LAYERS 6
#define LONGEST_LAYER_NAME 20
#define LONGEST_NAME 48

static CsTerminal *
begin_with_verdict (CsInvocation *invocation, const CsSeriesReport *report)
{
  CsTerminal *terminal = cs_invocation_begin_text (invocation);
  g_autofree char *verdict = cs_series_report_dup_verdict (report);

  cs_terminal_print (terminal, CS_STYLE_BOLD, NULL, "%s", verdict);
  cs_terminal_end_line (terminal, NULL);
  return terminal;
}

static gboolean
write_points (CsInvocation *invocation, const CsSeries *series, GError **error)
{
  static const char *const columns[] = {
    "x",   "repeats",    "ranks",        "threads",       "total", "mean",
    "max", "efficiency", "load_balance", "communication", NULL
  };
  g_autoptr (CsTableWriter) writer = cs_invocation_begin_table (invocation, columns);

  for (guint i = 0; i < series->points->len; i++)
    {
      const CsPoint *point = cs_series_get_point (series, i);
      const CsRunFigures *figures = &point->figures;
      const double values[] = { point->x,
                                point->runs->len,
                                figures->ranks,
                                figures->threads,
                                figures->total,
                                figures->mean,
                                figures->max,
                                point->efficiency,
                                figures->load_balance,
                                figures->communication };

      for (gsize column = 0; column < G_N_ELEMENTS (values); column++)
        cs_table_writer_add_number (writer, values[column]);
      if (!cs_table_writer_end_row (writer, error))
        return FALSE;
    }
  return cs_table_writer_finish (writer, error);
}

static gboolean
print_points (CsInvocation *invocation, const CsSeriesReport *report, GError **error)
{
  CsTerminal *terminal = begin_with_verdict (invocation, report);
  guint n_columns;
  g_auto (GStrv) cells = cs_series_report_dup_table (report, &n_columns);
  g_autofree char *alignments = g_strnfill (n_columns, 'r');
  g_autoptr (CsTextTable) table = cs_text_table_new (alignments);

  for (guint i = 0; cells[i] != NULL; i++)
    cs_text_table_add (table, i < n_columns ? CS_STYLE_BOLD : CS_STYLE_PLAIN, cells[i]);
  return cs_text_table_print (table, terminal, error)
         && cs_terminal_print (terminal, CS_STYLE_DIM, error, "%s",
                               report->series->scaling == CS_SCALING_NONE
                                 ? _ ("--scaling strong or weak adds the efficiency.")
                                 : _ ("--by function shows where efficiency is lost."));
}

gboolean
cs_show_points (CsInvocation *invocation,
                const CsSeriesReport *report,
                CsCurveKind curve,
                GError **error)
{
  g_autoptr (CsChart) chart =
    invocation->picture.output != NULL ? cs_series_report_new_curve (report, curve) : NULL;

  if (chart != NULL)
    return cs_invocation_draw (invocation, chart, error);
  return invocation->is_for_people ? print_points (invocation, report, error)
                                   : write_points (invocation, report->series, error);
}

static gboolean
write_functions (CsInvocation *invocation,
                 const CsSeries *series,
                 const GArray *functions,
                 guint count,
                 GError **error)
{
  static const char *const columns[] = { "name", "module", "x", "value", "loss", NULL };
  g_autoptr (CsTableWriter) writer = cs_invocation_begin_table (invocation, columns);

  for (guint i = 0; i < count; i++)
    {
      const CsSeriesFunction *function = &g_array_index (functions, CsSeriesFunction, i);
      g_autofree char *name = cs_scope_dup_name (&function->scope);

      for (guint position = 0; position < series->points->len; position++)
        {
          const CsPoint *point = cs_series_get_point (series, position);

          cs_table_writer_add_text (writer, name);
          cs_table_writer_add_text (writer, function->scope.module);
          cs_table_writer_add_number (writer, point->x);
          cs_table_writer_add_number (writer, function->values[position]);
          cs_table_writer_add_number (
            writer, cs_series_get_loss (point, function->values[0], function->values[position]));
          if (!cs_table_writer_end_row (writer, error))
            return FALSE;
        }
    }
  return cs_table_writer_finish (writer, error);
}

/* There is room for the first point and the last, and the small curve tells of those between. */
static gboolean
print_functions (CsInvocation *invocation,
                 const CsSeriesReport *report,
                 const GArray *functions,
                 guint count,
                 GError **error)
{
  CsTerminal *terminal = begin_with_verdict (invocation, report);
  const guint last = report->series->points->len - 1;
  const gboolean has_loss = !isnan (cs_series_get_point (report->series, last)->efficiency);
  const CsUnit unit = cs_metric_get_info (report->metric)->unit;
  const double whole = cs_series_get_point (report->series, 0)->figures.total;
  g_autoptr (CsTextTable) table = cs_text_table_new ("rrrll");

  cs_text_table_add (table, CS_STYLE_BOLD, has_loss ? _ ("Scaling loss") : _ ("Difference"));
  cs_text_table_take (table, CS_STYLE_BOLD, cs_series_report_dup_point_title (report, 0));
  cs_text_table_take (table, CS_STYLE_BOLD, cs_series_report_dup_point_title (report, last));
  cs_text_table_add (table, CS_STYLE_BOLD, _ ("Trend"));
  cs_text_table_add (table, CS_STYLE_BOLD, _ ("Self cost of"));
  for (guint i = 0; i < count; i++)
    {
      const CsSeriesFunction *function = &g_array_index (functions, CsSeriesFunction, i);

      g_autofree char *bars = cs_series_report_dup_bars (report, function->values);
      g_autofree char *fit = cs_series_report_dup_fit (report, function->values);

      cs_text_table_take (table, CS_STYLE_PLAIN,
                          cs_format_change (function->rating, has_loss ? CS_UNIT_PERCENT : unit));
      cs_text_table_take (table, CS_STYLE_PLAIN, cs_format_part (function->values[0], whole, unit));
      cs_text_table_take (table, CS_STYLE_PLAIN,
                          cs_format_part (function->values[last], whole, unit));
      cs_text_table_take (table, CS_STYLE_DIM, g_strjoin (" ", bars, fit, NULL));
      cs_text_table_take (table, CS_STYLE_PLAIN,
                          cs_terminal_dup_name (&function->scope, LONGEST_NAME));
    }
  return cs_text_table_print (table, terminal, error)
         && (count == functions->len
             || cs_terminal_print (terminal, CS_STYLE_DIM, error, _ ("--top 0 shows all rows.")));
}

static int
compare_last_costs (gconstpointer a, gconstpointer b, gpointer last)
{
  return CS_COMPARE (((const CsSeriesFunction *) b)->values[GPOINTER_TO_UINT (last)],
                     ((const CsSeriesFunction *) a)->values[GPOINTER_TO_UINT (last)]);
}

/* The costliest functions of the last point, and the rest as one. */
static CsChart *
new_stacked_chart (const CsSeriesReport *report, const GArray *functions)
{
  const guint n_points = report->series->points->len;
  g_autoptr (GArray) sorted = g_array_append_vals (
    g_array_new (FALSE, FALSE, sizeof (CsSeriesFunction)), functions->data, functions->len);
  g_autoptr (GArray) points = g_array_new (FALSE, FALSE, sizeof (CsCurvePoint));
  g_autofree double *rest = g_new0 (double, n_points);
  g_autofree char *title = cs_metric_dup_title (report->metric);
  g_autofree char *label = g_strdup_printf (_ ("%s of all threads, by function"), title);
  CsChart *chart;

  for (guint i = 0; i < n_points; i++)
    g_array_append_vals (points,
                         &(CsCurvePoint){ cs_series_get_point (report->series, i)->x,
                                          cs_series_get_point (report->series, i)->figures.total,
                                          NAN, NAN, NAN },
                         1);
  chart = cs_curve_chart_new (points,
                              &(CsCurveWords){ label, cs_series_report_get_x_title (report), title,
                                               cs_metric_get_info (report->metric)->unit });

  g_array_sort_with_data (sorted, compare_last_costs, GUINT_TO_POINTER (n_points - 1));
  for (guint i = 0; i < sorted->len; i++)
    {
      const CsSeriesFunction *function = &g_array_index (sorted, CsSeriesFunction, i);
      g_autofree char *name =
        i < N_LAYERS ? cs_terminal_dup_name (&function->scope, LONGEST_LAYER_NAME) : NULL;

      if (name != NULL)
        cs_curve_chart_stack (CS_CURVE_CHART (chart), name, function->values);
      for (guint point = 0; point < n_points && name == NULL; point++)
        rest[point] += function->values[point];
    }
  if (sorted->len > N_LAYERS)
    cs_curve_chart_stack (CS_CURVE_CHART (chart), _ ("Other"), rest);
  return chart;
}

gboolean
cs_show_functions (CsInvocation *invocation,
                   const CsSeriesReport *report,
                   const GArray *functions,
                   guint top,
                   GError **error)
{
  const guint count = top > 0 ? MIN (top, functions->len) : functions->len;
  g_autoptr (CsChart) chart =
    invocation->picture.output != NULL ? new_stacked_chart (report, functions) : NULL;

  if (chart != NULL)
    return cs_invocation_draw (invocation, chart, error);
  return invocation->is_for_people
           ? print_functions (invocation, report, functions, count, error)
           : write_functions (invocation, report->series, functions, count, error);
}
