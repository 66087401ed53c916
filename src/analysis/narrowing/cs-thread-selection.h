#pragma once

#include "analysis/cs-thread-values.h"
#include "model/cs-experiment.h"

G_BEGIN_DECLS

/* The positions in @list of the threads with these ranks and numbers, as an ascending array of
 * guint. Each list is written like "0-3,8", or NULL for any. */
GArray *cs_choose_threads (const CsThreadList *list,
                           const char *ranks,
                           const char *threads,
                           GError **error);

/* A non-empty set of threads of one experiment group. It is immutable. The constructors use the
 * original of a derived experiment, and the first group for @group 0. They fail with
 * CS_ERROR_MISSING without per-thread values, and with CS_ERROR_USAGE for a mistake in the text. */
#define CS_TYPE_THREAD_SELECTION (cs_thread_selection_get_type ())
G_DECLARE_FINAL_TYPE (CsThreadSelection, cs_thread_selection, CS, THREAD_SELECTION, GObject)

/* Selects @positions, an ascending array of guint, among the first group's @threads. */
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

/* The selected positions in that list, as an ascending array of guint. */
const GArray *cs_thread_selection_get_positions (const CsThreadSelection *self);

/* Gets the lists of ranks and threads that choose exactly this selection, with NULL for a list that
 * is not needed. If no lists can, both are NULL and it returns FALSE. */
gboolean
cs_thread_selection_dup_lists (const CsThreadSelection *self, char **ranks, char **threads);

/* Whether both hold the same threads. Either may be NULL. */
gboolean cs_thread_selection_equal (const CsThreadSelection *self, const CsThreadSelection *other);

/* "rank 3 thread 0", "ranks 0-3,8 (20 of 64 threads)" or "12 of 64 threads". */
char *cs_thread_selection_dup_description (const CsThreadSelection *self);

/* The threads that are not selected; NULL if there are none. */
CsThreadSelection *cs_thread_selection_invert (const CsThreadSelection *self);

/* Whether the selection consists of whole ranks, in a run with several. */
gboolean cs_thread_selection_is_of_ranks (const CsThreadSelection *self);

G_END_DECLS
