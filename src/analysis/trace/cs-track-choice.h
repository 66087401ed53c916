#pragma once

#include "model/cs-trace.h"

G_BEGIN_DECLS

typedef struct
{
  /* Comma-separated globs, each matching whole words of a label: "rank 1" finds "rank 1 thread 0"
   * but not "rank 10 thread 0". A word may be a list of numbers, as in "ranks 0-3,8". Without any
   * glob, every label matches. */
  const char *pattern;
  gboolean takes_cpu;
  gboolean takes_gpu;
  gboolean takes_empty; /* tracks of length zero */
  guint min_samples;    /* the fewest records that a track may have */
} CsTrackChoice;

#define CS_ALL_TRACKS ((CsTrackChoice){ "", TRUE, TRUE, TRUE, 0 })

/* The initial choice for a picture: all but the empty tracks, which changes no figure. Empty tracks
 * are kept if there are no others, or if one is a GPU stream, whose idleness counts for blame. */
CsTrackChoice cs_track_choice_get_default (const CsTrace *trace);

/* How many of @tracks, an array of guint, are empty. */
guint cs_tracks_count_empty (const GArray *tracks, const CsTrace *trace);

/* The copy has a pattern of its own. */
CsTrackChoice *cs_track_choice_copy (const CsTrackChoice *self);
void cs_track_choice_free (CsTrackChoice *self);

gboolean cs_track_choice_equal (const CsTrackChoice *self, const CsTrackChoice *other);

/* The tracks that @choice selects, as an ascending array of guint. It may be empty. */
GArray *cs_choose_tracks (const CsTrace *trace, const CsTrackChoice *choice);

/* Removes from such an array the tracks that have fewer than @min_samples records. */
void cs_tracks_drop_sparse (GArray *tracks, const CsTrace *trace, guint min_samples);

/* The most records that any of @tracks has. */
guint64 cs_tracks_count_most_samples (const GArray *tracks, const CsTrace *trace);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsTrackChoice, cs_track_choice_free)

G_END_DECLS
