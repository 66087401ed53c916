#pragma once

#include "model/cs-progress.h"

G_BEGIN_DECLS

typedef struct
{
  guint n_threads;
  guint64 n_samples;
  GPtrArray *warnings;
} CsAnalysis;

void cs_analysis_clear (CsAnalysis *self);

/* Makes @output a database from the recording in @folder, which may be the same. It leaves the
 * samples as they are. Where there are ranks, launchers and other processes without real cost are
 * left out unless it @keeps_all_processes. */
gboolean cs_analyze (const char *folder,
                     const char *output,
                     gboolean keeps_all_processes,
                     CsAnalysis *analysis,
                     CsProgress *progress,
                     GError **error);

gboolean cs_is_analyzed (const char *folder);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CsAnalysis, cs_analysis_clear)

G_END_DECLS
