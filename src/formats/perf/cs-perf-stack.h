#pragma once

#include "formats/building/cs-builder.h"

G_BEGIN_DECLS

/* The frames of one sample after another, and what is known of each function. */
typedef struct _CsPerfStack CsPerfStack;

/* @builder must outlive it. */
CsPerfStack *cs_perf_stack_new (CsBuilder *builder);
void cs_perf_stack_free (CsPerfStack *self);

/* Adds the caller of the last frame. It fails unless @line, which it may change, begins with an
 * address. */
gboolean cs_perf_stack_add_frame (CsPerfStack *self, char *line, gsize length);

/* Gives the last frame the place in a line such as "  solver.c:12", which it may change. It fails
 * if the line is none such. */
gboolean cs_perf_stack_add_place (CsPerfStack *self, char *line);

/* Whether the last frame lacks its module, although earlier ones had theirs. */
gboolean cs_perf_stack_is_cut (const CsPerfStack *self);

void cs_perf_stack_clear (CsPerfStack *self);

/* Adds the frames to the tree below @top, clears them, and gives the innermost context. */
CsNode cs_perf_stack_take (CsPerfStack *self, CsNode top);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsPerfStack, cs_perf_stack_free)

G_END_DECLS
