#include "model/cs-audit.h"

#include <glib/gi18n.h>

#define LARGEST_SHARE 1.01

double
cs_audit_add_up_parts (const CsTree *tree, const double *values, CsCost cost)
{
  double sum = 0;

  for (CsRow row = 0; row < tree->n_rows; row++)
    if (cs_audit_is_part (tree, row, cost))
      sum += values[row];
  return sum;
}

/* Rows are many and their kinds unpredictable, so these loops have no branches. Each gives NaN if
 * any value is undefined. */

static double
find_frames_surplus (const CsTree *tree, const double *values)
{
  double weights[G_MAXUINT8 + 1];
  double sum = 0;

  for (guint kind = 0; kind < G_N_ELEMENTS (weights); kind++)
    weights[kind] = cs_kind_is_frame (kind) || kind == CS_KIND_ENTRY;
  for (CsRow row = 0; row < tree->n_rows; row++)
    sum += weights[tree->kind[row]] * values[row];
  return fabs (sum - values[CS_ROOT_ROW]);
}

/* By how much a row most exceeds its parent, which it may if some costs are negative. */
static double
find_child_surplus (const CsTree *tree, const double *values)
{
  gboolean is_undefined = isnan (values[CS_ROOT_ROW]);
  gboolean is_signed = FALSE;
  double largest = 0;

  for (CsRow row = CS_ROOT_ROW + 1; row < tree->n_rows; row++)
    {
      largest = MAX (values[row] - values[tree->parent[row]], largest);
      is_undefined |= isnan (values[row]);
      is_signed |= values[row] < 0;
    }

  if (is_undefined)
    return NAN;
  return is_signed ? 0 : largest;
}

void
cs_audit_column (const CsTree *tree,
                 const double *values,
                 CsCost cost,
                 const CsPrecision *precision,
                 CsWarnings *warnings)
{
  const double surplus =
    (cost == CS_COST_INCLUSIVE ? find_child_surplus : find_frames_surplus) (tree, values);

  if (isnan (surplus))
    cs_warnings_add (warnings, CS_WARNING_DAMAGE,
                     _ ("Some costs in this profile are not numbers. Rows that hold one are blank, "
                        "and sort last."));
  else if (precision != NULL && surplus > precision->tolerance * fabs (values[CS_ROOT_ROW]))
    cs_warnings_add (warnings, CS_WARNING_DAMAGE,
                     _ ("The costs in this profile do not add up, so it is damaged and its numbers "
                        "may be wrong. “callscope-cli check” says where."));
}

void
cs_audit_shares (const CsTree *tree, const double *values, CsWarnings *warnings)
{
  for (CsRow row = 1; row < tree->n_rows; row++)
    if (values[row] > LARGEST_SHARE * fabs (values[CS_ROOT_ROW]))
      {
        cs_warnings_add (warnings, CS_WARNING_NOTE,
                         _ ("Some rows cost more than their callers, as stored. So there are "
                            "negative self costs, and shares above 100%%."));
        return;
      }
}
