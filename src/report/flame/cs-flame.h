#pragma once

#include "analysis/compare/cs-comparison.h"
#include "report/colors/cs-procedure-colors.h"
#include "report/flame/cs-flame-search.h"

G_BEGIN_DECLS

#define CS_NO_BOX G_MAXUINT

typedef enum
{
  CS_FLAME_BY_MODULE,
  CS_FLAME_BY_IMBALANCE,
  CS_FLAME_BY_PROCEDURE,
} CsFlameColoring;

typedef struct
{
  CsRow root;
  CsMetric *metric;         /* any column of the quantity to draw */
  const char *metric_title; /* NULL for the default title */
  guint max_depth;
  guint resolution; /* rows below 1 / @resolution of the root get no box of their own */
  gboolean is_frames_only;
  CsFlameColoring coloring;
  CsProcedureColors *colors; /* needed to color by procedure */
  const char *search;        /* NULL or empty for none */

  /* For a view of a comparison. The cost in the run on @side then gives the widths, and the change
   * gives the colors. @metric and @coloring are ignored. */
  CsComparison *comparison;
  CsSide side;
} CsFlameOptions;

typedef struct
{
  CsRow row;
  guint n_merged; /* if not 0, the box merges that many narrow or deep children of @row */
  guint depth;
  guint parent;
  guint first_child;
  guint n_children;
  double start; /* these two are fractions of the first box */
  double width;
  double value;
  CsScope scope; /* of @row, so that drawing need not look it up */
} CsFlameBox;

/* The boxes of a flame graph, whatever its shape and size. It never changes. */
typedef struct
{
  CsView *view; /* has the same rows as the view that the graph was made from */
  CsMetric *metric;
  char *metric_title;        /* NULL for the default title */
  CsMetric *imbalance;       /* the figure that gives the colors, or NULL */
  CsProcedureColors *colors; /* NULL unless it is colored by procedure */
  CsFlameSearch *search;     /* or NULL */

  CsComparison *comparison; /* NULL for a single profile */
  CsSide side;              /* the side that @metric belongs to */

  /* Of CsFlameBox, level by level and from left to right. Siblings go from wide to narrow. */
  GArray *boxes;
  GArray *level_starts; /* of guint, with one more for the end */

  gboolean is_cut;      /* the last level merges all deeper rows */
  gboolean is_squeezed; /* somewhere in the profile, children add up to more than their parent */
} CsFlame;

/* Reads values, so it belongs in a worker thread. A root without cost is a CS_ERROR_MISSING. */
CsFlame *cs_flame_new (const CsView *view,
                       const CsFlameOptions *options,
                       CsProgress *progress,
                       GError **error);
CsFlame *cs_flame_ref (CsFlame *self);
void cs_flame_unref (CsFlame *self);

static inline const CsFlameBox *
cs_flame_get_box (const CsFlame *self, guint box)
{
  return &g_array_index (self->boxes, CsFlameBox, box);
}

guint cs_flame_count_levels (const CsFlame *self);

/* The box at @depth that covers the fraction @position of the width, or CS_NO_BOX. */
guint cs_flame_find_position (const CsFlame *self, guint depth, double position);

/* The box of @row, or else of the nearest row above it; CS_NO_BOX outside the root. */
guint cs_flame_find_row (const CsFlame *self, CsRow row);

typedef enum
{
  CS_FLAME_STEP_PARENT,
  CS_FLAME_STEP_CHILD,
  CS_FLAME_STEP_PREVIOUS,
  CS_FLAME_STEP_NEXT,
} CsFlameStep;

/* The neighbor of @box that is not a merged box, or @box if there is none. */
guint cs_flame_step (const CsFlame *self, guint box, CsFlameStep step);

gboolean cs_flame_is_match (const CsFlame *self, const CsFlameBox *box);

/* A box's max / mean. NaN for merged boxes, for rows with too little cost to judge, and in other
 * colorings. */
double cs_flame_get_imbalance (const CsFlame *self, const CsFlameBox *box);

/* For a comparison: a box's value in @column, up to CS_COMPARED_LOSS. It must not be a merged
 * box. */
double cs_flame_get_compared (const CsFlame *self, const CsFlameBox *box, CsCompared column);

/* Likewise, the box's step in cs-flame-change.h. Weak scaling compares the costs per rank or
 * thread. */
guint cs_flame_get_change_step (const CsFlame *self, const CsFlameBox *box);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsFlame, cs_flame_unref)

G_END_DECLS
