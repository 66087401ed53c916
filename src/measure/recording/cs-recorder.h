#pragma once

#include "measure/cs-child.h"
#include "sampler/cs-raw-format.h"

G_BEGIN_DECLS

typedef struct
{
  const char *const *command;
  const char *const *events; /* optional; see cs_sampled_events_parse() */
  gboolean has_trace;
  gint64 delay;                /* in nanoseconds before sampling begins, or CS_RAW_PAUSED */
  const char *folder;          /* NULL for a new one in the current folder */
  void (*waiting_func) (void); /* see cs_child_run_all() */
} CsRecording;

typedef struct
{
  CsChildOutcome child;
  char *folder;
  gint64 rank;   /* if other recorders may still be at work; otherwise negative */
  char *warning; /* optional */
} CsRecordingOutcome;

void cs_recording_outcome_clear (CsRecordingOutcome *self);

/* Runs the command as cs_child_run_all() does, and leaves its samples in the folder. All that can
 * be checked is checked before it starts. */
gboolean cs_record (const CsRecording *recording, CsRecordingOutcome *outcome, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CsRecordingOutcome, cs_recording_outcome_clear)

G_END_DECLS
