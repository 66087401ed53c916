#pragma once

#include "analysis/cs-thread-values.h"

G_BEGIN_DECLS

typedef struct
{
  guint position; /* in the CsThreadValues */
  guint series;
  double x; /* slot i spans [i, i + 1] */
} CsPlacedThread;

/* The places of threads along a horizontal axis of slots. Undefined values have no place. */
typedef struct
{
  GArray *threads;          /* of CsPlacedThread, by ascending x */
  GArray *slot_ids;         /* of gint64: the number of each slot's rank, thread or node */
  CsGrouping slots;         /* which of these a slot is */
  gboolean are_ids_ordinal; /* the ids only count the slots from 1 */
  gboolean has_groups;      /* some slot holds several threads */

  /* If ranks have a few threads, each series has the threads at one position within their ranks.
   * This array has each series' gint64 thread number, or CS_UNKNOWN_ID where they differ. Otherwise
   * it is empty, and all threads are in series 0. */
  GArray *series_ids;
} CsPlacement;

/* A slot for each rank, with its threads evenly spaced whatever their numbers. With fewer than two
 * ranks, each thread has a slot; if their numbers repeat, as those of processes do, the ids are
 * ordinal. */
CsPlacement *cs_placement_new_by_rank (const CsThreadValues *values);

/* A slot for each thread, numbered from 1 in ascending order of value. */
CsPlacement *cs_placement_new_sorted (const CsThreadValues *values);

/* Some of the slots of @whole, which then count from 0. */
CsPlacement *cs_placement_new_part (const CsPlacement *whole, guint first_slot, guint n_slots);

void cs_placement_free (CsPlacement *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsPlacement, cs_placement_free)

G_END_DECLS
