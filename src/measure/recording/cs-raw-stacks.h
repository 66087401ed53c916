#pragma once

#include "measure/symbols/cs-binaries.h"
#include "sampler/cs-raw-format.h"

G_BEGIN_DECLS

/* The stacks that one thread has logged, which become contexts of a draft as they get cost. */
typedef struct _CsRawStacks CsRawStacks;

/* Cost without a stack is given @program as its module. */
CsRawStacks *cs_raw_stacks_new (CsDraft *draft,
                                CsBinaries *binaries,
                                const char *program,
                                gboolean is_main_thread);
void cs_raw_stacks_free (CsRawStacks *self);

void cs_raw_stacks_add_module (CsRawStacks *self, const CsRawRecord *record);

/* Returns FALSE if @record refers to something that has not been added. */
gboolean cs_raw_stacks_add_node (CsRawStacks *self, const CsRawRecord *record);

gboolean cs_raw_stacks_has_node (const CsRawStacks *self, guint32 node);
CsNode cs_raw_stacks_find_context (CsRawStacks *self, guint32 node);

/* The context for time in the kernel that has no stack. */
CsNode cs_raw_stacks_find_kernel_context (CsRawStacks *self);

/* Whether the stack belongs to a thread that MPI or a GPU's driver runs for itself. */
gboolean cs_raw_stacks_is_helper (const CsRawStacks *self, guint32 node);

G_END_DECLS
