#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* A job's progress, and whether it should stop. The worker writes it, and any thread may poll it.
 * Functions that take one accept NULL, for a job that nobody watches. */
#define CS_TYPE_PROGRESS (cs_progress_get_type ())
G_DECLARE_FINAL_TYPE (CsProgress, cs_progress, CS, PROGRESS, GObject)

CsProgress *cs_progress_new (GCancellable *cancellable);

/* @stage is a static, translated string. */
void cs_progress_begin (CsProgress *self, const char *stage);

/* Fails with G_IO_ERROR_CANCELLED once the job is cancelled. */
gboolean cs_progress_update (CsProgress *self, guint64 done, guint64 total, GError **error);

/* The current stage, or NULL until the first one begins. */
const char *cs_progress_get_stage (CsProgress *self);
double cs_progress_get_fraction (CsProgress *self);

/* The result may be NULL. */
GCancellable *cs_progress_get_cancellable (const CsProgress *self);

G_END_DECLS
