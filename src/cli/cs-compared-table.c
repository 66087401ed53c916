#include "cli/cs-compared-table.h"

#include <glib/gi18n.h>

#include "cli/cs-text-table.h"
#include "report/cs-cells.h"
#include "report/cs-comparison-words.h"
#include "report/cs-text.h"

#define MAX_NAME_WIDTH 60

static CsTableWriter *
begin_table (CsInvocation *invocation, const GPtrArray *metrics)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) columns = NULL;

  g_strv_builder_add_many (builder, "name", "file", "line", "module", NULL);
  for (guint i = 0; i < metrics->len; i++)
    g_strv_builder_add (builder, cs_metric_get_info (g_ptr_array_index (metrics, i))->name);
  columns = g_strv_builder_end (builder);
  return cs_invocation_begin_table (invocation, (const char *const *) columns);
}

gboolean
cs_write_compared_hotspots (CsInvocation *invocation,
                            const CsComparison *comparison,
                            const GArray *hotspots,
                            const GPtrArray *metrics,
                            GError **error)
{
  g_autoptr (CsTableWriter) writer = begin_table (invocation, metrics);

  for (guint i = 0; i < hotspots->len; i++)
    {
      const CsComparedHotspot *hotspot = &g_array_index (hotspots, CsComparedHotspot, i);
      const CsScope *scope = cs_compared_hotspot_get_scope (hotspot);
      g_autofree char *name = cs_scope_dup_name (scope);

      cs_table_writer_add_text (writer, name);
      cs_table_writer_add_text (writer, scope->file);
      cs_table_writer_add_line (writer, scope->line);
      cs_table_writer_add_text (writer, scope->module);
      for (guint m = 0; m < metrics->len; m++)
        cs_table_writer_add_number (writer, cs_compared_hotspot_evaluate (
                                              hotspot, comparison, g_ptr_array_index (metrics, m)));
      if (!cs_table_writer_end_row (writer, error))
        return FALSE;
    }
  return cs_table_writer_finish (writer, error);
}

/* What was renamed or has moved shows both its names. */
static char *
dup_name (const CsComparedHotspot *hotspot)
{
  const CsPresence presence = cs_compared_hotspot_get_presence (hotspot);
  g_autofree char *name =
    cs_terminal_dup_name (cs_compared_hotspot_get_scope (hotspot), MAX_NAME_WIDTH);
  g_autofree char *later = NULL;

  if (presence != CS_PRESENCE_BOTH)
    return g_strdup_printf ("%s: %s", cs_presence_get_title (presence), name);

  later = cs_terminal_dup_name (&hotspot->scopes[CS_SIDE_DEV], MAX_NAME_WIDTH);
  return g_str_equal (name, later) ? g_steal_pointer (&name)
                                   : g_strdup_printf ("%s → %s", name, later);
}

static void
add_values (CsTextTable *table,
            const CsComparison *comparison,
            const CsComparedHotspot *hotspot,
            const GPtrArray *metrics)
{
  for (guint i = 0; i < metrics->len; i++)
    {
      const CsMetric *metric = g_ptr_array_index (metrics, i);
      const double value = cs_compared_hotspot_evaluate (hotspot, comparison, metric);
      const gboolean has_grown = cs_metric_get_info (metric)->is_signed && value > 0;

      cs_text_table_take (table, has_grown ? CS_STYLE_HOT : CS_STYLE_PLAIN,
                          cs_metric_dup_cell_text (metric, value, cs_metric_get_total (metric)));
    }
}

static gboolean
holds_inclusive_cost (const CsPairing *pairing, CsSide side)
{
  const CsMetric *sum = cs_pairing_get_sum (pairing, side, pairing->cost);
  const gboolean is_stand_in = sum != NULL && cs_metric_get_info (sum)->is_stand_in;

  return pairing->cost == (is_stand_in ? CS_COST_EXCLUSIVE : CS_COST_INCLUSIVE);
}

static const char *
get_scope_title (const CsPairing *pairing)
{
  const gboolean is_inclusive = holds_inclusive_cost (pairing, CS_SIDE_REF);

  if (is_inclusive != holds_inclusive_cost (pairing, CS_SIDE_DEV))
    return is_inclusive ? _ ("Inclusive (Ref) and self cost (Dev) of")
                        : _ ("Self (Ref) and inclusive cost (Dev) of");
  return is_inclusive ? _ ("Inclusive cost of") : _ ("Self cost of");
}

gboolean
cs_print_compared_hotspots (CsTerminal *terminal,
                            const CsComparison *comparison,
                            const GArray *hotspots,
                            const CsComparedHotspot *folded,
                            guint n_folded,
                            const GPtrArray *metrics,
                            GError **error)
{
  g_autofree char *numbers = g_strnfill (metrics->len, 'r');
  g_autofree char *alignments = g_strconcat (numbers, "ll", NULL);
  g_autoptr (CsTextTable) table = cs_text_table_new (alignments);

  for (guint m = 0; m < metrics->len; m++)
    {
      const CsMetricInfo *info = cs_metric_get_info (g_ptr_array_index (metrics, m));

      cs_text_table_add (table, CS_STYLE_BOLD, info->alias != NULL ? info->alias : info->name);
    }
  cs_text_table_add (table, CS_STYLE_BOLD,
                     get_scope_title (cs_comparison_get_pairing (comparison)));
  cs_text_table_add (table, CS_STYLE_BOLD, "");

  for (guint i = 0; i < hotspots->len; i++)
    {
      const CsComparedHotspot *hotspot = &g_array_index (hotspots, CsComparedHotspot, i);
      const CsScope *scope = cs_compared_hotspot_get_scope (hotspot);

      add_values (table, comparison, hotspot, metrics);
      cs_text_table_take (table, CS_STYLE_PLAIN, dup_name (hotspot));
      cs_text_table_add (table, CS_STYLE_DIM,
                         scope->kind != CS_KIND_MODULE ? cs_path_get_base (scope->module) : "");
    }
  if (n_folded > 0)
    {
      add_values (table, comparison, folded, metrics);
      cs_text_table_take (table, CS_STYLE_DIM, cs_fold_dup_name (n_folded));
      cs_text_table_add (table, CS_STYLE_DIM, "");
    }
  return cs_text_table_print (table, terminal, error);
}
