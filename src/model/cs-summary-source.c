#include "model/cs-summary-source.h"

G_DEFINE_INTERFACE (CsSummarySource, cs_summary_source, G_TYPE_OBJECT)

static void
cs_summary_source_default_init (CsSummarySourceInterface *iface)
{
}

gboolean
cs_summary_source_read (CsSummarySource *self,
                        const CsColumnRequest *requests,
                        guint n_requests,
                        CsProgress *progress,
                        GError **error)
{
  g_return_val_if_fail (CS_IS_SUMMARY_SOURCE (self), FALSE);

  return CS_SUMMARY_SOURCE_GET_IFACE (self)->read (self, requests, n_requests, progress, error);
}
