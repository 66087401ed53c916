#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* What one profile cannot tell of the run that it is from. */
typedef struct
{
  /* In nanoseconds since 1970. It is 0 if that is unknown, or if the run was not on this host, so
   * that none of our files is older. */
  gint64 run_start;

  /* Before version 4, the address in libmonitor at which main() was called. */
  guint64 main_call;
} CsHpcrunSurvey;

/* @profiles has the paths of the folder's .hpcrun files, in order. */
CsHpcrunSurvey cs_hpcrun_survey (const char *folder, const GPtrArray *profiles);

G_END_DECLS
