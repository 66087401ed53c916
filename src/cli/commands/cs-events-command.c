#include <glib/gi18n.h>

#include "cli/commands/cs-commands.h"
#include "measure/counters/cs-event-list.h"
#include "model/cs-error.h"

/* Native names can take a whole line, so each event gets a few lines and not a row. */
static gboolean
print_event (CsTerminal *terminal, const CsEvent *event, GError **error)
{
  g_autofree char *origin = cs_event_dup_origin (event);

  cs_terminal_add (terminal, event->is_available ? CS_STYLE_BOLD : CS_STYLE_PLAIN, event->name);
  cs_terminal_add (terminal, CS_STYLE_PLAIN, "  ");
  cs_terminal_add (terminal, CS_STYLE_DIM, origin);
  return cs_terminal_end_line (terminal, error)
         && (event->description[0] == '\0'
             || cs_terminal_print (terminal, CS_STYLE_PLAIN, error, "    %s", event->description))
         && (event->derivation[0] == '\0'
             || cs_terminal_print (terminal, CS_STYLE_DIM, error, "    = %s", event->derivation))
         && (event->is_available
             || cs_terminal_print (terminal, CS_STYLE_DIM, error, _ ("    Unavailable: %s"),
                                   event->obstacle));
}

static gboolean
print_text (CsInvocation *invocation, const GPtrArray *events, GError **error)
{
  CsTerminal *terminal = cs_invocation_begin_text (invocation);

  for (guint i = 0; i < events->len; i++)
    if (!print_event (terminal, g_ptr_array_index (events, i), error))
      return FALSE;
  return TRUE;
}

static gboolean
print_table (CsInvocation *invocation, const GPtrArray *events, GError **error)
{
  static const char *const columns[] = { "name",  "kind",    "component",   "available",
                                         "units", "derived", "description", "derivation",
                                         "note",  NULL };
  g_autoptr (CsTableWriter) writer = cs_invocation_begin_table (invocation, columns);

  for (guint i = 0; i < events->len; i++)
    {
      const CsEvent *event = g_ptr_array_index (events, i);

      cs_table_writer_add_text (writer, event->name);
      cs_table_writer_add_text (writer, event->is_preset ? "preset" : "native");
      cs_table_writer_add_text (writer, event->component);
      cs_table_writer_add_boolean (writer, event->is_available);
      cs_table_writer_add_text (writer, event->units);
      cs_table_writer_add_boolean (writer, event->is_derived);
      cs_table_writer_add_text (writer, event->description);
      cs_table_writer_add_text (writer, event->derivation);
      cs_table_writer_add_text (writer, event->obstacle);
      if (!cs_table_writer_end_row (writer, error))
        return FALSE;
    }
  return cs_table_writer_finish (writer, error);
}

gboolean
cs_events_command (CsInvocation *invocation, GError **error)
{
  gboolean only_available = FALSE;
  const GOptionEntry entries[] = {
    CS_FLAG_OPTION ("available", &only_available, N_ ("Only the events that can be counted here")),
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr (GPtrArray) events = NULL;
  g_autoptr (GPtrArray) chosen = g_ptr_array_new ();
  g_autofree char *glob = NULL;
  guint n_matches = 0;

  invocation->operands = CS_OPERANDS_WORDS;
  if (!cs_invocation_parse (invocation, entries, error))
    return FALSE;
  if (invocation->words[0] != NULL && invocation->words[1] != NULL)
    return cs_fail (error, CS_ERROR_USAGE, _ ("events takes one pattern; put it in quotes"));

  events = cs_events_list (error);
  if (events == NULL)
    return FALSE;

  glob = g_utf8_make_valid (invocation->words[0] != NULL ? invocation->words[0] : "*", -1);
  for (guint i = 0; i < events->len; i++)
    {
      CsEvent *event = g_ptr_array_index (events, i);

      if (!cs_event_matches_glob (event, glob))
        continue;

      n_matches++;
      if (event->is_available || !only_available)
        g_ptr_array_add (chosen, event);
    }

  if (chosen->len == 0)
    cs_invocation_warn (
      invocation,
      n_matches > 0
        ? _ ("None of these events can be counted here. Leave out --available to see why.")
        : _ ("No event matches. The whole name must match, and * stands for any text."));
  return invocation->is_for_people ? print_text (invocation, chosen, error)
                                   : print_table (invocation, chosen, error);
}
