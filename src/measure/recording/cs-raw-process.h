#pragma once

#include "measure/recording/cs-raw-thread.h"

G_BEGIN_DECLS

/* Stores the threads of the file at @path, and adds a CsRecordedThread for each to @recorded. If
 * the file is damaged, the records before the damage are kept. */
gboolean
cs_raw_process_read (CsRawProcess *self, const char *path, GArray *recorded, GError **error);

G_END_DECLS
