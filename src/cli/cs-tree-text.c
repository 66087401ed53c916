#include "cli/cs-tree-text.h"

#include <glib/gi18n.h>

#include "analysis/spread/cs-view-spread.h"
#include "report/cs-cells.h"
#include "report/cs-comparison-words.h"
#include "report/cs-numbers.h"
#include "report/cs-text.h"

#define ID_WIDTH 8
#define LABEL_WIDTH 19
#define VALUE_WIDTH 9
#define SHARE_WIDTH 7
#define GAP 2
#define LEAST_NAME_WIDTH 32
#define LEAST_INDENT 10
#define MAX_INDENT 60
#define HOT_SHARE 0.5

/* Numbers come first, so that rows can be printed as they come and long names cost nothing. */
typedef struct
{
  CsTerminal *terminal;
  const CsView *view;
  GPtrArray *metrics; /* those that are shown */
  guint *widths;
  guint max_indent;
  gboolean wraps_titles;
  guint n_shares; /* how many of the first columns may show their share */
} Layout;

static gboolean
has_share (const Layout *layout, guint column)
{
  return column < layout->n_shares
         && cs_metric_has_share (g_ptr_array_index (layout->metrics, column));
}

static char *
dup_title (const Layout *layout, guint column)
{
  return cs_view_dup_column_title (layout->view, g_ptr_array_index (layout->metrics, column),
                                   column > 0 ? g_ptr_array_index (layout->metrics, column - 1)
                                              : NULL);
}

/* Gives the width of all but the names. */
static guint
measure (const Layout *layout)
{
  guint total = ID_WIDTH + GAP;

  for (guint i = 0; i < layout->metrics->len; i++)
    {
      const gboolean is_label =
        cs_metric_get_info (g_ptr_array_index (layout->metrics, i))->figure == CS_FIGURE_WORST;
      const guint needed =
        (is_label ? LABEL_WIDTH : VALUE_WIDTH) + (has_share (layout, i) ? SHARE_WIDTH : 0);
      g_autofree char *title = dup_title (layout, i);

      layout->widths[i] = 1
                          + MAX (needed, (layout->wraps_titles ? cs_title_get_least_width (title)
                                                               : cs_text_get_width (title))
                                           + 1);
      total += layout->widths[i];
    }
  return total;
}

/* The imbalance and lost time of the first column tell most of its spread, so they go last. */
static guint
find_dispensable (const GPtrArray *metrics)
{
  for (guint i = metrics->len - 1; i > 0; i--)
    {
      const CsMetricInfo *info = cs_metric_get_info (metrics->pdata[i]);

      if (info->spread_of != metrics->pdata[0]
          || (info->figure != CS_FIGURE_IMBALANCE && info->figure != CS_FIGURE_LOST))
        return i;
    }
  return metrics->len - 1;
}

/* Names matter most: long titles give way to them first, then shares, and then whole columns. */
static void
fit (Layout *layout)
{
  const guint64 width = layout->terminal->width;

  while (measure (layout) + (guint64) LEAST_NAME_WIDTH > width && layout->metrics->len > 1)
    if (!layout->wraps_titles)
      layout->wraps_titles = TRUE;
    else if (layout->n_shares > 1)
      layout->n_shares--;
    else
      g_ptr_array_remove_index (layout->metrics, find_dispensable (layout->metrics));

  layout->max_indent = CLAMP ((gint64) width - measure (layout) - LEAST_NAME_WIDTH + LEAST_INDENT,
                              LEAST_INDENT, MAX_INDENT);
}

static gboolean
print_titles (const Layout *layout, GError **error)
{
  const guint n_metrics = layout->metrics->len;
  g_autoptr (GPtrArray) texts = g_ptr_array_new_with_free_func (g_free);
  g_autofree CsTitle *titles = g_new (CsTitle, n_metrics + 2);
  guint start = ID_WIDTH;

  titles[0] = (CsTitle){ _ ("Id"), 0, ID_WIDTH, TRUE };
  for (guint i = 0; i < n_metrics; start += layout->widths[i++])
    {
      g_ptr_array_add (texts, dup_title (layout, i));
      titles[i + 1] = (CsTitle){ texts->pdata[i], start + 1, layout->widths[i] - 1, TRUE };
    }
  titles[n_metrics + 1] = (CsTitle){ _ ("Scope"), start + GAP, G_MAXUINT };
  return cs_terminal_print_titles (layout->terminal, titles, n_metrics + 2, error);
}

static void
add_cell (const Layout *layout, guint column, CsStyle style, const char *text, double share)
{
  const guint share_width = has_share (layout, column) ? SHARE_WIDTH : 0;
  g_autofree char *share_text = cs_format_share (share != 0 && share_width > 0 ? share : NAN);

  cs_terminal_add_right (layout->terminal, style, text, layout->widths[column] - share_width);
  cs_terminal_add_right (layout->terminal, share >= HOT_SHARE ? CS_STYLE_HOT : CS_STYLE_DIM,
                         share_text, share_width);
}

/* Where indentation would crowd out the names it starts again, after a note of the depth. */
static void
add_indent (const Layout *layout, guint depth)
{
  CsTerminal *terminal = layout->terminal;

  cs_terminal_pad_to (terminal, terminal->column + GAP);
  if (depth >= layout->max_indent)
    {
      g_autofree char *note = g_strdup_printf ("[%u] ", depth);

      cs_terminal_add (terminal, CS_STYLE_DIM, note);
    }
  cs_terminal_pad_to (terminal, terminal->column + depth % layout->max_indent);
}

static void
add_scope (CsTerminal *terminal, const CsScope *scope)
{
  g_autofree char *name =
    cs_terminal_dup_name (scope, terminal->width - MIN (terminal->column, terminal->width));
  g_autofree char *site = cs_scope_dup_call_site (scope);

  cs_terminal_add (terminal, cs_kind_is_statement (scope->kind) ? CS_STYLE_DIM : CS_STYLE_PLAIN,
                   name);
  if (scope->kind == CS_KIND_INLINED || scope->kind == CS_KIND_INLINED_REGION)
    cs_terminal_add (terminal, CS_STYLE_DIM, _ (" (inlined)"));
  if (scope->kind == CS_KIND_CALL)
    cs_terminal_add (terminal, CS_STYLE_DIM, _ (" (call)"));
  if (site != NULL)
    {
      cs_terminal_pad_to (terminal, terminal->column + GAP);
      cs_terminal_add (terminal, CS_STYLE_DIM, site);
    }
}

static void
add_row (const Layout *layout, CsRow row, guint depth, const CsComparison *comparison)
{
  const CsView *view = layout->view;
  const CsScope scope = cs_view_get_scope (view, row);
  const CsPresence presence =
    comparison != NULL ? cs_comparison_get_presence (comparison, view, row) : CS_PRESENCE_BOTH;
  g_autofree char *id = g_strdup_printf ("%" G_GUINT64_FORMAT, cs_view_get_id (view, row));

  cs_terminal_add_right (layout->terminal, CS_STYLE_DIM, id, ID_WIDTH);
  for (guint i = 0; i < layout->metrics->len; i++)
    {
      const CsMetric *metric = g_ptr_array_index (layout->metrics, i);
      g_autofree char *text = cs_view_dup_cell_text (view, row, metric);

      if (row == CS_ROOT_ROW && cs_metric_get_info (metric)->cost == CS_COST_EXCLUSIVE)
        add_cell (layout, i, CS_STYLE_PLAIN,
                  cs_column_repeats_total (layout->metrics, metric) ? "" : text, NAN);
      else
        add_cell (layout, i, cs_view_is_noise (view, row, metric) ? CS_STYLE_DIM : CS_STYLE_PLAIN,
                  text, cs_view_get_share (view, row, metric));
    }

  add_indent (layout, depth);
  if (presence != CS_PRESENCE_BOTH)
    {
      cs_terminal_add (layout->terminal, CS_STYLE_BOLD, cs_presence_get_title (presence));
      cs_terminal_add (layout->terminal, CS_STYLE_PLAIN, ": ");
    }
  add_scope (layout->terminal, &scope);
}

static void
add_fold (const Layout *layout, const CsFold *fold, guint depth)
{
  g_autofree char *name = cs_fold_get_chain (fold) != NULL
                            ? cs_fold_dup_route (fold)
                            : cs_fold_dup_name (cs_fold_get_n_rows (fold));

  cs_terminal_pad_to (layout->terminal, ID_WIDTH);
  for (guint i = 0; i < layout->metrics->len; i++)
    {
      const CsMetric *metric = g_ptr_array_index (layout->metrics, i);
      g_autofree char *text =
        cs_view_dup_value_text (layout->view, metric, cs_fold_get_value (fold, metric));

      add_cell (layout, i, CS_STYLE_DIM, text, cs_fold_get_share (fold, metric));
    }
  add_indent (layout, depth);
  cs_terminal_add (layout->terminal, CS_STYLE_DIM, name);
}

gboolean
cs_print_tree (CsTerminal *terminal,
               CsView *view,
               const GPtrArray *metrics,
               const CsWalkOptions *options,
               const CsComparison *comparison,
               GError **error)
{
  g_autoptr (CsViewWalk) walk = cs_view_walk_new (view, options);
  g_autofree guint *widths = g_new0 (guint, metrics->len + 1);
  g_autoptr (GPtrArray) shown = g_ptr_array_new ();
  Layout layout = { terminal, view, shown, widths, .n_shares = metrics->len };
  CsRow row;
  guint depth;
  guint n_omitted;

  g_ptr_array_extend (shown, (GPtrArray *) metrics, NULL, NULL);
  fit (&layout);
  if (!print_titles (&layout, error))
    return FALSE;

  while (cs_view_walk_next (walk, &row, &depth))
    {
      if (row != CS_NO_ROW)
        add_row (&layout, row, depth, comparison);
      else
        add_fold (&layout, cs_view_walk_get_fold (walk), depth);
      if (!cs_terminal_end_line (terminal, error))
        return FALSE;
    }

  if (!cs_view_walk_finish (walk, error))
    return FALSE;

  n_omitted = metrics->len - shown->len;
  return n_omitted == 0
         || cs_terminal_print (terminal, CS_STYLE_DIM, error,
                               ngettext ("%u more column does not fit the terminal.",
                                         "%u more columns do not fit the terminal.", n_omitted),
                               n_omitted);
}
