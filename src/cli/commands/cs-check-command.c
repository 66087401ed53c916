#include "cli/commands/cs-commands.h"
#include "model/cs-error.h"

gboolean
cs_check_command (CsInvocation *invocation, GError **error)
{
  return cs_fail (error, CS_ERROR_USAGE, "not written yet");
}
