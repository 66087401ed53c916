#include "analysis/hotspots/cs-own-cost.h"

#include <math.h>

static gboolean
is_call (CsKind kind)
{
  return cs_kind_is_frame (kind) || kind == CS_KIND_CALL || kind == CS_KIND_ENTRY;
}

/* Writers differ on whether a loop's exclusive cost covers its inner loops and inlined regions, and
 * a filter can put one function's loops inside another's. So a statement gets no less than its
 * lines show, and no more than its calls and inner statements leave. That remainder alone would not
 * do: it holds pruned calls, and the rounding of much larger numbers. */
double
cs_measure_own_cost (const CsTree *tree,
                     CsRow row,
                     const double *exclusive,
                     const double *inclusive,
                     double tolerance)
{
  const CsKind kind = tree->kind[row];
  gboolean is_nesting = FALSE;
  double in_lines = 0;
  double elsewhere = 0;
  double own, remainder;

  if (!cs_kind_is_statement (kind))
    return cs_kind_is_frame (kind) ? exclusive[row] : 0;
  if (inclusive == NULL)
    return exclusive[row];

  for (CsRow inner = row + 1, line_end = 0; inner < tree->end[row];)
    if (tree->kind[inner] == kind || is_call (tree->kind[inner]))
      {
        is_nesting |= tree->kind[inner] == kind;
        elsewhere += inclusive[inner];
        inner = tree->end[inner];
      }
    else
      {
        if (tree->kind[inner] == CS_KIND_LINE && inner >= line_end)
          {
            in_lines += exclusive[inner];
            line_end = tree->end[inner];
          }
        inner++;
      }

  own = in_lines > exclusive[row] * (1 + tolerance) ? in_lines : exclusive[row];
  remainder = inclusive[row] - elsewhere;
  if (!is_nesting || !(own > remainder + tolerance * inclusive[row]))
    return own;
  if (fabs (remainder - in_lines) <= tolerance * inclusive[row])
    return in_lines;
  return remainder > tolerance * inclusive[row] ? remainder : 0;
}
