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

/* Makes a recording's folder a database, and leaves its samples as they are. Where there are ranks,
 * other processes are the launcher's, and are left out unless it @keeps_all_processes. */
gboolean cs_analyze (const char *folder,
                     gboolean keeps_all_processes,
                     CsAnalysis *analysis,
                     CsProgress *progress,
                     GError **error);

gboolean cs_is_analyzed (const char *folder);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CsAnalysis, cs_analysis_clear)

G_END_DECLS
