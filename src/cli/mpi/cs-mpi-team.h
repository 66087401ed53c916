#pragma once

#include "measure/team/cs-team.h"

G_BEGIN_DECLS

/* The team of all processes of the MPI job. MPI must have been initialized. */
CsTeam cs_mpi_team_join (void);

G_END_DECLS
