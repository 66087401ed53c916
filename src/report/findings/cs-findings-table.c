#include "report/findings/cs-findings-table.h"

#include <math.h>

#include "report/cs-group-words.h"
#include "report/findings/cs-finding-words.h"

typedef struct
{
  const char *finding;
  const char *name;
  double value;
  double share;
  const char *detail;
} Record;

static const char *const finding_words[] = {
  [CS_FINDING_CHANGE] = "change",
  [CS_FINDING_LOAD_BALANCE] = "load-balance",
  [CS_FINDING_COMMUNICATION] = "communication",
  [CS_FINDING_GROUP] = "group",
  [CS_FINDING_HOT_PATH] = "hot-path",
  [CS_FINDING_IMBALANCE] = "imbalance",
  [CS_FINDING_WAITING] = "waiting",
  [CS_FINDING_GPU_KERNELS] = "gpu-kernels",
  [CS_FINDING_GPU_COPIES] = "gpu-copies",
  [CS_FINDING_KERNEL] = "kernel",
  [CS_FINDING_LAUNCHER] = "kernel",
  [CS_FINDING_FUNCTION] = "function",
  [CS_FINDING_LOOP] = "loop",
  [CS_FINDING_FAILED_UNWINDS] = "failed-unwinds",
};

static const char *const waiting_words[CS_N_WAITINGS] = {
  [CS_WAITING_MPI] = "MPI",
  [CS_WAITING_OPENMP] = "OpenMP",
  [CS_WAITING_GPU] = "GPU",
  [CS_WAITING_SYSTEM] = "system",
};

static const char *const topic_words[CS_N_TOPICS] = {
  [CS_TOPIC_CHANGES] = "change",
  [CS_TOPIC_HOT_PATH] = "hot-path",
  [CS_TOPIC_IMBALANCE] = "imbalance",
  [CS_TOPIC_FUNCTIONS] = "function",
};

static gboolean
write_record (CsTableWriter *writer, const Record *record, GError **error)
{
  cs_table_writer_add_text (writer, record->finding);
  cs_table_writer_add_text (writer, record->name);
  cs_table_writer_add_number (writer, record->value);
  cs_table_writer_add_number (writer, 100 * record->share);
  cs_table_writer_add_text (writer, record->detail);
  return cs_table_writer_end_row (writer, error);
}

static gboolean
write_count (CsTableWriter *writer, const char *word, guint count, GError **error)
{
  return count == 0 || write_record (writer, &(Record){ word, "", count, NAN, "" }, error);
}

static gboolean
write_run (CsTableWriter *writer, const CsFindings *self, GError **error)
{
  const Record total =
    self->metric != NULL
      ? (Record){ "total", cs_metric_get_info (self->metric)->quantity, self->total, 1, "" }
      : (Record){ "unavailable", "total", NAN, NAN, cs_findings_explain_nothing (self) };

  return write_record (writer, &(Record){ "program", cs_findings_get_title (self), NAN, NAN, "" },
                       error)
         && write_count (writer, "ranks", self->n_ranks, error)
         && write_count (writer, "threads", self->n_threads, error)
         && write_count (writer, "gpu-streams", self->n_gpu_streams, error)
         && write_record (writer, &total, error);
}

static char *
dup_name (const CsFindings *self, const CsFinding *finding)
{
  if (finding->kind == CS_FINDING_LOAD_BALANCE || finding->kind == CS_FINDING_COMMUNICATION)
    return g_strdup ("");
  if (finding->kind == CS_FINDING_GROUP)
    return cs_groups_dup_list (self->groups, finding->group);
  if (finding->kind == CS_FINDING_WAITING)
    return g_strdup (waiting_words[finding->waiting]);
  if (finding->kind == CS_FINDING_GPU_KERNELS || finding->kind == CS_FINDING_GPU_COPIES)
    return g_strdup (cs_metric_get_info (finding->metric)->quantity);
  return finding->kind == CS_FINDING_FAILED_UNWINDS ? g_strdup ("")
                                                    : cs_scope_dup_name (&finding->scope);
}

static gboolean
write_section (CsTableWriter *writer, const CsFindings *self, CsTopic topic, GError **error)
{
  const CsSection *section = &self->sections[topic];

  if (section->unavailable != NULL)
    return write_record (
      writer, &(Record){ "unavailable", topic_words[topic], NAN, NAN, section->unavailable },
      error);

  for (guint i = 0; i < section->findings->len; i++)
    {
      const CsFinding *finding = &g_array_index (section->findings, CsFinding, i);
      g_autofree char *name = dup_name (self, finding);
      g_autofree char *detail = cs_findings_dup_detail (self, finding);
      const Record record = { finding_words[finding->kind], name, finding->value, finding->share,
                              detail };

      if (!write_record (writer, &record, error))
        return FALSE;
    }
  return TRUE;
}

gboolean
cs_findings_write_table (const CsFindings *self, const CsTableSink *sink, GError **error)
{
  static const char *const columns[] = { "finding", "name", "value", "percent", "detail", NULL };
  g_autoptr (CsTableWriter) writer =
    cs_table_writer_new (sink->stream, sink->format, columns, sink->is_terminal);

  if (!write_run (writer, self, error))
    return FALSE;
  for (CsTopic topic = 0; topic < CS_N_TOPICS; topic++)
    if (!write_section (writer, self, topic, error))
      return FALSE;
  return cs_table_writer_finish (writer, error);
}
