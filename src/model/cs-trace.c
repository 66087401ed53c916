#include "model/cs-trace.h"

#include <glib/gi18n.h>

#define LONG_STEP 1024
#define NO_LINE (-1)

struct _CsTrace
{
  GObject parent_instance;

  CsTree *tree;
  CsTraceSource *source;
  CsThreadList *threads;
  CsTraceLine *lines;
  gint64 origin;
  gint64 length;
  gboolean has_time;

  char *warning;
  int faulty_lines[CS_N_TRACE_FAULTS]; /* atomic */
};

G_DEFINE_FINAL_TYPE (CsTrace, cs_trace, G_TYPE_OBJECT)

static void
cs_trace_finalize (GObject *object)
{
  CsTrace *self = CS_TRACE (object);

  g_clear_pointer (&self->tree, cs_tree_unref);
  g_clear_object (&self->source);
  g_clear_object (&self->threads);
  g_clear_pointer (&self->lines, g_free);
  g_clear_pointer (&self->warning, g_free);

  G_OBJECT_CLASS (cs_trace_parent_class)->finalize (object);
}

static void
cs_trace_class_init (CsTraceClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cs_trace_finalize;
}

static void
cs_trace_init (CsTrace *self)
{
  for (CsTraceFault fault = 0; fault < CS_N_TRACE_FAULTS; fault++)
    self->faulty_lines[fault] = NO_LINE;
}

static guint32
get_slot (const CsTrace *self, guint line)
{
  return cs_thread_list_get (self->threads, line)->slot;
}

/* A line ends at its last record that is in order: a crash can leave zeros after it. */
static gboolean
find_end (CsTrace *self, guint position, GError **error)
{
  CsTraceLine *line = &self->lines[position];
  CsTraceRecord tail[LONG_STEP];

  for (guint step = 2; line->n_records > 1; step = LONG_STEP)
    {
      const guint count = MIN (line->n_records, step);

      if (!cs_trace_read (self, position, line->n_records - count, count, tail, error))
        return FALSE;

      for (guint i = count - 1; i > 0; i--, line->n_records--)
        {
          if (tail[i].time >= MAX (tail[i - 1].time, line->extent.start))
            {
              line->extent.end = tail[i].time;
              return TRUE;
            }
          cs_trace_note_fault (self, CS_TRACE_FAULT_ORDER, position);
        }
    }
  return TRUE;
}

static gboolean
measure_line (CsTrace *self, guint position, GError **error)
{
  CsTraceLine *line = &self->lines[position];
  CsTraceRecord first;

  line->n_records = cs_trace_source_count_records (self->source, get_slot (self, position));
  if (line->n_records == 0)
    return TRUE;
  if (!cs_trace_read (self, position, 0, 1, &first, error))
    return FALSE;

  line->extent = (CsTimeRange){ first.time, first.time };
  return find_end (self, position, error);
}

static void
count_from_earliest (CsTrace *self)
{
  const CsTraceLine *end = self->lines + cs_thread_list_get_length (self->threads);

  self->origin = CS_LATEST_TIME;
  for (const CsTraceLine *line = self->lines; line < end; line++)
    if (line->n_records > 0)
      self->origin = MIN (self->origin, line->extent.start);

  for (CsTraceLine *line = self->lines; line < end; line++)
    if (line->n_records > 0)
      {
        line->extent.start -= self->origin;
        line->extent.end -= self->origin;
        self->length = MAX (self->length, line->extent.end);
        self->has_time |= line->extent.end > line->extent.start;
      }
}

CsTrace *
cs_trace_new (CsTree *tree,
              CsTraceSource *source,
              CsThreadList *threads,
              const char *warning,
              CsProgress *progress,
              GError **error)
{
  g_autoptr (CsTrace) self = g_object_new (CS_TYPE_TRACE, NULL);
  const guint n_lines = cs_thread_list_get_length (threads);

  self->tree = cs_tree_ref (tree);
  self->source = g_object_ref (source);
  self->threads = g_object_ref (threads);
  self->warning = g_strdup (warning);
  self->lines = g_new0 (CsTraceLine, n_lines + 1);

  cs_progress_begin (progress, _ ("Opening the trace"));
  for (guint line = 0; line < n_lines; line++)
    if (!cs_progress_update (progress, line, n_lines, error) || !measure_line (self, line, error))
      return NULL;

  count_from_earliest (self);
  return g_steal_pointer (&self);
}

CsTree *
cs_trace_get_tree (const CsTrace *self)
{
  return self->tree;
}

CsThreadList *
cs_trace_get_threads (const CsTrace *self)
{
  return self->threads;
}

const CsTraceLine *
cs_trace_get_line (const CsTrace *self, guint line)
{
  return &self->lines[line];
}

CsTimeRange
cs_trace_get_extent (const CsTrace *self)
{
  return (CsTimeRange){ 0, self->length };
}

gboolean
cs_trace_is_empty (const CsTrace *self)
{
  return !self->has_time;
}

CsRow
cs_trace_get_idle_row (const CsTrace *self)
{
  return self->tree->n_rows;
}

gboolean
cs_trace_read (const CsTrace *self,
               guint line,
               guint64 first,
               guint count,
               CsTraceRecord *records,
               GError **error)
{
  return cs_trace_read_batch (self, line, &(CsTraceBatch){ records, first, count }, error);
}

gboolean
cs_trace_read_batch (const CsTrace *self, guint line, CsTraceBatch *batch, GError **error)
{
  batch->origin = self->origin;
  return cs_trace_source_read (self->source, get_slot (self, line), batch, error);
}

void
cs_trace_note_fault (CsTrace *self, CsTraceFault fault, guint line)
{
  g_atomic_int_compare_and_exchange (&self->faulty_lines[fault], NO_LINE, (int) line);
}

static char *
dup_fault_message (const CsTrace *self, CsTraceFault fault, guint line)
{
  g_autofree char *label = cs_thread_list_dup_label (self->threads, line);
  g_autofree char *file =
    g_filename_display_basename (cs_trace_source_get_path (self->source, get_slot (self, line)));

  return g_strdup_printf (
    fault == CS_TRACE_FAULT_ORDER
      ? _ ("%s: time runs backwards, as on %s. Records that are out of order are left out.")
      : _ ("%s: records name contexts that the call tree lacks, as on %s. Their time is listed as "
           "<unknown context>."),
    file, label);
}

GPtrArray *
cs_trace_dup_warnings (const CsTrace *self)
{
  GPtrArray *warnings = g_ptr_array_new_with_free_func (g_free);

  if (self->warning != NULL)
    g_ptr_array_add (warnings, g_strdup (self->warning));

  for (CsTraceFault fault = 0; fault < CS_N_TRACE_FAULTS; fault++)
    {
      const int line = g_atomic_int_get (&self->faulty_lines[fault]);

      if (line != NO_LINE)
        g_ptr_array_add (warnings, dup_fault_message (self, fault, line));
    }
  return warnings;
}
