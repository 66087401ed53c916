#include "cli/commands/cs-commands.h"
#include "measure/cs-child.h"
#include "measure/recording/cs-link.h"

gboolean
cs_link_command (CsInvocation *invocation, GError **error)
{
  g_auto (CsLink) link = { 0 };
  CsChildOutcome outcome;
  gboolean has_run;

  invocation->operands = CS_OPERANDS_COMMAND;
  if (!cs_invocation_parse (invocation, (const GOptionEntry[]){ G_OPTION_ENTRY_NULL }, error)
      || !cs_link_init (&link, invocation->words, error))
    return FALSE;

  has_run = cs_child_run ((const char *const *) link.command, NULL, &outcome, error);
  invocation->exit_status = outcome.status;
  if (outcome.status == 0 && link.note != NULL)
    cs_terminal_print_error (link.note);
  return has_run;
}
