#pragma once

#include "app/state/cs-object.h"
#include "model/cs-progress.h"

G_BEGIN_DECLS

typedef struct
{
  /* Runs in a worker thread and touches nothing but @request. Returns NULL on failure. */
  gpointer (*work) (gconstpointer request, CsProgress *progress, GError **error);

  /* Runs in the main thread, for the latest request only. It owns @result, which is NULL if
   * @error is set. */
  void (*done) (gpointer owner, gpointer result, const GError *error);

  GDestroyNotify free_request;
  GDestroyNotify free_result;
} CsJobFuncs;

/* One kind of background work, in which each request cancels the previous one. Its owner clears it
 * in dispose, after which no result is delivered. The property "busy" says whether a result is
 * pending. */
#define CS_TYPE_JOB (cs_job_get_type ())
G_DECLARE_FINAL_TYPE (CsJob, cs_job, CS, JOB, GObject)

/* @funcs must be static. */
CsJob *cs_job_new (const CsJobFuncs *funcs, gpointer owner);

/* Takes ownership of @request. */
void cs_job_start (CsJob *self, gpointer request);
void cs_job_cancel (CsJob *self);
gboolean cs_job_is_busy (const CsJob *self);

/* The progress of the pending request, or NULL. */
CsProgress *cs_job_get_progress (CsJob *self);

G_END_DECLS
