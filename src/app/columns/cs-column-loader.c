#include "app/columns/cs-column-loader.h"

#include "app/cs-job.h"

struct _CsColumnLoader
{
  GObject parent_instance;

  CsPageState *state;
  CsJob *job;
  GPtrArray *wanted;
};

typedef struct
{
  CsExperiment *experiment;
  GPtrArray *metrics;
} Request;

static guint changed_signal;
static guint failed_signal;

G_DEFINE_FINAL_TYPE (CsColumnLoader, cs_column_loader, G_TYPE_OBJECT)

static void
free_request (gpointer data)
{
  Request *request = data;

  g_object_unref (request->experiment);
  g_ptr_array_unref (request->metrics);
  g_free (request);
}

static gpointer
load_worker (gconstpointer data, CsProgress *progress, GError **error)
{
  const Request *request = data;

  return cs_view_new (request->experiment, request->metrics, progress, error);
}

static void
want_shown_columns (CsColumnLoader *self)
{
  const GPtrArray *shown = cs_page_state_get_columns (self->state);

  g_ptr_array_set_size (self->wanted, 0);
  for (guint i = 0; i < shown->len; i++)
    g_ptr_array_add (self->wanted, g_ptr_array_index (shown, i));
}

static void
loaded_cb (gpointer owner, gpointer result, const GError *error)
{
  CsColumnLoader *self = owner;
  g_autoptr (CsView) view = result;

  if (view != NULL)
    cs_page_state_set_columns (self->state, view, self->wanted);
  else
    {
      want_shown_columns (self);
      g_signal_emit (self, failed_signal, 0, error->message);
    }
  g_signal_emit (self, changed_signal, 0);
}

static const CsJobFuncs load_funcs = {
  .work = load_worker,
  .done = loaded_cb,
  .free_request = free_request,
  .free_result = g_object_unref,
};

static void
cs_column_loader_finalize (GObject *object)
{
  CsColumnLoader *self = CS_COLUMN_LOADER (object);

  g_clear_object (&self->job);
  g_clear_object (&self->state);
  g_clear_pointer (&self->wanted, g_ptr_array_unref);

  G_OBJECT_CLASS (cs_column_loader_parent_class)->finalize (object);
}

static void
cs_column_loader_class_init (CsColumnLoaderClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cs_column_loader_finalize;

  changed_signal = g_signal_new ("changed", CS_TYPE_COLUMN_LOADER, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
  failed_signal = g_signal_new ("failed", CS_TYPE_COLUMN_LOADER, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
cs_column_loader_init (CsColumnLoader *self)
{
  self->job = cs_job_new (&load_funcs, self);
  self->wanted = g_ptr_array_new ();
}

CsColumnLoader *
cs_column_loader_new (CsPageState *state)
{
  CsColumnLoader *self = g_object_new (CS_TYPE_COLUMN_LOADER, NULL);

  self->state = g_object_ref (state);
  want_shown_columns (self);
  return self;
}

gboolean
cs_column_loader_is_busy (const CsColumnLoader *self)
{
  return cs_job_get_progress (self->job) != NULL;
}

gboolean
cs_column_loader_is_wanted (const CsColumnLoader *self, const CsMetric *metric)
{
  return g_ptr_array_find (self->wanted, metric, NULL);
}

/* Among the columns of its quantity, by statistic and then cost; without any, at the end. */
static guint
choose_place (const CsColumnLoader *self, const CsMetric *metric)
{
  const CsMetricInfo *info = cs_metric_get_info (metric);
  guint place = self->wanted->len;

  for (guint i = 0; i < self->wanted->len; i++)
    {
      const CsMetricInfo *other = cs_metric_get_info (g_ptr_array_index (self->wanted, i));

      if (!g_str_equal (other->quantity, info->quantity))
        continue;
      if (other->statistic == info->statistic ? other->cost > info->cost
                                              : other->statistic > info->statistic)
        return i;
      place = i + 1;
    }
  return place;
}

void
cs_column_loader_set_wanted (CsColumnLoader *self, CsMetric *metric, gboolean is_wanted)
{
  Request *request;

  if (is_wanted == cs_column_loader_is_wanted (self, metric))
    return;

  if (is_wanted)
    g_ptr_array_insert (self->wanted, (int) choose_place (self, metric), metric);
  else
    g_ptr_array_remove (self->wanted, metric);

  request = g_new (Request, 1);
  request->experiment =
    g_object_ref (cs_view_get_experiment (cs_page_state_get_view (self->state)));
  request->metrics = cs_page_state_list_needed_metrics (self->state, self->wanted);
  cs_job_start (self->job, request);
  g_signal_emit (self, changed_signal, 0);
}
