#include "cli/cs-tree-text.h"

#include <glib/gi18n.h>

#include "analysis/spread/cs-view-spread.h"
#include "report/cs-cells.h"
#include "report/cs-numbers.h"
#include "report/cs-text.h"
#include "report/cs-titles.h"

#define ID_WIDTH 8
#define LABEL_WIDTH 19
#define VALUE_WIDTH 9
#define SHARE_WIDTH 7
#define GAP 2
#define LEAST_NAME_WIDTH 32
#define MAX_INDENT 60
#define HOT_SHARE 0.5

/* Numbers come first, so that rows can be printed as they come and long names cost nothing. */
typedef struct
{
  CsTerminal *terminal;
  const CsView *view;
  const GPtrArray *metrics;
  guint *widths;
  guint max_indent;
} Layout;

static gboolean
has_share (const CsMetric *metric)
{
  return cs_metric_get_info (metric)->is_additive;
}

static gboolean
print_titles (Layout *layout, GError **error)
{
  CsTerminal *terminal = layout->terminal;

  cs_terminal_add_right (terminal, CS_STYLE_BOLD, _ ("Id"), ID_WIDTH);
  for (guint i = 0; i < layout->metrics->len; i++)
    {
      const CsMetric *metric = g_ptr_array_index (layout->metrics, i);
      g_autofree char *title = cs_metric_dup_column_title (
        metric, i > 0 ? g_ptr_array_index (layout->metrics, i - 1) : NULL);
      const guint needed = cs_metric_get_info (metric)->figure == CS_FIGURE_WORST
                             ? LABEL_WIDTH
                             : VALUE_WIDTH + (has_share (metric) ? SHARE_WIDTH : 0);

      layout->widths[i] = 1 + MAX (needed, cs_text_get_width (title) + 1);
      cs_terminal_add_right (terminal, CS_STYLE_BOLD, title, layout->widths[i]);
    }

  cs_terminal_pad_to (terminal, terminal->column + GAP);
  layout->max_indent =
    CLAMP ((gint64) terminal->width - terminal->column - LEAST_NAME_WIDTH, 8, MAX_INDENT);
  cs_terminal_add (terminal, CS_STYLE_BOLD, _ ("Scope"));
  return cs_terminal_end_line (terminal, error);
}

static void
add_value (const Layout *layout, CsRow row, const CsMetric *metric, guint width)
{
  const double value = cs_view_get_value (layout->view, row, metric);
  const double share = cs_view_get_share (layout->view, row, metric);
  const guint share_width = has_share (metric) ? SHARE_WIDTH : 0;
  g_autofree char *value_text = cs_view_dup_cell_text (layout->view, row, metric);
  g_autofree char *share_text = cs_format_share (value != 0 ? share : NAN);

  cs_terminal_add_right (
    layout->terminal, cs_view_is_noise (layout->view, row, metric) ? CS_STYLE_DIM : CS_STYLE_PLAIN,
    value_text, width - share_width);
  cs_terminal_add_right (layout->terminal, share >= HOT_SHARE ? CS_STYLE_HOT : CS_STYLE_DIM,
                         share_text, share_width);
}

/* Where indentation would crowd out the names it starts again, after a note of the depth. */
static void
add_indent (const Layout *layout, guint depth)
{
  CsTerminal *terminal = layout->terminal;

  if (depth >= layout->max_indent)
    {
      g_autofree char *note = g_strdup_printf ("+%u ", depth - depth % layout->max_indent);

      cs_terminal_add (terminal, CS_STYLE_DIM, note);
    }
  cs_terminal_pad_to (terminal, terminal->column + depth % layout->max_indent);
}

static void
add_scope (CsTerminal *terminal, const CsScope *scope)
{
  g_autofree char *name = cs_scope_dup_short_name (scope);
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

gboolean
cs_print_tree (CsTerminal *terminal,
               CsView *view,
               const GPtrArray *metrics,
               const CsWalkOptions *options,
               GError **error)
{
  g_autoptr (CsViewWalk) walk = cs_view_walk_new (view, options);
  g_autofree guint *widths = g_new0 (guint, metrics->len + 1);
  Layout layout = { terminal, view, metrics, widths };
  CsRow row;
  guint depth;

  if (!print_titles (&layout, error))
    return FALSE;

  while (cs_view_walk_next (walk, &row, &depth))
    {
      const CsScope scope = cs_view_get_scope (view, row);
      g_autofree char *id = g_strdup_printf ("%" G_GUINT64_FORMAT, cs_view_get_id (view, row));

      cs_terminal_add_right (terminal, CS_STYLE_DIM, id, ID_WIDTH);
      for (guint i = 0; i < metrics->len; i++)
        add_value (&layout, row, g_ptr_array_index (metrics, i), widths[i]);
      cs_terminal_pad_to (terminal, terminal->column + GAP);
      add_indent (&layout, depth);
      add_scope (terminal, &scope);
      if (!cs_terminal_end_line (terminal, error))
        return FALSE;
    }
  return TRUE;
}
