#include <glib/gi18n.h>

#include "cli/commands/cs-commands.h"
#include "cli/cs-text-table.h"
#include "measure/counters/cs-machine.h"
#include "model/cs-error.h"

typedef struct
{
  CsSection first;
  CsSection end;
} Sections;

static gboolean
print_facts (CsTerminal *terminal, const GPtrArray *items, GError **error)
{
  for (guint i = 0; i < items->len; i++)
    {
      const CsItem *item = g_ptr_array_index (items, i);
      g_autoptr (CsTextTable) table = cs_text_table_new ("ll");
      const gboolean is_named = item->name[0] != '\0';

      for (guint j = 0; j < item->facts->len; j++)
        {
          const CsFact *fact = &g_array_index (item->facts, CsFact, j);

          cs_text_table_take (table, CS_STYLE_DIM,
                              g_strconcat (is_named ? "    " : "  ", _ (fact->property), NULL));
          cs_text_table_take (table, CS_STYLE_PLAIN, cs_fact_dup_text (fact));
        }
      if ((is_named && !cs_terminal_print (terminal, CS_STYLE_PLAIN, error, "  %s", item->name))
          || !cs_text_table_print (table, terminal, error))
        return FALSE;
    }
  return TRUE;
}

/* For items that all have the same properties. */
static gboolean
print_grid (CsTerminal *terminal, const GPtrArray *items, GError **error)
{
  const GArray *titles = ((const CsItem *) g_ptr_array_index (items, 0))->facts;
  g_autofree char *alignments = g_strnfill (titles->len + 1, 'r');
  g_autoptr (CsTextTable) table = NULL;

  alignments[0] = 'l';
  table = cs_text_table_new (alignments);
  cs_text_table_add (table, CS_STYLE_DIM, "");
  for (guint j = 0; j < titles->len; j++)
    cs_text_table_add (table, CS_STYLE_DIM, _ (g_array_index (titles, CsFact, j).property));

  for (guint i = 0; i < items->len; i++)
    {
      const CsItem *item = g_ptr_array_index (items, i);

      cs_text_table_take (table, CS_STYLE_PLAIN, g_strconcat ("  ", item->name, NULL));
      for (guint j = 0; j < item->facts->len; j++)
        cs_text_table_take (table, CS_STYLE_PLAIN,
                            cs_fact_dup_text (&g_array_index (item->facts, CsFact, j)));
    }
  return cs_text_table_print (table, terminal, error);
}

static gboolean
print_section (CsTerminal *terminal, const CsMachine *machine, CsSection section, GError **error)
{
  const GPtrArray *items = machine->sections[section];

  if (!cs_terminal_print (terminal, CS_STYLE_BOLD, error, "%s", cs_section_get_title (section)))
    return FALSE;
  if (items->len == 0)
    return cs_terminal_print (terminal, CS_STYLE_DIM, error, "  %s", _ ("PAPI reports none."));
  return section == CS_SECTION_CACHES || section == CS_SECTION_TLBS
           ? print_grid (terminal, items, error)
           : print_facts (terminal, items, error);
}

static gboolean
print_text (CsInvocation *invocation, const CsMachine *machine, Sections sections, GError **error)
{
  CsTerminal *terminal = cs_invocation_begin_text (invocation);
  g_autofree char *advice = cs_obstacles_dup_advice (&machine->obstacles);

  if (sections.first == CS_SECTION_CPU
      && !(cs_terminal_print (terminal, CS_STYLE_BOLD, error, "%s",
                              cs_obstacles_get_title (&machine->obstacles))
           && cs_terminal_print (terminal, CS_STYLE_PLAIN, error, "%s", advice)
           && cs_terminal_end_line (terminal, error)))
    return FALSE;

  for (CsSection section = sections.first; section < sections.end; section++)
    if ((section > sections.first && !cs_terminal_end_line (terminal, error))
        || !print_section (terminal, machine, section, error))
      return FALSE;
  return TRUE;
}

static gboolean
write_item (CsTableWriter *writer, CsSection section, const CsItem *item, GError **error)
{
  for (guint i = 0; i < item->facts->len; i++)
    {
      const CsFact *fact = &g_array_index (item->facts, CsFact, i);

      cs_table_writer_add_text (writer, cs_sections_get_names ()[section]);
      cs_table_writer_add_text (writer, item->name);
      cs_table_writer_add_text (writer, fact->property);
      if (fact->text != NULL)
        cs_table_writer_add_text (writer, fact->text);
      else
        cs_table_writer_add_number (writer, fact->number);
      if (!cs_table_writer_end_row (writer, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
print_table (CsInvocation *invocation, const CsMachine *machine, Sections sections, GError **error)
{
  static const char *const columns[] = { "section", "item", "property", "value", NULL };
  g_autoptr (CsTableWriter) writer = cs_invocation_begin_table (invocation, columns);

  for (CsSection section = sections.first; section < sections.end; section++)
    for (guint i = 0; i < machine->sections[section]->len; i++)
      if (!write_item (writer, section, g_ptr_array_index (machine->sections[section], i), error))
        return FALSE;
  return cs_table_writer_finish (writer, error);
}

gboolean
cs_machine_command (CsInvocation *invocation, GError **error)
{
  g_autofree char *name = NULL;
  const GOptionEntry entries[] = {
    CS_TEXT_OPTION ("section", &name, N_ ("NAME"),
                    N_ ("Only cpu, caches, tlbs, components, memory, executable or libraries")),
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr (CsMachine) machine = NULL;
  guint first = CS_SECTION_CPU;
  Sections sections;

  invocation->operands = CS_OPERANDS_WORDS;
  if (!cs_invocation_parse (invocation, entries, error)
      || !cs_parse_choice ("--section", name, cs_sections_get_names (), &first, error))
    return FALSE;
  if (invocation->words[0] != NULL)
    return cs_fail (error, CS_ERROR_USAGE,
                    _ ("machine takes only options, as in “machine --section caches”"));

  machine = cs_machine_new (error);
  if (machine == NULL)
    return FALSE;

  sections = (Sections){ first, name != NULL ? first + 1 : CS_N_SECTIONS };
  return invocation->is_for_people ? print_text (invocation, machine, sections, error)
                                   : print_table (invocation, machine, sections, error);
}
