#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* A process that is killed in a long wait has taken no sample of it. So each second, this notes in
 * the file of each of @rank's processes on this host that it is still alive. A negative @rank
 * stands for all of them. */
typedef struct _CsPulse CsPulse;

CsPulse *cs_pulse_start (const char *folder, gint64 rank);

/* The @child was alive until now. */
void cs_pulse_stop (CsPulse *self, GPid child);

G_END_DECLS
