#include "formats/v4/cs-v4-metrics.h"

#include <glib/gi18n.h>

#include "formats/v4/cs-v4-header.h"

CsV4Scope
cs_v4_scope_from_name (const char *name)
{
  static const char *const names[] = { "execution", "function", "lex_aware" };
  CsV4Scope scope = CS_V4_EXECUTION;

  while (scope < CS_V4_N_SCOPES && g_strcmp0 (name, names[scope]) != 0)
    scope++;
  return scope;
}

gboolean
cs_v4_metric_has_sums (const CsV4Metric *self)
{
  for (CsV4Scope scope = 0; scope < CS_V4_N_SCOPES; scope++)
    if (self->thread_keys[scope] != CS_V4_NO_KEY
        && self->summary_keys[CS_V4_SUM][scope] == CS_V4_NO_KEY)
      return FALSE;
  return TRUE;
}

static void
clear_metric (gpointer data)
{
  g_free (((CsV4Metric *) data)->name);
}

static CsV4Scope
read_scope (CsReader *meta, guint64 record)
{
  g_autofree char *name = cs_v4_dup_string (meta, cs_reader_le64 (meta, record));

  return cs_v4_scope_from_name (name);
}

/* No key may serve twice, which also bounds the work that a damaged table can cause. */
static CsV4Key
claim_key (CsReader *meta, guint64 offset, guint8 *is_taken)
{
  const guint16 key = cs_reader_le16 (meta, offset);

  if (is_taken[key])
    cs_reader_fail (meta, _ ("two metrics have the same id"));
  is_taken[key] = TRUE;
  return key;
}

static void
read_thread_keys (CsReader *meta, const CsV4Table *table, guint8 *is_taken, CsV4Metric *metric)
{
  for (guint i = 0;
       i < table->count
       && cs_reader_expect_array (meta, table->offset, table->count, table->stride, 10);
       i++)
    {
      const guint64 record = cs_v4_table_locate (table, i);
      const CsV4Scope scope = read_scope (meta, record);
      const CsV4Key key = claim_key (meta, record + 0x08, is_taken);

      if (scope < CS_V4_N_SCOPES)
        metric->thread_keys[scope] = key;
    }
}

static void
read_summary_keys (CsReader *meta, const CsV4Table *table, guint8 *is_taken, CsV4Metric *metric)
{
  for (guint i = 0;
       i < table->count
       && cs_reader_expect_array (meta, table->offset, table->count, table->stride, 20);
       i++)
    {
      const guint64 record = cs_v4_table_locate (table, i);
      const CsV4Scope scope = read_scope (meta, record);
      const guint8 combiner = cs_reader_byte (meta, record + 0x10);
      const CsV4Key key = claim_key (meta, record + 0x12, is_taken);
      g_autofree char *formula = cs_v4_dup_string (meta, record + 0x08);

      if (scope < CS_V4_N_SCOPES && combiner < CS_V4_N_COMBINERS && g_str_equal (formula, "$$"))
        metric->summary_keys[combiner][scope] = key;
    }
}

GArray *
cs_v4_read_metrics (CsReader *meta)
{
  const guint64 section = cs_v4_find_section (meta, CS_V4_META_METRICS);
  const CsV4Table table = cs_v4_read_table (meta, CS_V4_META_METRICS, 28);
  g_autofree guint8 *taken_thread_keys = g_new0 (guint8, CS_V4_N_KEYS);
  g_autofree guint8 *taken_summary_keys = g_new0 (guint8, CS_V4_N_KEYS);
  GArray *metrics = g_array_new (FALSE, FALSE, sizeof (CsV4Metric));

  g_array_set_clear_func (metrics, clear_metric);
  if (table.count > CS_V4_N_KEYS)
    cs_reader_fail (meta, _ ("it lists more metrics than the format can number"));

  for (guint i = 0; i < table.count && meta->error == NULL; i++)
    {
      const guint64 record = cs_v4_table_locate (&table, i);
      const CsV4Table instances = { cs_reader_le64 (meta, record + 0x08),
                                    cs_reader_le16 (meta, record + 0x18),
                                    cs_reader_byte (meta, section + 0x0d) };
      const CsV4Table summaries = { cs_reader_le64 (meta, record + 0x10),
                                    cs_reader_le16 (meta, record + 0x1a),
                                    cs_reader_byte (meta, section + 0x0e) };
      CsV4Metric metric = { .name = cs_v4_dup_string (meta, record) };

      for (CsV4Scope scope = 0; scope < CS_V4_N_SCOPES; scope++)
        {
          metric.thread_keys[scope] = CS_V4_NO_KEY;
          for (CsV4Combiner combiner = 0; combiner < CS_V4_N_COMBINERS; combiner++)
            metric.summary_keys[combiner][scope] = CS_V4_NO_KEY;
        }
      read_thread_keys (meta, &instances, taken_thread_keys, &metric);
      read_summary_keys (meta, &summaries, taken_summary_keys, &metric);
      g_array_append_val (metrics, metric);
    }
  return metrics;
}
