#include "cli/mpi/cs-mpi-team.h"

#include <mpi.h>

/* MPI counts in an int. */
#define PIECE_SIZE ((guint64) 1 << 30)
#define TAG 0

/* An error of MPI's ends the whole job, which is its default. */

static void
send_message (const CsTeam *team, guint to, GVariant *message)
{
  g_autoptr (GVariant) typed = g_variant_ref_sink (g_variant_new_variant (message));
  const char *bytes = g_variant_get_data (typed);
  const guint64 size = g_variant_get_size (typed);

  MPI_Send (&size, 1, MPI_UINT64_T, (int) to, TAG, MPI_COMM_WORLD);
  for (guint64 at = 0; at < size; at += PIECE_SIZE)
    MPI_Send (bytes + at, (int) MIN (size - at, PIECE_SIZE), MPI_BYTE, (int) to, TAG,
              MPI_COMM_WORLD);
}

static GVariant *
receive_message (const CsTeam *team, guint from)
{
  g_autoptr (GVariant) typed = NULL;
  guint64 size;
  char *bytes;

  MPI_Recv (&size, 1, MPI_UINT64_T, (int) from, TAG, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  bytes = g_malloc (size);
  for (guint64 at = 0; at < size; at += PIECE_SIZE)
    MPI_Recv (bytes + at, (int) MIN (size - at, PIECE_SIZE), MPI_BYTE, (int) from, TAG,
              MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  typed = g_variant_ref_sink (
    g_variant_new_from_data (G_VARIANT_TYPE_VARIANT, bytes, size, TRUE, g_free, bytes));
  return g_variant_get_variant (typed);
}

CsTeam
cs_mpi_team_join (void)
{
  int rank, size;

  MPI_Comm_rank (MPI_COMM_WORLD, &rank);
  MPI_Comm_size (MPI_COMM_WORLD, &size);
  return (CsTeam){ rank, size, send_message, receive_message };
}
