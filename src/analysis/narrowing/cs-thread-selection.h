#pragma once

#include "analysis/cs-thread-values.h"
#include "model/cs-experiment.h"

G_BEGIN_DECLS

/* The positions in @list, as an ascending array of guint, of the threads with these ranks and
 * numbers. Lists are such as "0-3,8"; NULL leaves that part free. */
GArray *cs_choose_threads (const CsThreadList *list,
                           const char *ranks,
                           const char *threads,
                           GError **error);

/* Some of the threads of one experiment group, never none. It is immutable. The constructors take
 * a derived experiment for its original, and @group 0 for the first. They fail with
 * CS_ERROR_MISSING without per-thread values, and with CS_ERROR_USAGE on a mistake in the text. */
#define CS_TYPE_THREAD_SELECTION (cs_thread_selection_get_type ())
G_DECLARE_FINAL_TYPE (CsThreadSelection, cs_thread_selection, CS, THREAD_SELECTION, GObject)

/* Those of the first group's @threads at @positions, an ascending array of guint. */
CsThreadSelection *cs_thread_selection_new (CsThreadList *threads, const GArray *positions);

CsThreadSelection *cs_thread_selection_new_in_source (CsThreadSource *source,
                                                      const GArray *positions);

/* As for cs_choose_threads(). */
CsThreadSelection *cs_thread_selection_new_from_lists (CsExperiment *experiment,
                                                       guint group,
                                                       const char *ranks,
                                                       const char *threads,
                                                       GError **error);

/* The threads whose labels, such as "rank 3 thread 0", match a glob. */
CsThreadSelection *cs_thread_selection_new_from_pattern (CsExperiment *experiment,
                                                         guint group,
                                                         const char *pattern,
                                                         GError **error);

/* The threads, or all those of the ranks or nodes, at @positions (of guint) in @values. Only the
 * threads in @within (optional) are taken. */
CsThreadSelection *cs_thread_selection_new_from_values (CsExperiment *experiment,
                                                        guint group,
                                                        const CsThreadValues *values,
                                                        const GArray *positions,
                                                        const CsThreadSelection *within,
                                                        GError **error);

guint cs_thread_selection_get_group (const CsThreadSelection *self);

/* All the threads that it chooses from. */
CsThreadList *cs_thread_selection_get_threads (const CsThreadSelection *self);

/* An ascending array of guint, in that list. */
const GArray *cs_thread_selection_get_positions (const CsThreadSelection *self);

/* Gives the lists that choose just these threads, with NULL for one that is not needed. Returns
 * FALSE, with NULL for both, if there are none. */
gboolean
cs_thread_selection_dup_lists (const CsThreadSelection *self, char **ranks, char **threads);

/* Whether both hold the same threads. Either may be NULL. */
gboolean cs_thread_selection_equal (const CsThreadSelection *self, const CsThreadSelection *other);

/* "rank 3 thread 0", "ranks 0-3,8 (20 of 64 threads)" or "12 of 64 threads". */
char *cs_thread_selection_dup_description (const CsThreadSelection *self);

/* The threads that it leaves out; NULL if there are none. */
CsThreadSelection *cs_thread_selection_invert (const CsThreadSelection *self);

/* Whether it has all the threads of some of several ranks, and no others. */
gboolean cs_thread_selection_is_of_ranks (const CsThreadSelection *self);

G_END_DECLS
