#include "config.h"

#include "measure/counters/cs-obstacles.h"

#include "measure/counters/cs-event-definition.h"

#include <glib/gi18n.h>

/* Every processor that PAPI knows has this preset. */
static gboolean
try_presets (GError **error)
{
  CsEventDefinition definition;

  return cs_event_look_up ("PAPI_TOT_CYC", &definition, error)
         && cs_event_definition_check (&definition, error);
}

static char *
dup_failure (gboolean (*attempt) (GError **error))
{
  g_autoptr (GError) error = NULL;

  return attempt (&error) ? NULL : g_utf8_make_valid (error->message, -1);
}

void
cs_obstacles_find (CsObstacles *self)
{
  self->software = dup_failure (cs_counters_try_software);
  self->hardware = dup_failure (cs_counters_try_hardware);
  self->presets = dup_failure (try_presets);
}

void
cs_obstacles_clear (CsObstacles *self)
{
  g_clear_pointer (&self->software, g_free);
  g_clear_pointer (&self->hardware, g_free);
  g_clear_pointer (&self->presets, g_free);
}

const char *
cs_obstacles_get_title (const CsObstacles *self)
{
  if (self->software != NULL)
    return _ ("No events can be counted");
  if (self->hardware != NULL)
    return _ ("Only software events can be counted");
  if (self->presets != NULL)
    return _ ("PAPI’s presets cannot be counted");
  return _ ("Hardware and software events can be counted");
}

char *
cs_obstacles_dup_advice (const CsObstacles *self)
{
  GString *text = g_string_new (NULL);

  if (self->software != NULL)
    g_string_printf (text,
                     _ ("The reason: %s. Times and peak memory can still be measured, and "
                        "programs can be recorded on CPU time and real time."),
                     self->software);
  else if (self->hardware != NULL)
    g_string_printf (text,
                     _ ("The reason: %s. Times, peak memory and events such as perf::PAGE-FAULTS "
                        "still work, and so does recording on them."),
                     self->hardware);
  else if (self->presets != NULL)
    g_string_assign (text, _ ("The kernel’s own events, such as perf::CYCLES, still work."));
  else
    g_string_assign (text, _ ("“callscope-cli stat -e EVENT -- COMMAND” counts them."));

  if (self->software == NULL && self->presets != NULL)
    {
      g_string_append_c (text, ' ');
      g_string_append (text, _ ("This PAPI has no presets for the processor, and is probably older "
                                "than it. A newer PAPI may know them."));
    }
  return g_string_free (text, FALSE);
}
