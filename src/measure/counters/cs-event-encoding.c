#include "config.h"

#include "measure/counters/cs-event-encoding.h"

#include "measure/counters/cs-event-definition.h"
#include "model/cs-error.h"

#include <glib/gi18n.h>

static gboolean
check_single (const CsEventDefinition *definition, GError **error)
{
  return g_str_equal (definition->postfix, CS_EVENT_NOT_DERIVED)
         || cs_fail (error, CS_ERROR_UNSUPPORTED,
                     _ ("it is derived from native events, which “callscope-cli events” names"));
}

gboolean
cs_event_encode (const char *name, struct perf_event_attr *attributes, GError **error)
{
  g_autoptr (GError) reason = NULL;
  CsEventDefinition definition;

  if (!cs_event_look_up (name, &definition, error))
    return FALSE;
  if (cs_event_definition_check (&definition, &reason) && check_single (&definition, &reason)
      && cs_counter_try (&definition.terms[0], attributes, &reason))
    return TRUE;
  return cs_fail (error, CS_ERROR_UNSUPPORTED, _ ("%s cannot be sampled: %s"), definition.name,
                  reason->message);
}
