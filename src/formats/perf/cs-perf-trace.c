#include "formats/perf/cs-perf-trace.h"

#include "model/cs-compare.h"

#define MOST_GAPS 100000

/* The duration where no thread has two samples. */
#define LONE_SAMPLE_DURATION 1000000

#define CS_TYPE_PERF_TRACE (cs_perf_trace_get_type ())
G_DECLARE_FINAL_TYPE (CsPerfTrace, cs_perf_trace, CS, PERF_TRACE, GObject)

struct _CsPerfTrace
{
  GObject parent_instance;

  char *path;
  GPtrArray *tracks; /* by slot, an array of CsTraceRecord */
};

static void cs_perf_trace_source_init (CsTraceSourceInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (CsPerfTrace,
                               cs_perf_trace,
                               G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (CS_TYPE_TRACE_SOURCE,
                                                      cs_perf_trace_source_init))

static const char *
cs_perf_trace_get_path (CsTraceSource *source, guint32 slot)
{
  return CS_PERF_TRACE (source)->path;
}

static guint64
cs_perf_trace_count_records (CsTraceSource *source, guint32 slot)
{
  const GArray *records = CS_PERF_TRACE (source)->tracks->pdata[slot];

  return records->len;
}

static gboolean
cs_perf_trace_read (CsTraceSource *source, guint32 slot, CsTraceBatch *batch, GError **error)
{
  const GArray *records = CS_PERF_TRACE (source)->tracks->pdata[slot];

  for (guint i = 0; i < batch->count; i++)
    {
      batch->records[i] = g_array_index (records, CsTraceRecord, batch->first + i);
      batch->records[i].time -= batch->origin;
    }
  batch->is_regular = TRUE;
  return TRUE;
}

static void
cs_perf_trace_source_init (CsTraceSourceInterface *iface)
{
  iface->get_path = cs_perf_trace_get_path;
  iface->count_records = cs_perf_trace_count_records;
  iface->read = cs_perf_trace_read;
}

static void
cs_perf_trace_finalize (GObject *object)
{
  g_free (CS_PERF_TRACE (object)->path);
  g_ptr_array_unref (CS_PERF_TRACE (object)->tracks);

  G_OBJECT_CLASS (cs_perf_trace_parent_class)->finalize (object);
}

static void
cs_perf_trace_class_init (CsPerfTraceClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cs_perf_trace_finalize;
}

static void
cs_perf_trace_init (CsPerfTrace *self)
{
  self->tracks = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
}

/* Also for CsTimedSample, which begins with its time. */
static int
compare_times (gconstpointer a, gconstpointer b)
{
  return CS_COMPARE (*(const gint64 *) a, *(const gint64 *) b);
}

/* perf adjusts the period of a counter so that samples come at an even rate. */
static gint64
find_usual_gap (const GPtrArray *tracks)
{
  g_autoptr (GArray) gaps = g_array_new (FALSE, FALSE, sizeof (gint64));

  for (guint slot = 0; slot < tracks->len; slot++)
    {
      const GArray *track = tracks->pdata[slot];
      const CsTimedSample *samples = (gconstpointer) track->data;

      for (guint i = 1; i < track->len; i += 1 + (guint64) track->len * tracks->len / MOST_GAPS)
        {
          const gint64 gap = samples[i].time - samples[i - 1].time;

          g_array_append_vals (gaps, &gap, gap > 0);
        }
    }
  g_array_sort (gaps, compare_times);
  return gaps->len > 0 ? g_array_index (gaps, gint64, gaps->len / 2) : LONE_SAMPLE_DURATION;
}

/* Samples come a little early or late, so only a gap of half a period more is time off the CPU. */
static GArray *
list_records (const GArray *samples, gint64 usual_gap, CsRow idle)
{
  GArray *records = g_array_new (FALSE, FALSE, sizeof (CsTraceRecord));
  gint64 end = -1;

  for (guint i = 0; i < samples->len; i++)
    {
      const CsTimedSample *sample = &g_array_index (samples, CsTimedSample, i);
      const gint64 duration = sample->duration > 0 ? sample->duration : usual_gap;
      const gboolean follows = end >= 0 && sample->time - end <= duration + duration / 2;
      const gint64 start = follows ? end : MAX (sample->time - duration, end + 1);

      if (sample->time <= start)
        continue;

      g_array_append_vals (records, &(CsTraceRecord){ end, idle }, !follows && end >= 0);
      g_array_append_vals (records, &(CsTraceRecord){ start, sample->node }, 1);
      end = sample->time;
    }
  return g_array_append_vals (records, &(CsTraceRecord){ end, idle }, end >= 0);
}

static CsTrace *
open_trace (const CsExperiment *experiment, gpointer data, CsProgress *progress, GError **error)
{
  const GPtrArray *tracks = data;
  CsTree *tree = cs_experiment_get_tree (experiment);
  g_autoptr (CsPerfTrace) self = g_object_new (CS_TYPE_PERF_TRACE, NULL);
  gint64 usual_gap;

  for (guint slot = 0; slot < tracks->len; slot++)
    g_array_sort (tracks->pdata[slot], compare_times);
  usual_gap = find_usual_gap (tracks);

  self->path = g_strdup (cs_experiment_get_info (experiment)->path);
  for (guint slot = 0; slot < tracks->len; slot++)
    g_ptr_array_add (self->tracks, list_records (tracks->pdata[slot], usual_gap, tree->n_rows));
  return cs_trace_new (
    tree, CS_TRACE_SOURCE (self),
    cs_thread_source_get_threads (cs_experiment_get_thread_sources (experiment)->pdata[0]), NULL,
    progress, error);
}

void
cs_perf_add_trace (CsExperiment *experiment, const CsBuilder *builder, GPtrArray *tracks)
{
  for (guint slot = 0; slot < tracks->len; slot++)
    {
      const GArray *track = tracks->pdata[slot];

      for (guint i = 0; i < track->len; i++)
        g_array_index (track, CsTimedSample, i).node =
          cs_builder_get_row (builder, g_array_index (track, CsTimedSample, i).node);
    }
  cs_experiment_set_trace_opener (experiment, open_trace, g_ptr_array_ref (tracks),
                                  (GDestroyNotify) g_ptr_array_unref);
}
