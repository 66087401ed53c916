#include <glib/gi18n.h>

#include "analysis/groups/cs-clusters.h"
#include "cli/commands/cs-commands.h"
#include "cli/cs-text-table.h"
#include "report/cs-group-words.h"
#include "report/cs-numbers.h"
#include "report/cs-titles.h"

static gboolean
write_table (CsInvocation *invocation, const CsGroups *groups, GError **error)
{
  static const char *const columns[] = { "group", "count",      "members", "mean",
                                         "name",  "difference", NULL };
  g_autoptr (CsTableWriter) writer = cs_invocation_begin_table (invocation, columns);

  for (guint i = 0; i < cs_groups_get_length (groups); i++)
    {
      const CsGroup *group = cs_groups_get (groups, i);
      g_autofree char *members = cs_groups_dup_list (groups, i);

      cs_table_writer_add_index (writer, i + 1);
      cs_table_writer_add_index (writer, group->members->len);
      cs_table_writer_add_text (writer, members);
      cs_table_writer_add_number (writer, group->mean);
      cs_table_writer_add_text (
        writer, group->context != CS_NO_ROW ? cs_groups_get_scope (groups, i).procedure : "");
      cs_table_writer_add_number (writer, group->difference);
      if (!cs_table_writer_end_row (writer, error))
        return FALSE;
    }
  return cs_table_writer_finish (writer, error);
}

static gboolean
print_text (CsTerminal *terminal, const CsGroups *groups, GError **error)
{
  const CsMetric *metric = cs_groups_get_metric (groups);
  g_autofree char *title = cs_metric_dup_title (metric);
  g_autoptr (CsTextTable) table = cs_text_table_new ("rrrll");

  cs_text_table_add (table, CS_STYLE_BOLD, "#");
  cs_text_table_add (table, CS_STYLE_BOLD, _ ("Count"));
  /* Translators: a metric, as in "CPU time each". */
  cs_text_table_take (table, CS_STYLE_BOLD, g_strdup_printf (_ ("%s each"), title));
  cs_text_table_add (table, CS_STYLE_BOLD, _ ("Members"));
  cs_text_table_add (table, CS_STYLE_BOLD, "");
  for (guint i = 0; i < cs_groups_get_length (groups); i++)
    {
      const CsGroup *group = cs_groups_get (groups, i);

      cs_text_table_take (table, CS_STYLE_DIM, g_strdup_printf ("%u", i + 1));
      cs_text_table_take (table, CS_STYLE_PLAIN, g_strdup_printf ("%u", group->members->len));
      cs_text_table_take (table, CS_STYLE_PLAIN,
                          cs_format_part (group->mean, cs_groups_get (groups, 0)->mean,
                                          cs_metric_get_info (metric)->unit));
      cs_text_table_take (table, CS_STYLE_PLAIN, cs_groups_dup_title (groups, i));
      cs_text_table_take (table, CS_STYLE_PLAIN,
                          cs_groups_get_length (groups) > 1
                            ? cs_groups_dup_trait (groups, i)
                            : g_strdup (_ ("No member stands apart from the others")));
    }
  return cs_text_table_print (table, terminal, error)
         && (cs_groups_get_length (groups) < CS_MAX_CLUSTERS
             || cs_terminal_print (
               terminal, CS_STYLE_DIM, error,
               _ ("There may be further groups within these; --ranks looks into one.")));
}

gboolean
cs_groups_command (CsInvocation *invocation, GError **error)
{
  static const char *const groupings[] = { "thread", "rank", "node", NULL };
  g_autofree char *metric_name = NULL;
  g_autofree char *grouping_name = NULL;
  const GOptionEntry entries[] = {
    CS_TEXT_OPTION ("metric", &metric_name, N_ ("NAME"), N_ ("The metric to examine")),
    CS_TEXT_OPTION ("group", &grouping_name, N_ ("LEVEL"),
                    N_ ("thread, rank or node (default: rank, if there are several)")),
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr (CsGroups) groups = NULL;
  const CsMetric *metric = NULL;
  guint grouping = 0;

  cs_invocation_accept_query (invocation, FALSE);
  if (!cs_invocation_parse (invocation, entries, error)
      || !cs_parse_choice ("--group", grouping_name, groupings, &grouping, error)
      || !cs_invocation_open (invocation, error)
      || (metric = cs_invocation_find_metric (invocation, metric_name, error)) == NULL
      || !cs_invocation_load_view (invocation, error))
    return FALSE;

  groups = cs_groups_new (cs_view_get_experiment (invocation->view), metric,
                          grouping_name != NULL ? &(CsGrouping){ grouping } : NULL,
                          invocation->progress, error);
  if (groups == NULL)
    return FALSE;
  return invocation->is_for_people
           ? print_text (cs_invocation_begin_text (invocation), groups, error)
           : write_table (invocation, groups, error);
}
