#include "cli/cs-findings-output.h"

#include "cli/cs-text-table.h"
#include "report/colors/cs-activity-style.h"
#include "report/cs-numbers.h"
#include "report/findings/cs-finding-words.h"
#include "report/findings/cs-findings-table.h"
#include "report/findings/cs-kernel-words.h"

#define VALUE_WIDTH 10
#define SHARE_WIDTH 8
#define BAR_WIDTH 10
#define BAR_COLUMN (VALUE_WIDTH + SHARE_WIDTH + 1)
#define NAME_COLUMN (BAR_COLUMN + BAR_WIDTH + 1)

static void
add_figure (CsTerminal *terminal, const char *value, double share, const char *title)
{
  g_autofree char *percent = cs_format_share (share);

  cs_terminal_add_right (terminal, CS_STYLE_PLAIN, value, VALUE_WIDTH);
  cs_terminal_add_right (terminal, CS_STYLE_PLAIN, percent, SHARE_WIDTH);
  cs_terminal_pad_to (terminal, BAR_COLUMN);
  cs_terminal_add_bar (terminal, fabs (share), BAR_WIDTH);
  cs_terminal_pad_to (terminal, NAME_COLUMN);
  cs_terminal_add (terminal, CS_STYLE_PLAIN, title);
}

static gboolean
print_finding (CsTerminal *terminal,
               const CsFindings *findings,
               const CsFinding *finding,
               GError **error)
{
  g_autofree char *value = cs_finding_dup_value (finding);
  g_autofree char *title = cs_findings_dup_title (findings, finding, NULL);
  g_autofree char *detail = cs_findings_dup_detail (findings, finding);

  add_figure (terminal, value, finding->share, title);

  /* These details are too long to share a line, or to be cut. */
  if (finding->kind == CS_FINDING_HOT_PATH || finding->kind == CS_FINDING_IMBALANCE
      || finding->kind == CS_FINDING_LOAD_BALANCE || finding->kind == CS_FINDING_COMMUNICATION
      || finding->kind == CS_FINDING_GROUP)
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
print_heading (CsTerminal *terminal, const char *title, GError **error)
{
  return cs_terminal_end_line (terminal, error)
         && cs_terminal_print (terminal, CS_STYLE_BOLD, error, "%s", title);
}

static gboolean
print_breakdown (CsTerminal *terminal, const CsFindings *findings, GError **error)
{
  const char *title = cs_findings_get_breakdown_title (findings);

  if (title == NULL)
    return TRUE;
  if (!print_heading (terminal, title, error))
    return FALSE;

  for (CsActivity activity = 0; activity < CS_N_ACTIVITIES; activity++)
    if (findings->activities[activity] > 0)
      {
        g_autofree char *value = cs_findings_dup_activity_value (findings, activity);

        add_figure (terminal, value, cs_findings_get_activity_share (findings, activity),
                    cs_activity_get_title (activity));
        if (!cs_terminal_end_line (terminal, error))
          return FALSE;
      }
  return TRUE;
}

/* The name comes last, as in the other topics, so that a long one pushes nothing off the screen. */
static gboolean
print_kernels (CsTerminal *terminal, const CsFindings *findings, GError **error)
{
  CsKernelColumn columns[CS_N_KERNEL_COLUMNS];
  char alignments[CS_N_KERNEL_COLUMNS + 1] = "";
  guint n_columns = 0;
  g_autoptr (CsTextTable) table = NULL;

  for (guint i = 1; i <= CS_N_KERNEL_COLUMNS; i++)
    if (cs_findings_has_kernel_column (findings, i % CS_N_KERNEL_COLUMNS))
      {
        columns[n_columns] = i % CS_N_KERNEL_COLUMNS;
        alignments[n_columns] = cs_kernel_column_is_numeric (columns[n_columns]) ? 'r' : 'l';
        n_columns++;
      }

  table = cs_text_table_new (alignments);
  for (guint i = 0; i < n_columns; i++)
    cs_text_table_add (table, CS_STYLE_DIM, cs_kernel_column_get_title (columns[i]));
  for (guint row = 0; row < findings->kernels->len; row++)
    for (guint i = 0; i < n_columns; i++)
      cs_text_table_take (
        table, CS_STYLE_PLAIN,
        cs_kernel_dup_cell (&g_array_index (findings->kernels, CsKernel, row), columns[i], NULL));
  return cs_text_table_print (table, terminal, error);
}

static gboolean
print_notes (CsTerminal *terminal, const CsFindings *findings, GError **error)
{
  g_auto (GStrv) notes = cs_findings_dup_notes (findings);

  if (notes[0] != NULL && !cs_terminal_end_line (terminal, error))
    return FALSE;
  for (char **note = notes; *note != NULL; note++)
    if (!cs_terminal_print (terminal, CS_STYLE_PLAIN, error, "%s", *note))
      return FALSE;
  return TRUE;
}

static gboolean
print_topic (CsTerminal *terminal, const CsFindings *findings, CsTopic topic, GError **error)
{
  const GArray *found = findings->sections[topic].findings;
  g_autofree char *remark = cs_findings_dup_remark (findings, topic, NULL);

  if (!print_heading (terminal, cs_topic_get_title (topic), error)
      || !cs_terminal_print (terminal, CS_STYLE_DIM, error, "%s", remark))
    return FALSE;
  if (topic == CS_TOPIC_KERNELS)
    return print_kernels (terminal, findings, error);

  for (guint i = 0; i < found->len; i++)
    if (!print_finding (terminal, findings, &g_array_index (found, CsFinding, i), error))
      return FALSE;
  return TRUE;
}

static gboolean
print_text (CsTerminal *terminal, const CsFindings *findings, GError **error)
{
  g_autofree char *summary = cs_findings_dup_summary (findings, NULL);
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

  if (!print_breakdown (terminal, findings, error))
    return FALSE;
  for (CsTopic topic = 0; topic < CS_N_TOPICS; topic++)
    if (cs_findings_has_topic (findings, topic) && !print_topic (terminal, findings, topic, error))
      return FALSE;
  return print_notes (terminal, findings, error);
}

gboolean
cs_print_findings (CsInvocation *invocation, const CsFindings *findings, GError **error)
{
  CsTableSink sink;

  if (invocation->is_for_people)
    return print_text (cs_invocation_begin_text (invocation), findings, error);

  sink = cs_invocation_begin_sink (invocation);
  return cs_findings_write_table (findings, &sink, error);
}
