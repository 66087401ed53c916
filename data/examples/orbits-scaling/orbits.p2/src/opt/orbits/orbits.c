/* SPDX-License-Identifier: MIT */

/* Follows many particles around a cloud of mass, and counts those that escape. The ranks
 * share the particles, but not the work of tabulating the force. */

#include <math.h>
#include <mpi.h>
#include <stdio.h>

#define N_PARTICLES 3200
#define N_STEPS 100000
#define TIME_STEP 0.001
#define TABLE_SIZE 4096
#define N_SEGMENTS 20000
#define REACH 8.0

static double forces[TABLE_SIZE];

/* The serial section: every rank works out the whole table. */
__attribute__ ((noinline)) static void
tabulate_force (void)
{
  for (int i = 0; i < TABLE_SIZE; i++)
    {
      const double radius = REACH * (i + 0.5) / TABLE_SIZE;

      for (int segment = 0; segment < N_SEGMENTS; segment++)
        {
          const double offset = radius - (double) segment / N_SEGMENTS;
          const double squared = offset * offset + 1;

          forces[i] += offset / (squared * sqrt (squared)) / N_SEGMENTS;
        }
    }
}

__attribute__ ((noinline)) static int
follow_particle (int particle)
{
  double x = 1 + (double) particle / N_PARTICLES;
  double y = 0;
  double vx = 0;
  double vy = 0.5 + 0.4 * particle / N_PARTICLES;

  for (int step = 0; step < N_STEPS; step++)
    {
      const double radius = sqrt (x * x + y * y);
      double pull;

      if (radius >= REACH)
        return 1;

      pull = TIME_STEP * forces[(int) (radius / REACH * TABLE_SIZE)] / radius;
      vx -= pull * x;
      vy -= pull * y;
      x += TIME_STEP * vx;
      y += TIME_STEP * vy;
    }
  return 0;
}

int
main (int argc, char **argv)
{
  int rank;
  int n_ranks;
  int escaped = 0;
  int total = 0;

  MPI_Init (&argc, &argv);
  MPI_Comm_rank (MPI_COMM_WORLD, &rank);
  MPI_Comm_size (MPI_COMM_WORLD, &n_ranks);

  tabulate_force ();
  for (int particle = rank; particle < N_PARTICLES; particle += n_ranks)
    escaped += follow_particle (particle);

  MPI_Reduce (&escaped, &total, 1, MPI_INT, MPI_SUM, 0, MPI_COMM_WORLD);
  if (rank == 0)
    printf ("%d of %d particles escaped\n", total, N_PARTICLES);
  MPI_Finalize ();
  return 0;
}
