#pragma once

#include "model/cs-progress.h"

G_BEGIN_DECLS

/* Shows on standard error how far long work has come, and wipes it when freed. */
typedef struct _CsProgressLine CsProgressLine;

CsProgressLine *cs_progress_line_new (CsProgress *progress);
void cs_progress_line_free (CsProgressLine *self);

G_END_DECLS
