#include <glib/gi18n.h>

#include "analysis/findings/cs-rules.h"
#include "model/cs-compare.h"

#define MAX_CHANGES 8

/* Of all growth and shrinking together, and of the larger total. */
#define EXPLAINED_SHARE 0.9
#define LEAST_SHARE 0.005

typedef struct
{
  double before;
  double change;
  double largest;
  CsRow context; /* the one that changed most */
} Cause;

/* For each row, the frame that answers for its self cost: the outermost wait, or else the innermost
 * function of the program's own, which answers for the libraries that it calls. */
static CsRow *
find_owners (const CsSurvey *survey)
{
  const CsTree *tree = survey->tree;
  CsRow *owners = g_new0 (CsRow, tree->n_rows);

  for (CsRow row = 1; row < tree->n_rows; row++)
    {
      const CsRow above = owners[tree->parent[row]];
      const gboolean is_taken =
        cs_survey_is_own_frame (survey, above) || survey->waiting[above] != CS_WAITING_NONE;

      owners[row] = cs_kind_is_frame (tree->kind[row])
                        && (!is_taken || cs_survey_is_own_frame (survey, row)
                            || survey->waiting[row] != survey->waiting[above])
                      ? row
                      : above;
    }
  return owners;
}

static int
compare_causes (gconstpointer a, gconstpointer b)
{
  return CS_COMPARE (fabs (((const Cause *) b)->change), fabs (((const Cause *) a)->change));
}

/* By function, the largest change first. */
static GArray *
list_causes (const CsSurvey *survey, const CsMetric *dev)
{
  const CsTree *tree = survey->tree;
  g_autofree CsRow *owners = find_owners (survey);
  GArray *causes = g_array_set_size (g_array_new (FALSE, TRUE, sizeof (Cause)),
                                     cs_symbols_get_n_procedures (tree->symbols));

  for (CsRow row = 1; row < tree->n_rows; row++)
    if (owners[row] == row)
      {
        const double change =
          fmax (cs_view_get_value (survey->view, row, dev), 0) - survey->costs[row];
        Cause *cause = &g_array_index (causes, Cause, cs_survey_get_function (survey, row));
        Cause *caller = &g_array_index (causes, Cause,
                                        cs_survey_get_function (survey, owners[tree->parent[row]]));

        cause->before += survey->costs[row];
        cause->change += change;
        caller->before -= survey->costs[row];
        caller->change -= change;
        if (fabs (change) >= cause->largest)
          {
            cause->largest = fabs (change);
            cause->context = row;
          }
      }

  g_array_index (causes, Cause, cs_survey_get_function (survey, CS_ROOT_ROW)) = (Cause){ 0 };
  g_array_sort (causes, compare_causes);
  return causes;
}

void
cs_find_changes (const CsSurvey *survey, CsFindings *findings)
{
  const CsMetric *dev =
    cs_comparison_get_metric (findings->comparison, CS_COMPARED_DEV, CS_COST_INCLUSIVE);
  const double least =
    LEAST_SHARE * fmax (survey->total, cs_view_get_value (survey->view, CS_ROOT_ROW, dev));
  g_autoptr (GArray) causes = list_causes (survey, dev);
  CsSection *section = &findings->sections[CS_TOPIC_CHANGES];
  double unexplained = 0;

  for (guint i = 0; i < causes->len; i++)
    unexplained += EXPLAINED_SHARE * fabs (g_array_index (causes, Cause, i).change);

  section->metric = survey->metric;
  for (guint i = 0; i < MIN (causes->len, MAX_CHANGES) && unexplained > 0; i++)
    {
      const Cause *cause = &g_array_index (causes, Cause, i);
      CsFinding finding =
        cs_survey_describe (survey, CS_FINDING_CHANGE, cause->context, cause->change);

      finding.before = fmax (cause->before, 0);
      g_array_append_vals (section->findings, &finding, fabs (cause->change) > least);
      unexplained -= fabs (cause->change);
    }
  if (section->findings->len == 0)
    section->unavailable = g_strdup (_ ("No function’s cost changed notably."));
}
