#include <glib/gi18n.h>

#include "analysis/cs-openmp.h"
#include "analysis/cs-source-file.h"
#include "analysis/findings/cs-rules.h"
#include "analysis/findings/cs-work-spread.h"
#include "analysis/views/cs-view-proxy.h"
#include "model/cs-error.h"
#include "model/cs-printable.h"

#define MAX_CAUSES 3

/* Of the slowest rank's or thread's cost. */
#define LEAST_LOST_SHARE 0.05

static guint
get_depth (const CsTree *tree, CsRow row)
{
  guint depth = 0;

  for (; row != CS_ROOT_ROW; row = tree->parent[row])
    depth += cs_kind_is_frame (tree->kind[row]);
  return depth;
}

/* The deepest function is the best to blame. But the body of a region without a source file says
 * less than the function that it was written in, so it is the last resort. */
static guint
rate_place (const CsSurvey *survey, CsRow row)
{
  return survey->openmp[survey->tree->procedure[row]] == CS_OPENMP_OUTLINED
             && !cs_source_is_known (cs_tree_get_scope (survey->tree, row).file)
           ? 1
           : 1 + get_depth (survey->tree, row);
}

typedef struct
{
  const CsSurvey *survey;
  const CsWorkSpread *work;
  CsGrouping grouping;
  const CsLoss *losses;
  double least_lost;
} Search;

/* The context of the next function to blame, or CS_NO_ROW. One that loses all of its excess comes
 * before a callee whose excess other work partly makes up for. */
static CsRow
choose_cause (const Search *self, const gboolean *is_explained)
{
  const CsTree *tree = self->survey->tree;
  const guint n_procedures = cs_symbols_get_n_procedures (tree->symbols);
  CsRow cause = CS_NO_ROW;
  guint best_rating = 0;
  double largest = 0;

  for (CsProcedureId id = 0; id < n_procedures; id++)
    if (!is_explained[id])
      largest = fmax (largest, self->losses[id].lost);
  if (!(largest > self->least_lost))
    return CS_NO_ROW;

  for (CsProcedureId id = 0; id < n_procedures; id++)
    if (!is_explained[id] && self->losses[id].lost >= CS_EXPLAINING_FRACTION * largest)
      {
        const CsRow context = cs_work_spread_get_context (self->work, id);
        const guint rating =
          rate_place (self->survey, context) + (self->losses[id].is_limited ? 0 : tree->n_rows);

        if (context != CS_ROOT_ROW && rating > best_rating)
          {
            cause = context;
            best_rating = rating;
          }
      }
  return cause;
}

/* Its callers and callees show the same imbalance again. */
static void
explain_relatives (const CsSurvey *survey, CsProcedureId cause, gboolean *is_explained)
{
  const CsTree *tree = survey->tree;
  CsRow covered_until = 0;
  CsRow next_call = tree->n_rows;

  for (CsRow row = 1; row < tree->n_rows; row++)
    {
      if (cs_survey_get_function (survey, row) == cause)
        covered_until = MAX (covered_until, tree->end[row]);
      is_explained[cs_survey_get_function (survey, row)] |= row < covered_until;
    }

  for (CsRow row = tree->n_rows - 1; row > CS_ROOT_ROW; row--)
    {
      if (cs_survey_get_function (survey, row) == cause)
        next_call = row;
      is_explained[cs_survey_get_function (survey, row)] |= next_call < tree->end[row];
    }
}

static gboolean
add_finding (const Search *self, CsRow cause, GArray *found, CsProgress *progress, GError **error)
{
  const CsProcedureId procedure = cs_survey_get_function (self->survey, cause);
  CsFinding finding =
    cs_survey_describe (self->survey, CS_FINDING_IMBALANCE, cause, self->losses[procedure].lost);

  finding.grouping = self->grouping;
  finding.assumes_overlap = self->losses[procedure].assumes_overlap;
  finding.share = finding.value / cs_work_spread_get_slowest (self->work, self->grouping);
  if (!cs_work_spread_read (self->work, self->grouping, procedure, &finding, progress, error))
    return FALSE;

  g_array_append_val (found, finding);
  return TRUE;
}

static gboolean
blame (const Search *self, GArray *found, CsProgress *progress, GError **error)
{
  const CsTree *tree = self->survey->tree;
  const guint n_procedures = cs_symbols_get_n_procedures (tree->symbols);
  const CsProcedureId all_work = tree->procedure[CS_ROOT_ROW];
  g_autofree gboolean *is_explained = g_new0 (gboolean, n_procedures);
  double explained = 0;
  CsRow cause;

  is_explained[all_work] = TRUE;
  for (guint i = 0; i < MAX_CAUSES && (cause = choose_cause (self, is_explained)) != CS_NO_ROW; i++)
    {
      const CsLoss *loss = &self->losses[cs_survey_get_function (self->survey, cause)];

      if (!add_finding (self, cause, found, progress, error))
        return FALSE;

      explained += loss->lost;
      explain_relatives (self->survey, cs_survey_get_function (self->survey, cause), is_explained);

      /* Losses that were cut down to what a whole phase loses would count that again. */
      for (CsProcedureId id = 0; id < n_procedures && loss->is_limited; id++)
        is_explained[id] |= self->losses[id].is_limited;
    }

  /* Many parallel regions may each lose a little, and have no caller in common on the workers. */
  return !(self->losses[all_work].lost > fmax (self->least_lost, 2 * explained))
         || add_finding (self, CS_ROOT_ROW, found, progress, error);
}

static int
compare_findings (gconstpointer first, gconstpointer second)
{
  const CsFinding *a = first;
  const CsFinding *b = second;

  if (a->grouping != b->grouping)
    return a->grouping == CS_GROUPING_RANK ? -1 : 1;
  return cs_finding_compare (a, b);
}

static gboolean
examine (const CsSurvey *survey, CsFindings *findings, CsProgress *progress, GError **error)
{
  GArray *found = findings->sections[CS_TOPIC_IMBALANCE].findings;
  g_autoptr (CsWorkSpread) work = cs_work_spread_new (survey, progress, error);

  if (work == NULL)
    return FALSE;

  for (CsGrouping grouping = CS_GROUPING_THREAD; grouping <= CS_GROUPING_RANK; grouping++)
    {
      const Search search = { survey, work, grouping, cs_work_spread_get_losses (work, grouping),
                              LEAST_LOST_SHARE * cs_work_spread_get_slowest (work, grouping) };

      if (!blame (&search, found, progress, error))
        return FALSE;
    }

  g_array_sort (found, compare_findings);
  findings->compares_ranks = cs_work_spread_compares (work, CS_GROUPING_RANK);
  findings->compares_threads = cs_work_spread_compares (work, CS_GROUPING_THREAD);
  return TRUE;
}

#define FINDING_TYPE "(ubbddxsayay)"

static GVariant *
serve_imbalance (gpointer base, GVariant *arguments, CsProgress *progress, GError **error)
{
  CsExperiment *experiment = cs_view_get_experiment (base);
  g_autoptr (CsMetric) metric = cs_metric_new_from_description (arguments, experiment, error);
  g_autoptr (CsQuery) query = cs_query_new ();
  g_autoptr (CsFindings) findings = cs_findings_new_empty ();
  const GArray *found = findings->sections[CS_TOPIC_IMBALANCE].findings;
  g_autoptr (CsSurvey) survey = NULL;
  GVariantBuilder list;

  query->spread = cs_view_get_query (base)->spread;
  cs_query_add_metric (query, metric);
  if (metric == NULL
      || (findings->view = cs_view_new_for_narrowed (experiment, query, progress, error)) == NULL)
    return NULL;

  survey = cs_survey_new (findings->view, metric);
  if (!examine (survey, findings, progress, error))
    return NULL;

  g_variant_builder_init (&list, G_VARIANT_TYPE ("a" FINDING_TYPE));
  for (guint i = 0; i < found->len; i++)
    {
      const CsFinding *finding = &g_array_index (found, CsFinding, i);

      g_variant_builder_add (&list, "(ubbddx***)", finding->context,
                             finding->grouping == CS_GROUPING_RANK, finding->assumes_overlap,
                             finding->value, finding->share, finding->worst_rank,
                             cs_pack_text (finding->worst_label),
                             cs_spreads_pack (&finding->spread, 1), cs_pack_array (finding->bars));
    }
  return g_variant_new ("(bba" FINDING_TYPE ")", findings->compares_ranks,
                        findings->compares_threads, &list);
}

const CsRemoteCall cs_imbalance_call = { "imbalance", cs_view_get_type, CS_METRIC_TYPE,
                                         "(bba" FINDING_TYPE ")", serve_imbalance };

static gboolean
take_finding (const CsSurvey *survey, GVariant *described, GArray *found, GError **error)
{
  const CsTree *whole =
    cs_experiment_get_tree (cs_experiment_get_original (cs_view_get_experiment (survey->view)));
  g_autoptr (GVariant) spread = NULL;
  g_autoptr (GVariant) bars = NULL;
  CsFinding finding = { CS_FINDING_IMBALANCE, survey->metric };
  const char *label;
  gboolean is_of_ranks;
  CsRow row = CS_NO_ROW;

  g_variant_get (described, "(ubbddx&s**)", &finding.context, &is_of_ranks,
                 &finding.assumes_overlap, &finding.value, &finding.share, &finding.worst_rank,
                 &label, &spread, &bars);
  if (finding.context < whole->n_rows)
    row = whole == survey->tree ? finding.context
                                : cs_tree_find_id (survey->tree, whole->id[finding.context]);
  if (row == CS_NO_ROW || !cs_spreads_unpack (spread, &finding.spread, 1, G_MAXUINT, NULL)
      || (finding.bars = cs_unpack (bars, sizeof (double), NULL)) == NULL)
    return cs_fail_as_malformed (error);

  finding.scope = cs_tree_get_scope (survey->tree, row);
  finding.grouping = is_of_ranks ? CS_GROUPING_RANK : CS_GROUPING_THREAD;
  finding.worst_label = cs_text_dup_printable (label);
  g_array_append_val (found, finding);
  return TRUE;
}

static gboolean
fetch (CsProxy *proxy,
       const CsSurvey *survey,
       CsFindings *findings,
       CsProgress *progress,
       GError **error)
{
  g_autoptr (GVariant) result = NULL;
  g_autoptr (GVariant) list = NULL;

  cs_progress_begin (progress, _ ("Looking for imbalance"));
  result =
    cs_proxy_call (proxy, &cs_imbalance_call, cs_metric_describe (survey->metric), progress, error);
  if (result == NULL)
    return FALSE;

  g_variant_get (result, "(bb*)", &findings->compares_ranks, &findings->compares_threads, &list);
  for (gsize i = 0; i < g_variant_n_children (list); i++)
    {
      g_autoptr (GVariant) described = g_variant_get_child_value (list, i);

      if (!take_finding (survey, described, findings->sections[CS_TOPIC_IMBALANCE].findings, error))
        return FALSE;
    }
  return TRUE;
}

gboolean
cs_find_imbalance (const CsSurvey *survey,
                   CsFindings *findings,
                   CsProgress *progress,
                   GError **error)
{
  CsSection *section = &findings->sections[CS_TOPIC_IMBALANCE];
  CsProxy *proxy = cs_view_find_proxy (survey->view, CS_ALL_VALUES);
  g_autoptr (GError) failure = NULL;

  section->metric = survey->metric;
  if (proxy != NULL ? fetch (proxy, survey, findings, progress, &failure)
                    : examine (survey, findings, progress, &failure))
    return TRUE;

  if (cs_error_is_interruption (failure))
    {
      g_propagate_error (error, g_steal_pointer (&failure));
      return FALSE;
    }

  g_array_set_size (section->findings, 0);
  section->unavailable = g_strdup (failure->message);
  return TRUE;
}
