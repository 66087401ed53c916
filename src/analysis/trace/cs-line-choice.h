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

/* The position in such an array of @line, or else of the next one, which may be the length. */
guint cs_lines_find (const GArray *lines, guint line);

gboolean cs_lines_contain (const GArray *lines, guint line);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsLineChoice, cs_line_choice_free)

G_END_DECLS
