#pragma once

#include "measure/recording/cs-raw-thread.h"

G_BEGIN_DECLS

/* Adds the threads in the process's file to its draft. If the file is damaged, what comes before
 * the damage is added all the same. */
gboolean cs_raw_process_read (CsRawProcess *self, const char *path, GError **error);

G_END_DECLS
