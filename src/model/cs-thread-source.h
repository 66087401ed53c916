#pragma once

#include "model/cs-formula.h"
#include "model/cs-progress.h"
#include "model/cs-thread-list.h"
#include "model/cs-tree.h"

G_BEGIN_DECLS

/* A part of one thread's value in one row. A row may get several, to be added up. */
typedef struct
{
  CsRow row;
  guint32 operand; /* a position in the request's inputs */
  double value;
} CsCell;

/* Receives all the cells of one thread, in any order. @step is a position in the request's
 * threads. */
typedef void (*CsCellsFunc) (guint step, const GArray *cells, gpointer user_data);

/* A CsCellsFunc that adds up the threads. @user_data has an array of doubles for each input. */
void cs_cells_add_to_columns (guint step, const GArray *cells, gpointer user_data);

typedef struct
{
  const GArray *inputs;       /* of CsInput */
  const GArray *threads;      /* of guint: positions in the thread list, in the order to visit */
  const guint8 *is_requested; /* by row, or NULL for all; a source may give other rows too */
  CsCellsFunc func;
  gpointer user_data;
} CsScanRequest;

/* The values of a profile on each thread, read on demand. Several threads may use it at once. */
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
  gboolean (*scan) (CsThreadSource *self,
                    const CsScanRequest *request,
                    CsProgress *progress,
                    GError **error);
  gboolean (*is_quick_by_row) (CsThreadSource *self);
  gboolean (*verify) (CsThreadSource *self, CsProgress *progress, GError **error);
};

/* The experiment group. A database made from several measurements numbers them from 1. */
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

/* Implements that by a scan, for sources that have no quicker way. */
gboolean cs_thread_source_add_rows_by_scan (CsThreadSource *self,
                                            guint32 n_tree_rows,
                                            CsInput input,
                                            const GArray *rows,
                                            double *values,
                                            CsProgress *progress,
                                            GError **error);

/* Reads whole threads. The time depends on how many values are stored, and not on rows times
 * threads. Several scans may run at once. */
gboolean cs_thread_source_scan (CsThreadSource *self,
                                const CsScanRequest *request,
                                CsProgress *progress,
                                GError **error);

/* Whether each row's values are stored together, so that a few rows are best read one by one. */
gboolean cs_thread_source_is_quick_by_row (CsThreadSource *self);

/* If the values are stored twice, by row and by thread, this reads both copies. It fails with
 * CS_ERROR_DAMAGED unless they agree. */
gboolean cs_thread_source_verify (CsThreadSource *self, CsProgress *progress, GError **error);

G_END_DECLS
