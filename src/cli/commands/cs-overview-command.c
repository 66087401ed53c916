#include <glib/gi18n.h>

#include "cli/commands/cs-commands.h"
#include "report/cs-numbers.h"
#include "report/findings/cs-finding-words.h"
#include "report/findings/cs-findings-table.h"

#define VALUE_WIDTH 10
#define SHARE_WIDTH 8
#define BAR_WIDTH 10
#define BAR_COLUMN (VALUE_WIDTH + SHARE_WIDTH + 1)
#define NAME_COLUMN (BAR_COLUMN + BAR_WIDTH + 1)

static gboolean
print_finding (CsTerminal *terminal,
               const CsFindings *findings,
               const CsFinding *finding,
               GError **error)
{
  g_autofree char *value = cs_finding_dup_value (finding);
  g_autofree char *share = cs_format_share (finding->share);
  g_autofree char *title = cs_finding_dup_title (finding);
  g_autofree char *detail = cs_findings_dup_detail (findings, finding);

  cs_terminal_add_right (terminal, CS_STYLE_PLAIN, value, VALUE_WIDTH);
  cs_terminal_add_right (terminal, CS_STYLE_PLAIN, share, SHARE_WIDTH);
  cs_terminal_pad_to (terminal, BAR_COLUMN);
  cs_terminal_add_bar (terminal, finding->share, BAR_WIDTH);
  cs_terminal_pad_to (terminal, NAME_COLUMN);
  cs_terminal_add (terminal, CS_STYLE_PLAIN, title);

  /* These details are too long to share a line, or to be cut. */
  if (finding->kind == CS_FINDING_HOT_PATH || finding->kind == CS_FINDING_IMBALANCE)
    return cs_terminal_end_line (terminal, error)
           && cs_terminal_print (terminal, CS_STYLE_DIM, error, "    %s", detail);

  if (*detail != '\0')
    {
      cs_terminal_pad_to (terminal, terminal->column + 2);
      cs_terminal_add (terminal, CS_STYLE_DIM, detail);
    }
  return cs_terminal_end_line (terminal, error);
}

static gboolean
print_topic (CsTerminal *terminal, const CsFindings *findings, CsTopic topic, GError **error)
{
  const GArray *found = findings->sections[topic].findings;
  g_autofree char *remark = cs_findings_dup_remark (findings, topic);

  if (!cs_terminal_end_line (terminal, error)
      || !cs_terminal_print (terminal, CS_STYLE_BOLD, error, "%s", cs_topic_get_title (topic))
      || !cs_terminal_print (terminal, CS_STYLE_DIM, error, "%s", remark))
    return FALSE;

  for (guint i = 0; i < found->len; i++)
    if (!print_finding (terminal, findings, &g_array_index (found, CsFinding, i), error))
      return FALSE;
  return TRUE;
}

static gboolean
print_text (CsTerminal *terminal, const CsFindings *findings, GError **error)
{
  g_autofree char *summary = cs_findings_dup_summary (findings);
  g_auto (GStrv) description = cs_findings_dup_description (findings);

  if (!cs_terminal_print (terminal, CS_STYLE_BOLD, error, "%s", cs_findings_get_title (findings))
      || !cs_terminal_print (terminal, CS_STYLE_PLAIN, error, "%s", summary))
    return FALSE;
  for (char **line = description; *line != NULL; line++)
    if (!cs_terminal_print (terminal, CS_STYLE_DIM, error, "%s", *line))
      return FALSE;
  if (findings->metric == NULL)
    return cs_terminal_print (terminal, CS_STYLE_PLAIN, error, "%s",
                              cs_findings_explain_nothing (findings));

  for (CsTopic topic = 0; topic < CS_N_TOPICS; topic++)
    if (cs_findings_has_topic (findings, topic) && !print_topic (terminal, findings, topic, error))
      return FALSE;
  return TRUE;
}

gboolean
cs_overview_command (CsInvocation *invocation, GError **error)
{
  g_autofree char *metric_name = NULL;
  const GOptionEntry entries[] = {
    CS_TEXT_OPTION ("metric", &metric_name, N_ ("NAME"), N_ ("The metric to examine")),
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr (CsFindings) findings = NULL;
  const CsMetric *metric = NULL;
  CsTableSink sink;

  cs_invocation_accept_query (invocation, FALSE);
  if (!cs_invocation_parse (invocation, entries, error) || !cs_invocation_open (invocation, error)
      || (metric_name != NULL
          && (metric = cs_invocation_find_metric (invocation, metric_name, error)) == NULL)
      || !cs_invocation_load_view (invocation, error)
      || (findings = cs_findings_new (invocation->view, metric, invocation->progress, error))
           == NULL)
    return FALSE;

  if (invocation->is_for_people)
    return print_text (cs_invocation_begin_text (invocation), findings, error);

  sink = cs_invocation_begin_sink (invocation);
  return cs_findings_write_table (findings, &sink, error);
}
