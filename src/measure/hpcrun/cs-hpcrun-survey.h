#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Facts about a run that a single profile does not have. */
typedef struct
{
  /* The run's start, in nanoseconds since 1970. It is 0 if that is unknown, or if the run was on
   * another host, so that no local file counts as older. */
  gint64 run_start;

  /* Before version 4, the address in libmonitor at which main() was called. */
  guint64 main_call;
} CsHpcrunSurvey;

/* @profiles has the paths of the folder's .hpcrun files, in order. */
CsHpcrunSurvey cs_hpcrun_survey (const char *folder, const GPtrArray *profiles);

G_END_DECLS
