#pragma once

#include "model/cs-progress.h"

G_BEGIN_DECLS

/* Shows the progress of long work on standard error, and erases it when freed. */
typedef struct _CsProgressLine CsProgressLine;

CsProgressLine *cs_progress_line_new (CsProgress *progress);
void cs_progress_line_free (CsProgressLine *self);

G_END_DECLS
