#include <glib/gi18n.h>

#include "analysis/cs-source-file.h"
#include "cli/commands/cs-commands.h"
#include "cli/cs-text-table.h"

/* The names are untranslated in machine formats, where counts are numbers. */
typedef struct
{
  const char *name;
  char *value;  /* empty if unknown */
  gint64 count; /* negative unless the value is a known count */
} Property;

static void
clear_property (gpointer data)
{
  g_free (((Property *) data)->value);
}

static void
add (GArray *properties, const char *name, const char *value)
{
  g_array_append_vals (properties, &(Property){ name, g_strdup (value), -1 }, 1);
}

static void
add_count (GArray *properties, const char *name, guint count, gboolean is_known)
{
  if (is_known)
    g_array_append_vals (properties, &(Property){ name, g_strdup_printf ("%u", count), count }, 1);
  else
    add (properties, name, "");
}

static const char *
say_whether (const CsInvocation *invocation, gboolean is_true)
{
  const char *word = is_true ? N_ ("yes") : N_ ("no");

  return invocation->is_for_people ? _ (word) : word;
}

static GArray *
list_properties (const CsInvocation *invocation)
{
  const CsExperiment *experiment = invocation->experiment;
  const CsExperimentInfo *info = cs_experiment_get_info (experiment);
  const GPtrArray *sources = cs_experiment_get_thread_sources (experiment);
  const CsThreadList *threads =
    sources->len > 0 ? cs_thread_source_get_threads (g_ptr_array_index (sources, 0)) : NULL;
  const gboolean has_all_threads =
    threads != NULL && (sources->len > 1 || cs_thread_list_get_length (threads) == info->n_threads);
  GArray *properties = g_array_new (FALSE, FALSE, sizeof (Property));

  g_array_set_clear_func (properties, clear_property);
  add (properties, N_ ("title"), info->title);
  add (properties, N_ ("format"), info->format);
  add_count (properties, N_ ("contexts"), info->n_contexts, TRUE);
  add_count (properties, N_ ("rows"), cs_experiment_get_tree (experiment)->n_rows, TRUE);
  add_count (properties, N_ ("threads"), info->n_threads, has_all_threads || info->n_threads > 0);
  add_count (properties, N_ ("GPU streams"),
             has_all_threads ? cs_thread_list_count_gpu_streams (threads) : 0, has_all_threads);
  add_count (properties, N_ ("ranks"), has_all_threads ? cs_thread_list_count_ranks (threads) : 0,
             has_all_threads);
  if (sources->len > 1)
    add_count (properties, N_ ("experiment groups"), sources->len, TRUE);
  add (properties, N_ ("per-thread values"), say_whether (invocation, sources->len > 0));
  add (properties, N_ ("trace"), say_whether (invocation, info->has_trace));
  add (properties, N_ ("sources"), say_whether (invocation, cs_source_has_copies (experiment)));
  return properties;
}

static gboolean
print_text (CsInvocation *invocation, const GArray *properties, GError **error)
{
  g_autoptr (CsTextTable) table = cs_text_table_new ("ll");

  for (guint i = 0; i < properties->len; i++)
    {
      const Property *property = &g_array_index (properties, Property, i);

      cs_text_table_add (table, CS_STYLE_DIM, _ (property->name));
      cs_text_table_add (table, CS_STYLE_PLAIN,
                         *property->value != '\0' ? property->value : _ ("unknown"));
    }
  return cs_text_table_print (table, cs_invocation_begin_text (invocation), error);
}

static gboolean
print_table (CsInvocation *invocation, const GArray *properties, GError **error)
{
  g_autoptr (CsTableWriter) writer =
    cs_invocation_begin_table (invocation, (const char *const[]){ "property", "value", NULL });

  for (guint i = 0; i < properties->len; i++)
    {
      const Property *property = &g_array_index (properties, Property, i);

      cs_table_writer_add_text (writer, property->name);
      if (property->count < 0 && *property->value != '\0')
        cs_table_writer_add_text (writer, property->value);
      else
        cs_table_writer_add_index (writer, property->count);
      if (!cs_table_writer_end_row (writer, error))
        return FALSE;
    }
  return cs_table_writer_finish (writer, error);
}

gboolean
cs_info_command (CsInvocation *invocation, GError **error)
{
  g_autoptr (GArray) properties = NULL;

  if (!cs_invocation_parse (invocation, NULL, error) || !cs_invocation_open (invocation, error))
    return FALSE;

  properties = list_properties (invocation);
  return invocation->is_for_people ? print_text (invocation, properties, error)
                                   : print_table (invocation, properties, error);
}
