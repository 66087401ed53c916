#pragma once

#include "model/cs-formula.h"
#include "model/cs-progress.h"

G_BEGIN_DECLS

/* The values of a profile over all its threads. Several threads may use it at once. */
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

/* Fills the requested columns. Several inputs take little longer than one, since files store them
 * together. */
gboolean cs_summary_source_read (CsSummarySource *self,
                                 const CsColumnRequest *requests,
                                 guint n_requests,
                                 CsProgress *progress,
                                 GError **error);

G_END_DECLS
