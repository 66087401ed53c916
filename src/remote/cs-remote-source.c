#include "remote/cs-remote-source.h"

#include <errno.h>

#include "rpc/cs-value-calls.h"

struct _CsRemoteSource
{
  GObject parent_instance;

  CsProxy *proxy;
  guint32 n_rows;

  guint group;
  gboolean is_quick_by_row;
  GArray *has_input; /* of guint8 */
  CsThreadList *threads;
};

static void cs_remote_source_summary_init (CsSummarySourceInterface *iface);
static void cs_remote_source_threads_init (CsThreadSourceInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (CsRemoteSource,
                               cs_remote_source,
                               G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (CS_TYPE_SUMMARY_SOURCE,
                                                      cs_remote_source_summary_init)
                                 G_IMPLEMENT_INTERFACE (CS_TYPE_THREAD_SOURCE,
                                                        cs_remote_source_threads_init))

static gboolean
cs_remote_source_read (CsSummarySource *source,
                       const CsColumnRequest *requests,
                       guint n_requests,
                       CsProgress *progress,
                       GError **error)
{
  const CsRemoteSource *self = CS_REMOTE_SOURCE (source);

  return cs_proxy_read_columns (self->proxy, self->n_rows, requests, n_requests, progress, error);
}

static guint
cs_remote_source_get_group (CsThreadSource *source)
{
  return CS_REMOTE_SOURCE (source)->group;
}

static CsThreadList *
cs_remote_source_get_threads (CsThreadSource *source)
{
  return CS_REMOTE_SOURCE (source)->threads;
}

static gboolean
cs_remote_source_has_input (CsThreadSource *source, CsInput input)
{
  const GArray *flags = CS_REMOTE_SOURCE (source)->has_input;

  return input < flags->len && g_array_index (flags, guint8, input);
}

static gboolean
cs_remote_source_is_quick_by_row (CsThreadSource *source)
{
  return CS_REMOTE_SOURCE (source)->is_quick_by_row;
}

static gboolean
cs_remote_source_add_rows (CsThreadSource *source,
                           CsInput input,
                           const GArray *rows,
                           double *values,
                           CsProgress *progress,
                           GError **error)
{
  return cs_proxy_add_rows (CS_REMOTE_SOURCE (source)->proxy, source, input, rows, values, progress,
                            error);
}

static gboolean
cs_remote_source_scan (CsThreadSource *source,
                       const CsScanRequest *request,
                       CsProgress *progress,
                       GError **error)
{
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED, g_strerror (ENOTSUP));
  g_return_val_if_reached (FALSE);
}

static void
cs_remote_source_summary_init (CsSummarySourceInterface *iface)
{
  iface->read = cs_remote_source_read;
}

static void
cs_remote_source_threads_init (CsThreadSourceInterface *iface)
{
  iface->get_group = cs_remote_source_get_group;
  iface->get_threads = cs_remote_source_get_threads;
  iface->has_input = cs_remote_source_has_input;
  iface->is_quick_by_row = cs_remote_source_is_quick_by_row;
  iface->add_rows = cs_remote_source_add_rows;
  iface->scan = cs_remote_source_scan;
}

static void
cs_remote_source_finalize (GObject *object)
{
  CsRemoteSource *self = CS_REMOTE_SOURCE (object);

  g_clear_object (&self->proxy);
  g_clear_object (&self->threads);
  g_clear_pointer (&self->has_input, g_array_unref);

  G_OBJECT_CLASS (cs_remote_source_parent_class)->finalize (object);
}

static void
cs_remote_source_class_init (CsRemoteSourceClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cs_remote_source_finalize;
}

static void
cs_remote_source_init (CsRemoteSource *self)
{
}

CsSummarySource *
cs_remote_source_new_summary (CsProxy *proxy, guint32 n_rows)
{
  CsRemoteSource *self = g_object_new (CS_TYPE_REMOTE_SOURCE, NULL);

  self->proxy = g_object_ref (proxy);
  self->n_rows = n_rows;
  return CS_SUMMARY_SOURCE (self);
}

GVariant *
cs_thread_source_describe (CsThreadSource *source, guint n_inputs)
{
  g_autofree guint8 *has_input = g_new (guint8, n_inputs);

  for (CsInput input = 0; input < n_inputs; input++)
    has_input[input] = cs_thread_source_has_input (source, input) != FALSE;
  return g_variant_new ("(ub**)", cs_thread_source_get_group (source),
                        cs_thread_source_is_quick_by_row (source), cs_pack (has_input, n_inputs, 1),
                        cs_thread_list_describe (cs_thread_source_get_threads (source)));
}

CsThreadSource *
cs_remote_source_new_threads (CsProxy *proxy, GVariant *description, GError **error)
{
  g_autoptr (CsRemoteSource) self = g_object_new (CS_TYPE_REMOTE_SOURCE, NULL);
  g_autoptr (GVariant) flags = NULL;
  g_autoptr (GVariant) threads = NULL;

  g_variant_get (description, "(ub**)", &self->group, &self->is_quick_by_row, &flags, &threads);
  self->proxy = g_object_ref (proxy);
  self->has_input = cs_unpack (flags, 1, NULL);
  self->threads = cs_thread_list_new_from_description (threads, NULL);
  if (self->threads != NULL && self->group != CS_ALL_VALUES)
    return CS_THREAD_SOURCE (g_steal_pointer (&self));

  cs_fail_as_malformed (error);
  return NULL;
}
