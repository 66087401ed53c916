#pragma once

#include "measure/team/cs-team.h"

G_BEGIN_DECLS

typedef gboolean (*CsWorkerFunc) (const CsTeam *team, gpointer user_data, GError **error);

/* Runs @func on @n_workers threads, or with 0 on one for each core that this process may use. The
 * leader is the calling thread. */
gboolean
cs_thread_team_run (guint n_workers, CsWorkerFunc func, gpointer user_data, GError **error);

G_END_DECLS
