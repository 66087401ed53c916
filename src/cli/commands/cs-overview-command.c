#include <glib/gi18n.h>

#include "cli/commands/cs-commands.h"
#include "cli/cs-findings-output.h"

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

  cs_invocation_accept_query (invocation, FALSE);
  if (!cs_invocation_parse (invocation, entries, error) || !cs_invocation_open (invocation, error)
      || (metric_name != NULL
          && (metric = cs_invocation_find_metric (invocation, metric_name, error)) == NULL)
      || !cs_invocation_load_view (invocation, error)
      || (findings = cs_findings_new (invocation->view, metric, invocation->progress, error))
           == NULL)
    return FALSE;

  return cs_print_findings (invocation, findings, error);
}
