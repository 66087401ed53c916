#pragma once

#include "measure/team/cs-team.h"

G_BEGIN_DECLS

/* This process among all those of the job. MPI must have been initialized. */
CsTeam cs_mpi_team_join (void);

G_END_DECLS
