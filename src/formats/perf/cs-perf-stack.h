#pragma once

#include "formats/building/cs-builder.h"

G_BEGIN_DECLS

/* Collects the frames of each sample in turn, and remembers what is known about each function. */
typedef struct _CsPerfStack CsPerfStack;

/* @builder must outlive it. */
CsPerfStack *cs_perf_stack_new (CsBuilder *builder);
void cs_perf_stack_free (CsPerfStack *self);

/* Adds the caller of the last frame. It may change @line, and fails unless that begins with an
 * address. */
gboolean cs_perf_stack_add_frame (CsPerfStack *self, char *line, gsize length);

/* Gives the last frame the source location in a line such as "  solver.c:12". It may change @line,
 * and fails if that is not such a line. */
gboolean cs_perf_stack_add_place (CsPerfStack *self, char *line);

/* Whether the last frame lacks its module, although earlier ones had theirs. */
gboolean cs_perf_stack_is_cut (const CsPerfStack *self);

typedef enum
{
  CS_PERF_ENDING_WHOLE,   /* earlier stacks have ended with the last frame too */
  CS_PERF_ENDING_CUT,     /* there is no frame, or the last has always had a caller */
  CS_PERF_ENDING_UNKNOWN, /* it is new */
} CsPerfEnding;

CsPerfEnding cs_perf_stack_judge_ending (const CsPerfStack *self);

void cs_perf_stack_clear (CsPerfStack *self);

/* Adds the frames to the tree below @top, clears them, and returns the innermost context. */
CsNode cs_perf_stack_take (CsPerfStack *self, CsNode top);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsPerfStack, cs_perf_stack_free)

G_END_DECLS
