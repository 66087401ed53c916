#include <glib/gi18n.h>

#include "cli/commands/cs-commands.h"
#include "cli/cs-text-table.h"
#include "report/cs-numbers.h"

static gboolean
print_text (CsInvocation *invocation, const GPtrArray *metrics, GError **error)
{
  const char *const titles[] = { C_ ("index", "Number"), _ ("Name"), _ ("Total"), _ ("Shown"),
                                 _ ("Description") };
  g_autoptr (CsTextTable) table = cs_text_table_new ("rlrll");

  for (gsize i = 0; i < G_N_ELEMENTS (titles); i++)
    cs_text_table_add (table, CS_STYLE_BOLD, titles[i]);

  for (guint i = 0; i < metrics->len; i++)
    {
      const CsMetric *metric = g_ptr_array_index (metrics, i);
      const CsMetricInfo *info = cs_metric_get_info (metric);
      const CsStyle style = cs_metric_is_empty (metric) ? CS_STYLE_DIM : CS_STYLE_PLAIN;

      cs_text_table_take (table, style, g_strdup_printf ("%u", info->number));
      cs_text_table_add (table, style, info->name);
      cs_text_table_take (
        table, style,
        cs_format_value (cs_experiment_evaluate_total (invocation->experiment, info->formula),
                         info->unit));
      cs_text_table_add (table, style,
                         info->visibility == CS_VISIBILITY_SHOWN ? _ ("yes") : _ ("no"));
      cs_text_table_add (table, CS_STYLE_DIM, info->description);
    }
  return cs_text_table_print (table, cs_invocation_begin_text (invocation), error);
}

static gboolean
print_table (CsInvocation *invocation, const GPtrArray *metrics, GError **error)
{
  static const char *const columns[] = { "number", "name",        "unit", "total",
                                         "shown",  "description", NULL };
  g_autoptr (CsTableWriter) writer = cs_invocation_begin_table (invocation, columns);

  for (guint i = 0; i < metrics->len; i++)
    {
      const CsMetricInfo *info = cs_metric_get_info (g_ptr_array_index (metrics, i));

      cs_table_writer_add_index (writer, info->number);
      cs_table_writer_add_text (writer, info->name);
      cs_table_writer_add_text (writer, cs_unit_get_symbol (info->unit));
      cs_table_writer_add_number (
        writer, cs_experiment_evaluate_total (invocation->experiment, info->formula));
      cs_table_writer_add_boolean (writer, info->visibility == CS_VISIBILITY_SHOWN);
      cs_table_writer_add_text (writer, info->description);
      if (!cs_table_writer_end_row (writer, error))
        return FALSE;
    }
  return cs_table_writer_finish (writer, error);
}

gboolean
cs_metrics_command (CsInvocation *invocation, GError **error)
{
  const GPtrArray *metrics;

  if (!cs_invocation_parse (invocation, NULL, error) || !cs_invocation_open (invocation, error))
    return FALSE;

  metrics = cs_experiment_get_metrics (invocation->experiment);
  return invocation->is_for_people ? print_text (invocation, metrics, error)
                                   : print_table (invocation, metrics, error);
}
