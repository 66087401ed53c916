#pragma once

#include <glib-object.h>

#include "model/cs-time-range.h"

G_BEGIN_DECLS

/* A part of a thread's identity that the profile does not record. */
#define CS_UNKNOWN_ID (-1)

typedef enum
{
  CS_GROUPING_THREAD,
  CS_GROUPING_RANK,
  CS_GROUPING_NODE,
} CsGrouping;

/* A CPU thread or GPU stream, or after grouping a whole rank or node. */
typedef struct
{
  gint64 node;
  gint64 rank;
  gint64 thread; /* or stream; the numbers within a rank have gaps */
  gint64 gpu_context;
  gint64 process;
  gboolean is_gpu_stream;
  guint32 slot; /* where the reader keeps its values */

  /* Not every format has the remaining fields, which are otherwise 0. */
  GQuark host;
  GQuark program;
  GQuark name;
  guint is_in_team : 1; /* in an OpenMP team, so it counts even without cost */
  /* A library's or script's: part of its rank, but not of means over threads. */
  guint is_helper : 1;
  guint is_auxiliary : 1; /* in a process outside the ranks, which their means leave out */
  CsTimeRange lifetime;   /* since 1970 */
} CsThread;

#define CS_THREAD_INIT                                                                             \
  {                                                                                                \
    CS_UNKNOWN_ID, CS_UNKNOWN_ID, CS_UNKNOWN_ID, CS_UNKNOWN_ID, CS_UNKNOWN_ID                      \
  }

/* An immutable list of threads in order of rank, then thread. */
#define CS_TYPE_THREAD_LIST (cs_thread_list_get_type ())
G_DECLARE_FINAL_TYPE (CsThreadList, cs_thread_list, CS, THREAD_LIST, GObject)

CsThreadList *cs_thread_list_new (const CsThread *threads, guint n_threads);

/* A copy of a list, from its threads in order and their duplicate numbers. */
CsThreadList *cs_thread_list_new_numbered (const CsThread *threads,
                                           const guint *duplicate_numbers,
                                           guint n_threads);

/* The threads at @positions, an ascending array of guint. They keep their labels. */
CsThreadList *cs_thread_list_pick (const CsThreadList *self, const GArray *positions);

/* A list with one entry for each rank or node, and further entries for auxiliary threads. @groups
 * gets each thread's position in that list. */
CsThreadList *cs_thread_list_group (const CsThreadList *self, CsGrouping grouping, guint *groups);

CsGrouping cs_thread_list_get_grouping (const CsThreadList *self);
guint cs_thread_list_get_length (const CsThreadList *self);
const CsThread *cs_thread_list_get (const CsThreadList *self, guint position);

/* The number that distinguishes a thread's label from others with the same rank and number. */
guint cs_thread_list_get_duplicate_number (const CsThreadList *self, guint position);

/* Translates @positions in @other, a list of the same run, to positions in this list. Both are
 * ascending arrays of guint. */
GArray *cs_thread_list_find_all (const CsThreadList *self,
                                 const CsThreadList *other,
                                 const GArray *positions);

/* Every position, as an array of guint. */
GArray *cs_thread_list_dup_positions (const CsThreadList *self);

/* A label such as "rank 3 thread 0". No two are equal, and they are never translated. */
char *cs_thread_list_dup_label (const CsThreadList *self, guint position);

/* The label with further details, for people: "rank 3 thread 1 (writer, ocean, node07)". */
char *cs_thread_list_dup_description (const CsThreadList *self, guint position);

/* The number of distinct ranks; 0 for a run without MPI. */
guint cs_thread_list_count_ranks (const CsThreadList *self);
guint cs_thread_list_count_gpu_streams (const CsThreadList *self);

/* Groups by rank if there are several ranks, and otherwise by thread. */
CsGrouping cs_thread_list_choose_grouping (const CsThreadList *self);

G_END_DECLS
