#pragma once

#include "measure/team/cs-team.h"
#include "model/cs-progress.h"

G_BEGIN_DECLS

typedef struct
{
  const char *folder; /* a recording, or a measurement folder of hpcrun */
  const char *output; /* it may be the recording's folder */
  guint n_threads;    /* 0 for one on each core */

  /* For a recording with ranks: also keep launchers and other processes with negligible cost. */
  gboolean keeps_all_processes;

  /* For hpcrun's measurements: files, or folders of them, that the user says are the right ones.
   * Optional. */
  const char *const *binaries;
  const char *const *structures;
} CsAnalysisRequest;

typedef struct
{
  guint n_threads;
  gboolean has_counted_samples; /* hpcrun keeps no count */
  guint64 n_samples;
  GPtrArray *warnings;
  guint n_damages; /* how many of the first warnings are about lost measurements */
} CsAnalysis;

void cs_analysis_clear (CsAnalysis *self);

/* Makes a database, and leaves the samples as they are. Every process of a @team calls it, and only
 * the leader gets the @analysis. Without a team, it runs on threads of this process. */
gboolean cs_analyze (const CsAnalysisRequest *request,
                     const CsTeam *team,
                     CsAnalysis *analysis,
                     CsProgress *progress,
                     GError **error);

gboolean cs_is_analyzed (const char *folder);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CsAnalysis, cs_analysis_clear)

G_END_DECLS
