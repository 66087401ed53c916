#include "measure/recording/cs-thread-identities.h"

#include "formats/v4/cs-v4-identities.h"
#include "measure/recording/cs-raw-thread.h"

static void
append_text (GString *line, const char *bytes)
{
  g_autofree char *text = g_utf8_make_valid (bytes, -1);

  g_string_append_c (line, '\t');
  g_string_append_uri_escaped (line, text, " " G_URI_RESERVED_CHARS_ALLOWED_IN_PATH, TRUE);
}

static void
append_line (GString *text, const CsRecordedThread *thread)
{
  g_string_append_printf (
    text, "%" G_GINT64_FORMAT "\t%u\t%u\t%d\t%d\t%" G_GINT64_FORMAT "\t%" G_GINT64_FORMAT,
    MAX (thread->process->rank, -1), thread->number, thread->process->process,
    thread->openmp_number != CS_RAW_NO_TEAM, thread->is_helper != FALSE, thread->start,
    thread->end);
  append_text (text, thread->process->host);
  append_text (text, thread->process->program);
  append_text (text, thread->name);
  g_string_append_c (text, '\n');
}

void
cs_plan_add_threads (CsDatabasePlan *plan, const GPtrArray *threads)
{
  GString *text = g_string_new (CS_IDENTITIES_SIGNATURE G_STRINGIFY (CS_IDENTITIES_VERSION) "\n");
  g_autoptr (GHashTable) nodes = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < threads->len; i++)
    {
      CsRecordedThread *thread = threads->pdata[i];
      const char *host = thread->process->host;
      const gint64 rank = thread->process->rank;

      if (!g_hash_table_contains (nodes, host))
        g_hash_table_insert (nodes, (char *) host, GUINT_TO_POINTER (g_hash_table_size (nodes)));

      thread->profile = ++plan->n_profiles;
      cs_database_plan_add_id (
        plan, "NODE",
        (CsProfileId){ .is_physical = TRUE,
                       .logical = GPOINTER_TO_UINT (g_hash_table_lookup (nodes, host)),
                       .physical = g_str_hash (host) });
      if (rank >= 0)
        cs_database_plan_add_id (plan, "RANK", (CsProfileId){ .logical = rank, .physical = rank });
      cs_database_plan_add_id (
        plan, "THREAD", (CsProfileId){ .logical = thread->number, .physical = thread->number });
      append_line (text, thread);
    }
  plan->identities = g_string_free (text, FALSE);
}
