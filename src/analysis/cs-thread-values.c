#include "analysis/cs-thread-values.h"

struct _CsThreadValues
{
  GObject parent_instance;

  CsMetric *metric;
  CsThreadList *threads;
  guint length;
  guint *positions; /* in the thread list */
  double *values;
  double total;
  CsSpread spread;
  CsThreadValues *auxiliary;
};

G_DEFINE_FINAL_TYPE (CsThreadValues, cs_thread_values, G_TYPE_OBJECT)

static void
cs_thread_values_finalize (GObject *object)
{
  CsThreadValues *self = CS_THREAD_VALUES (object);

  g_clear_object (&self->metric);
  g_clear_object (&self->threads);
  g_clear_object (&self->auxiliary);
  g_clear_pointer (&self->positions, g_free);
  g_clear_pointer (&self->values, g_free);

  G_OBJECT_CLASS (cs_thread_values_parent_class)->finalize (object);
}

static void
cs_thread_values_class_init (CsThreadValuesClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cs_thread_values_finalize;
}

static void
cs_thread_values_init (CsThreadValues *self)
{
}

CsThreadValues *
cs_thread_values_new (CsMetric *metric,
                      CsThreadList *threads,
                      const double *values,
                      const gboolean *is_listed)
{
  CsThreadValues *self = g_object_new (CS_TYPE_THREAD_VALUES, NULL);
  const guint n_threads = cs_thread_list_get_length (threads);

  self->metric = g_object_ref (metric);
  self->total = cs_metric_get_total (metric);
  self->threads = g_object_ref (threads);
  self->positions = g_new (guint, n_threads);
  self->values = g_new (double, n_threads);
  for (guint i = 0; i < n_threads; i++)
    if (is_listed == NULL || is_listed[i])
      {
        self->positions[self->length] = i;
        self->values[self->length++] = values[i];
      }
  self->spread = cs_spread_compute (self->values, self->length);
  return self;
}

double
cs_thread_values_get_total (const CsThreadValues *self)
{
  return self->total;
}

void
cs_thread_values_set_total (CsThreadValues *self, double total)
{
  self->total = total;
}

const CsThreadValues *
cs_thread_values_get_auxiliary (const CsThreadValues *self)
{
  return self->auxiliary;
}

void
cs_thread_values_set_auxiliary (CsThreadValues *self,
                                const double *values,
                                const gboolean *is_auxiliary)
{
  for (guint i = 0; self->auxiliary == NULL && i < cs_thread_list_get_length (self->threads); i++)
    if (is_auxiliary[i])
      self->auxiliary = cs_thread_values_new (self->metric, self->threads, values, is_auxiliary);
}

static gboolean
has_cost (const CsThreadValues *self)
{
  return self->spread.count > 0 && (self->spread.min != 0 || self->spread.max != 0);
}

CsThreadValues *
cs_thread_values_get_drawn (CsThreadValues *self)
{
  return self->auxiliary != NULL && !has_cost (self) && has_cost (self->auxiliary) ? self->auxiliary
                                                                                   : self;
}

CsMetric *
cs_thread_values_get_metric (const CsThreadValues *self)
{
  return self->metric;
}

CsGrouping
cs_thread_values_get_grouping (const CsThreadValues *self)
{
  return cs_thread_list_get_grouping (self->threads);
}

guint
cs_thread_values_get_length (const CsThreadValues *self)
{
  return self->length;
}

guint
cs_thread_values_get_n_unlisted (const CsThreadValues *self)
{
  return cs_thread_list_get_length (self->threads) - self->length
         - (self->auxiliary != NULL ? self->auxiliary->length : 0);
}

const double *
cs_thread_values_get_values (const CsThreadValues *self)
{
  return self->values;
}

const CsThread *
cs_thread_values_get_thread (const CsThreadValues *self, guint position)
{
  g_return_val_if_fail (position < self->length, NULL);

  return cs_thread_list_get (self->threads, self->positions[position]);
}

guint
cs_thread_values_get_list_position (const CsThreadValues *self, guint position)
{
  g_return_val_if_fail (position < self->length, 0);

  return self->positions[position];
}

char *
cs_thread_values_dup_label (const CsThreadValues *self, guint position)
{
  g_return_val_if_fail (position < self->length, NULL);

  return cs_thread_list_dup_label (self->threads, self->positions[position]);
}

char *
cs_thread_values_dup_description (const CsThreadValues *self, guint position)
{
  g_return_val_if_fail (position < self->length, NULL);

  return cs_thread_list_dup_description (self->threads, self->positions[position]);
}

const CsSpread *
cs_thread_values_get_spread (const CsThreadValues *self)
{
  return &self->spread;
}
