#pragma once

#include "measure/cs-child.h"

G_BEGIN_DECLS

typedef struct
{
  const char *const *command;
  const char *const *events; /* optional; see cs_sampled_events_parse() */
  gboolean has_trace;
  const char *folder;
} CsRecording;

/* This process's, if an MPI launcher has started it; otherwise negative. */
gint64 cs_get_own_rank (void);

/* Runs the command as cs_child_run() does, and leaves its samples in the folder. All that can be
 * checked is checked before it starts. */
gboolean cs_record (const CsRecording *recording, CsChildOutcome *outcome, GError **error);

G_END_DECLS
