#pragma once

#include "measure/hpcrun/cs-hpcrun-modules.h"
#include "measure/hpcrun/cs-hpcrun-profile.h"
#include "measure/hpcrun/cs-hpcrun-survey.h"

G_BEGIN_DECLS

/* The contexts of the function that a node is in, and of its line. */
typedef struct
{
  CsNode frame;
  CsNode last;
} CsHpcrunChain;

/* The nodes of one profile, which become contexts of a draft as they are needed. */
typedef struct _CsHpcrunContexts CsHpcrunContexts;

/* Borrows its arguments. @missing is as in cs_hpcrun_modules_get(). */
CsHpcrunContexts *cs_hpcrun_contexts_new (const CsHpcrunProfile *profile,
                                          CsHpcrunModules *modules,
                                          const CsHpcrunSurvey *survey,
                                          CsDraft *draft,
                                          GPtrArray *missing);
void cs_hpcrun_contexts_free (CsHpcrunContexts *self);

/* The contexts that get a node's own values. */
CsHpcrunChain cs_hpcrun_contexts_find (CsHpcrunContexts *self, guint32 node);

/* The same, for a node that was called from @caller. */
CsHpcrunChain cs_hpcrun_contexts_find_below (CsHpcrunContexts *self, guint32 node, CsNode caller);

/* The module of @node, or NULL for a placeholder. */
const CsHpcrunModule *cs_hpcrun_contexts_get_module (CsHpcrunContexts *self, guint32 node);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsHpcrunContexts, cs_hpcrun_contexts_free)

G_END_DECLS
