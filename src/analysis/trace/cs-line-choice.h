#pragma once

#include "model/cs-trace.h"

G_BEGIN_DECLS

typedef struct
{
  /* Globs between commas, each for some whole words of a label: "rank 1" finds "rank 1 thread 0"
   * and not "rank 10 thread 0". A word may be a list of numbers, as in "ranks 0-3,8". Without any
   * glob, every label matches. */
  const char *pattern;
  gboolean takes_cpu;
  gboolean takes_gpu;
  gboolean takes_empty; /* lines that hold no time */
  guint min_samples;    /* the fewest records that a line may have */
} CsLineChoice;

#define CS_ALL_LINES ((CsLineChoice){ "", TRUE, TRUE, TRUE, 0 })

/* What a picture starts with: all but the empty lines, so that it has the figures of all. They stay
 * if there are no others, or if one is a GPU stream, whose idleness counts for blame. */
CsLineChoice cs_line_choice_get_default (const CsTrace *trace);

/* How many of an array of guint hold no time. */
guint cs_lines_count_empty (const GArray *lines, const CsTrace *trace);

/* The copy has a pattern of its own. */
CsLineChoice *cs_line_choice_copy (const CsLineChoice *self);
void cs_line_choice_free (CsLineChoice *self);

gboolean cs_line_choice_equal (const CsLineChoice *self, const CsLineChoice *other);

/* An ascending array of guint, which may be empty. */
GArray *cs_choose_lines (const CsTrace *trace, const CsLineChoice *choice);

/* Removes from such an array the lines that have fewer than @min_samples records. */
void cs_lines_drop_sparse (GArray *lines, const CsTrace *trace, guint min_samples);

/* The most records that any of @lines has. */
guint64 cs_lines_count_most_samples (const GArray *lines, const CsTrace *trace);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsLineChoice, cs_line_choice_free)

G_END_DECLS
