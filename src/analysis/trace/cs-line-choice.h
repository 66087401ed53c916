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
} CsLineChoice;

/* An ascending array of guint, which may be empty. */
GArray *cs_choose_lines (const CsTrace *trace, const CsLineChoice *choice);

/* The position in such an array of @line, or else of the next one, which may be the length. */
guint cs_lines_find (const GArray *lines, guint line);

gboolean cs_lines_contain (const GArray *lines, guint line);

G_END_DECLS
