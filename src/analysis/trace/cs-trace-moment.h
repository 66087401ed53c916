#pragma once

#include "model/cs-trace.h"

G_BEGIN_DECLS

/* What one line runs at one time. */
typedef struct
{
  guint line;
  gint64 time;
  CsRow context; /* the idle row for no activity, and CS_NO_ROW where the line has no time */
} CsTraceMoment;

/* A moment in @slice with the context that cs_list_line_history() gives for it. So a click on a
 * pixel finds the kernel that colours it, however little of the pixel's time that takes. */
gboolean cs_find_typical_moment (CsTrace *trace,
                                 guint line,
                                 CsTimeRange slice,
                                 CsTraceMoment *moment,
                                 CsProgress *progress,
                                 GError **error);

G_END_DECLS
