#pragma once

#include "analysis/trace/cs-stack-cut.h"
#include "model/cs-trace.h"

G_BEGIN_DECLS

/* Deeper frames get no box. */
#define CS_MAX_STACK_LEVELS 256

/* A stretch of time during which a line's stack has one frame. */
typedef struct
{
  CsRow frame;
  guint depth; /* from 1 */
  CsTimeRange range;
} CsStackBox;

/* One line's call stack over time, whatever the size of the picture. It never changes. */
typedef struct
{
  CsTrace *trace;
  CsStackCut *cut;
  guint line;
  CsTimeRange range;
  GArray *boxes; /* of CsStackBox */
  guint n_levels;
} CsLineStacks;

/* It tells @width slices of time apart. It reads the line, so it belongs in a worker thread. */
CsLineStacks *cs_line_stacks_new (CsTrace *trace,
                                  CsStackCut *cut,
                                  guint line,
                                  CsTimeRange range,
                                  guint width,
                                  CsProgress *progress,
                                  GError **error);
void cs_line_stacks_free (CsLineStacks *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsLineStacks, cs_line_stacks_free)

G_END_DECLS
