#pragma once

#include "measure/recording/cs-launch.h"
#include "measure/recording/cs-sample-folders.h"

G_BEGIN_DECLS

/* What was recorded, and how. */
typedef struct
{
  char *command;
  GArray *events; /* of CsSampledEvent */
  gboolean has_trace;
  gint64 delay;          /* in nanoseconds before sampling begins, or CS_RAW_PAUSED */
  guint n_ranks;         /* of the launcher that started the recorders; 0 if unknown */
  guint unscaled_events; /* a bit for each that has CS_RAW_UNSCALED */
  char *machine;
  char *date;
  double cpu_seconds; /* as counted by the kernel for the whole command; 0 if unknown */
} CsRecordedRun;

void cs_recorded_run_clear (CsRecordedRun *self);

/* Claims @folder for the run, unless it holds an earlier one. The ranks of a job share it. This
 * also fills in the machine and the date. */
gboolean cs_recorded_run_claim_folder (const CsRecordedRun *self,
                                       const char *folder,
                                       const CsLaunch *launch,
                                       GError **error);

/* The same for a new folder in the current one, named after @program or else the job. Returns its
 * name. */
char *cs_recorded_run_claim_new_folder (const CsRecordedRun *self,
                                        const char *program,
                                        const CsLaunch *launch,
                                        GError **error);

/* The word of @command to name a folder after: the program that an MPI launcher starts, or else the
 * first. @directory is where it runs, or NULL for the current one. */
const char *cs_command_find_program (const char *const *command, const char *directory);

/* The path of the first such folder in @parent that does not exist. */
char *cs_recorded_run_suggest_folder (const char *parent, const char *program);

/* Adds @seconds to the saved run, if possible. @rank is the recorder's, or negative for the whole
 * run's. */
void cs_recorded_run_note_cpu_seconds (const char *folder, gint64 rank, double seconds);

/* The seconds that were added in this way, or 0. */
double cs_recorded_run_read_cpu_seconds (const char *folder, gint64 rank);

/* Releases a folder in which nothing was recorded. */
void cs_recorded_run_release_folder (const char *folder);

gboolean cs_recorded_run_load (CsRecordedRun *self, const char *folder, GError **error);

/* The paths of all recorders' files. */
GPtrArray *cs_recorded_run_list_samples (const char *folder);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CsRecordedRun, cs_recorded_run_clear)

G_END_DECLS
