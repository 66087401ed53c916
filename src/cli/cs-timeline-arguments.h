#pragma once

#include "cli/cs-invocation.h"
#include "report/timeline/cs-timeline-chart.h"

G_BEGIN_DECLS

/* The command line's options for a picture of a trace. */
typedef struct
{
  char *highlight;
  char *sort;
  GStrv paints;

  GPtrArray *overrides;
} CsTimelineArguments;

void cs_timeline_arguments_clear (CsTimelineArguments *self);

/* Parses the texts, once the options have been read. */
gboolean
cs_timeline_arguments_check (CsTimelineArguments *self, CsInvocation *invocation, GError **error);

gboolean cs_timeline_arguments_draw (const CsTimelineArguments *self,
                                     CsInvocation *invocation,
                                     CsTraceRegion *region,
                                     CsStackCut *cut,
                                     GError **error);

G_END_DECLS
