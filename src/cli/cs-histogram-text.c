#include "cli/cs-histogram-text.h"

#include <glib/gi18n.h>

#include "report/charts/cs-thread-words.h"
#include "report/cs-text.h"
#include "report/cs-titles.h"

#define MAX_BAR_WIDTH 50
#define LEAST_BAR_WIDTH 10

static char *
dup_edge (const CsThreadValues *values, double edge)
{
  return cs_spread_format_value (cs_thread_values_get_spread (values), edge,
                                 cs_metric_get_info (cs_thread_values_get_metric (values))->unit);
}

static gboolean
print_bins (CsTerminal *terminal,
            const CsThreadValues *values,
            const CsHistogram *histogram,
            GError **error)
{
  g_autoptr (GPtrArray) edges = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *whole_count = g_strdup_printf ("%u", cs_thread_values_get_length (values));
  guint edge_width = 0;
  guint highest = 1;

  for (guint i = 0; i < histogram->n_bins; i++)
    {
      g_ptr_array_add (edges, dup_edge (values, histogram->bins[i].low));
      g_ptr_array_add (edges, dup_edge (values, histogram->bins[i].high));
      highest = MAX (highest, histogram->bins[i].count);
    }
  for (guint i = 0; i < edges->len; i++)
    edge_width = MAX (edge_width, cs_text_get_width (g_ptr_array_index (edges, i)));

  for (gsize i = 0; i < histogram->n_bins; i++)
    {
      g_autofree char *count = g_strdup_printf ("%u ", histogram->bins[i].count);

      cs_terminal_add_right (terminal, CS_STYLE_PLAIN, g_ptr_array_index (edges, 2 * i),
                             edge_width + 2);
      cs_terminal_add (terminal, CS_STYLE_DIM, " – ");
      cs_terminal_add_right (terminal, CS_STYLE_PLAIN, g_ptr_array_index (edges, 2 * i + 1),
                             edge_width);
      cs_terminal_add_right (terminal, CS_STYLE_BOLD, count, strlen (whole_count) + 3);
      cs_terminal_add_bar (
        terminal, (double) histogram->bins[i].count / highest,
        CLAMP (terminal->width - terminal->column, LEAST_BAR_WIDTH, MAX_BAR_WIDTH));
      if (!cs_terminal_end_line (terminal, error))
        return FALSE;
    }
  return TRUE;
}

gboolean
cs_print_histogram (CsTerminal *terminal,
                    const CsThreadValues *values,
                    const CsHistogram *histogram,
                    const char *row_name,
                    GError **error)
{
  g_autofree char *title = cs_metric_dup_title (cs_thread_values_get_metric (values));
  g_autofree char *summary = NULL;

  /* Translators: a metric, then a function. */
  if (!cs_terminal_print (terminal, CS_STYLE_BOLD, error, _ ("%s for %s"), title, row_name))
    return FALSE;
  if (histogram->n_bins == 0)
    return cs_terminal_print (terminal, CS_STYLE_PLAIN, error, "%s",
                              _ ("No thread has a value here."));

  summary = cs_thread_values_dup_summary (values);
  return print_bins (terminal, values, histogram, error)
         && cs_terminal_print (terminal, CS_STYLE_PLAIN, error, "%s", summary);
}
