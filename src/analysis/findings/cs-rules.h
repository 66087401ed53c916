#pragma once

#include "analysis/findings/cs-survey.h"

G_BEGIN_DECLS

/* Each of these fills its part of @findings. */

void cs_find_hot_path (const CsSurvey *survey, CsFindings *findings);
void cs_find_activities (const CsSurvey *survey, CsFindings *findings);
void cs_find_waiting (const CsSurvey *survey, CsFindings *findings);
void cs_find_failed_unwinds (const CsSurvey *survey, CsFindings *findings);

/* @exclusive is one of the view's metrics. */
void cs_find_functions (const CsSurvey *survey, CsMetric *exclusive, CsFindings *findings);
void cs_find_loops (const CsSurvey *survey, CsMetric *exclusive, CsFindings *findings);

/* The metrics of GPU operations that took any time, as an array of CsMetric. */
GPtrArray *cs_list_gpu_times (const CsExperiment *experiment);

/* The view of @findings must hold those metrics. */
void cs_find_gpu_times (CsFindings *findings);

/* Adds the metrics that describe kernels: launches, occupancy and stalls. */
void cs_query_add_kernel_metrics (CsQuery *query, const CsExperiment *experiment);

/* @survey must be of kernel time, and its view must hold those metrics. */
void cs_find_kernels (const CsSurvey *survey, CsFindings *findings);

/* Missing or damaged per-thread values make the topic unavailable, but are not a failure. */
gboolean cs_find_imbalance (const CsSurvey *survey,
                            CsFindings *findings,
                            CsProgress *progress,
                            GError **error);

/* For sorting an array of CsFinding, largest first. */
int cs_finding_compare (gconstpointer first, gconstpointer second);

/* Finds efficiency and groups, if cs_find_imbalance() found ranks or threads to compare. */
gboolean cs_find_teamwork (const CsSurvey *survey,
                           CsFindings *findings,
                           CsProgress *progress,
                           GError **error);

/* @survey must be of the comparison's reference run. */
void cs_find_changes (const CsSurvey *survey, CsFindings *findings);

G_END_DECLS
