/* Gives each OpenMP thread of each MPI rank a load of its own, and reports what they spent. */

#include <mpi.h>
#include <omp.h>

#include "../programs/burn.h"

NOT_INLINED static void
compute (int rank, int thread)
{
  char name[32];

  (void) snprintf (name, sizeof name, "rank%d-thread%d", rank, thread);
  report (name, burn (0.1 * (1 + 2 * rank + thread)));
}

NOT_INLINED static void
solve (int rank)
{
#pragma omp parallel num_threads(2)
  compute (rank, omp_get_thread_num ());
}

int
main (int argc, char **argv)
{
  int level, rank;

  MPI_Init_thread (&argc, &argv, MPI_THREAD_FUNNELED, &level);
  MPI_Comm_rank (MPI_COMM_WORLD, &rank);
  solve (rank);
  MPI_Barrier (MPI_COMM_WORLD);
  MPI_Finalize ();
  return 0;
}
