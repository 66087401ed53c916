#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* The folder inside a recording that holds its run.ini, and a file for each process. */
#define CS_SAMPLES_FOLDER "samples"

/* What was recorded, and how. */
typedef struct
{
  char *command;
  GArray *events; /* of CsSampledEvent */
  gboolean has_trace;
  char *machine;
  char *date;
  double cpu_seconds; /* the kernel's account of the whole command; 0 if unknown */
} CsRecordedRun;

void cs_recorded_run_clear (CsRecordedRun *self);

/* Takes @folder for the run, unless it holds an earlier one. The ranks of a job share it; @rank is
 * negative outside one. The machine and the date are filled in here. */
gboolean cs_recorded_run_claim_folder (const CsRecordedRun *self,
                                       const char *folder,
                                       gint64 rank,
                                       GError **error);

/* Adds to what was saved, if it can. */
void cs_recorded_run_note_cpu_seconds (const char *folder, double seconds);

/* Gives back a folder in which nothing came to be recorded. */
void cs_recorded_run_release_folder (const char *folder);

gboolean cs_recorded_run_load (CsRecordedRun *self, const char *folder, GError **error);

/* The paths of the processes' files. */
GPtrArray *cs_recorded_run_list_samples (const char *folder);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CsRecordedRun, cs_recorded_run_clear)

G_END_DECLS
