#pragma once

#include "measure/symbols/cs-binaries.h"
#include "sampler/cs-raw-format.h"

G_BEGIN_DECLS

/* The stacks that one thread has logged, which become contexts of a draft as they get cost. */
typedef struct _CsRawStacks CsRawStacks;

CsRawStacks *cs_raw_stacks_new (CsDraft *draft, CsBinaries *binaries, gboolean is_main_thread);
void cs_raw_stacks_free (CsRawStacks *self);

void cs_raw_stacks_add_module (CsRawStacks *self, const CsRawRecord *record, const char *path);

/* FALSE if it refers to something that has not been added. */
gboolean cs_raw_stacks_add_node (CsRawStacks *self, const CsRawRecord *record);

gboolean cs_raw_stacks_has_node (const CsRawStacks *self, guint32 node);
CsDraftId cs_raw_stacks_find_context (CsRawStacks *self, guint32 node);

G_END_DECLS
