#include "config.h"

#include "measure/counters/cs-event-list.h"

#include "measure/counters/cs-event-formula.h"
#include "measure/counters/cs-event-records.h"
#include "measure/counters/cs-papi.h"

#include <glib/gi18n.h>
#include <string.h>

/* Closing a tracepoint takes the kernel tens of milliseconds, and it has thousands. */
typedef struct
{
  gboolean is_tried;
  GError *failure;
} Tracepoints;

static void
free_event (gpointer data)
{
  CsEvent *event = data;

  g_free (event->name);
  g_free (event->component);
  g_free (event->units);
  g_free (event->description);
  g_free (event->derivation);
  g_free (event->obstacle);
  g_free (event);
}

static gboolean
try_term (const CsCounterCode *code, Tracepoints *tracepoints, GError **error)
{
  if (!cs_counter_code_is_tracepoint (code))
    return cs_counter_try (code, NULL, error);

  if (!tracepoints->is_tried)
    cs_counter_try (code, NULL, &tracepoints->failure);
  tracepoints->is_tried = TRUE;
  if (tracepoints->failure != NULL)
    g_propagate_error (error, g_error_copy (tracepoints->failure));
  return tracepoints->failure == NULL;
}

static char *
dup_obstacle (const CsEventDefinition *definition, Tracepoints *tracepoints)
{
  g_autoptr (GError) error = NULL;

  if (definition->state == CS_EVENT_MISQUALIFIED)
    return g_strdup (_ ("it needs one of its masks"));

  cs_event_definition_check (definition, &error);
  for (guint i = 0; i < definition->n_terms && error == NULL; i++)
    try_term (&definition->terms[i], tracepoints, &error);
  return g_utf8_make_valid (error != NULL ? error->message : "", -1);
}

static char *
dup_clean (const char *text)
{
  return g_strstrip (g_utf8_make_valid (text != NULL ? text : "", -1));
}

static CsEvent *
new_event (const CsEventRecord *record, Tracepoints *tracepoints)
{
  const CsEventDefinition *definition = &record->definition;
  g_auto (GStrv) terms = g_strsplit (record->terms, "\n", -1);
  g_autofree char *derivation =
    cs_event_formula_dup_text (definition->postfix, (const char **) terms);
  CsEvent *event = g_new (CsEvent, 1);

  *event = (CsEvent){
    .name = dup_clean (definition->name),
    .component = dup_clean (record->component),
    .units = dup_clean (cs_event_definition_is_clock (definition) ? "ns" : record->units),
    .description = dup_clean (record->description),
    .derivation = dup_clean (derivation),
    .obstacle = dup_obstacle (definition, tracepoints),
    .is_preset = record->is_preset,
    .is_derived = !g_str_equal (definition->postfix, CS_EVENT_NOT_DERIVED),
  };
  event->is_available = event->obstacle[0] == '\0';
  return event;
}

GPtrArray *
cs_events_list (GError **error)
{
  g_autoptr (GArray) records = cs_papi_list (cs_event_records_write, sizeof (CsEventRecord), error);
  Tracepoints tracepoints = { 0 };
  GPtrArray *events;

  if (records == NULL)
    return NULL;

  events = g_ptr_array_new_full (records->len, free_event);
  for (guint i = 0; i < records->len; i++)
    g_ptr_array_add (events, new_event (&g_array_index (records, CsEventRecord, i), &tracepoints));
  g_clear_error (&tracepoints.failure);
  return events;
}

char *
cs_event_dup_origin (const CsEvent *self)
{
  return g_strjoin (", ", self->is_preset ? _ ("preset") : _ ("native"), self->component,
                    self->units[0] != '\0' ? self->units : NULL, NULL);
}

gboolean
cs_event_matches_glob (const CsEvent *self, const char *glob)
{
  g_autofree char *pattern = g_ascii_strup (glob, -1);
  g_autofree char *name = g_ascii_strup (self->name, -1);
  const char *prefix_end = strstr (name, "::");

  return g_pattern_match_simple (pattern, name)
         || (prefix_end != NULL && g_pattern_match_simple (pattern, prefix_end + 2));
}

gboolean
cs_event_matches (const CsEvent *self, const char *text)
{
  g_auto (GStrv) words = NULL;

  if (strpbrk (text, "*?") != NULL)
    return cs_event_matches_glob (self, text);

  words = g_strsplit (text, " ", -1);
  for (char **word = words; *word != NULL; word++)
    if (strcasestr (self->name, *word) == NULL && strcasestr (self->description, *word) == NULL
        && strcasestr (self->derivation, *word) == NULL
        && strcasestr (self->component, *word) == NULL)
      return FALSE;
  return TRUE;
}
