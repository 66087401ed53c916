#pragma once

#include "model/cs-formula.h"
#include "model/cs-progress.h"

G_BEGIN_DECLS

/* The values of a profile over all its threads. It may be used from several threads at once. */
#define CS_TYPE_SUMMARY_SOURCE (cs_summary_source_get_type ())
G_DECLARE_INTERFACE (CsSummarySource, cs_summary_source, CS, SUMMARY_SOURCE, GObject)

/* An array of zeros, one per row of the tree, to be filled with the values of an input. */
typedef struct
{
  CsInput input;
  double *values;
} CsColumnRequest;

struct _CsSummarySourceInterface
{
  GTypeInterface parent_interface;

  gboolean (*read) (CsSummarySource *self,
                    const CsColumnRequest *requests,
                    guint n_requests,
                    CsProgress *progress,
                    GError **error);
};

/* Several inputs cost little more than one, since files store them side by side. */
gboolean cs_summary_source_read (CsSummarySource *self,
                                 const CsColumnRequest *requests,
                                 guint n_requests,
                                 CsProgress *progress,
                                 GError **error);

G_END_DECLS
