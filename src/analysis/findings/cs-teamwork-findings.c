#include "analysis/findings/cs-rules.h"

#include "model/cs-error.h"

static void
add_efficiency (const CsSurvey *survey,
                CsFindingKind kind,
                double fraction,
                CsGrouping grouping,
                CsSection *section)
{
  CsFinding finding = cs_survey_describe (survey, kind, CS_ROOT_ROW, 100 * fraction);

  finding.share = fraction;
  finding.grouping = grouping;
  g_array_append_vals (section->findings, &finding, !isnan (fraction));
  section->metric = survey->metric;
}

static void
add_groups (const CsSurvey *survey, const CsGroups *groups, CsSection *section)
{
  for (guint i = 0; i < cs_groups_get_length (groups) && cs_groups_get_length (groups) > 1; i++)
    {
      const CsGroup *group = cs_groups_get (groups, i);
      CsFinding finding = cs_survey_describe (
        survey, CS_FINDING_GROUP, group->context != CS_NO_ROW ? group->context : CS_ROOT_ROW,
        group->mean);

      finding.share *= group->members->len;
      finding.group = i;
      g_array_append_val (section->findings, finding);
    }
  section->metric = survey->metric;
}

static gboolean
examine (const CsSurvey *survey, CsFindings *findings, CsProgress *progress, GError **error)
{
  CsExperiment *experiment = cs_view_get_experiment (survey->view);
  g_autoptr (CsMembers) members =
    cs_members_new (experiment, survey->metric, NULL, progress, error);
  CsSection *section = &findings->sections[CS_TOPIC_EFFICIENCY];

  if (members == NULL || members->length == 1)
    return members != NULL;
  if (!cs_efficiency_measure (&findings->efficiency, members, survey->tree, survey->waiting,
                              progress, error))
    return FALSE;

  add_efficiency (survey, CS_FINDING_LOAD_BALANCE, findings->efficiency.load_balance,
                  findings->efficiency.grouping, section);
  add_efficiency (survey, CS_FINDING_COMMUNICATION, findings->efficiency.communication,
                  findings->efficiency.grouping, section);
  findings->groups = cs_groups_new (experiment, survey->metric, NULL, progress, error);
  if (findings->groups != NULL)
    add_groups (survey, findings->groups, &findings->sections[CS_TOPIC_GROUPS]);
  return findings->groups != NULL;
}

gboolean
cs_find_teamwork (const CsSurvey *survey,
                  CsFindings *findings,
                  CsProgress *progress,
                  GError **error)
{
  g_autoptr (GError) failure = NULL;

  /* The topic of imbalance has told of values that are missing or damaged. */
  if (!(findings->n_ranks > 1 || findings->compares_threads)
      || examine (survey, findings, progress, &failure) || !cs_error_is_interruption (failure))
    return TRUE;

  g_propagate_error (error, g_steal_pointer (&failure));
  return FALSE;
}
