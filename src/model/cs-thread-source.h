#pragma once

#include "model/cs-formula.h"
#include "model/cs-progress.h"
#include "model/cs-thread-list.h"
#include "model/cs-tree.h"

G_BEGIN_DECLS

/* The values of a profile on each thread, read on demand. It may be used from several threads
 * at once. */
#define CS_TYPE_THREAD_SOURCE (cs_thread_source_get_type ())
G_DECLARE_INTERFACE (CsThreadSource, cs_thread_source, CS, THREAD_SOURCE, GObject)

struct _CsThreadSourceInterface
{
  GTypeInterface parent_interface;

  guint (*get_group) (CsThreadSource *self);
  CsThreadList *(*get_threads) (CsThreadSource *self);
  gboolean (*has_input) (CsThreadSource *self, CsInput input);
  gboolean (*add_rows) (CsThreadSource *self,
                        CsInput input,
                        const GArray *rows,
                        double *values,
                        CsProgress *progress,
                        GError **error);
};

/* A database made from several measurements numbers these experiment groups from 1. */
guint cs_thread_source_get_group (CsThreadSource *self);

CsThreadList *cs_thread_source_get_threads (CsThreadSource *self);
gboolean cs_thread_source_has_input (CsThreadSource *self, CsInput input);

/* Adds the value of each CsRow in @rows to @values, which has one entry per thread. */
gboolean cs_thread_source_add_rows (CsThreadSource *self,
                                    CsInput input,
                                    const GArray *rows,
                                    double *values,
                                    CsProgress *progress,
                                    GError **error);

G_END_DECLS
