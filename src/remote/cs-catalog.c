#include "remote/cs-catalog.h"

#include "analysis/checks/cs-checks.h"
#include "analysis/compare/cs-merged-run.h"
#include "analysis/cs-row-values.h"
#include "analysis/cs-source-file.h"
#include "analysis/cs-thread-query.h"
#include "analysis/findings/cs-findings.h"
#include "analysis/groups/cs-groups.h"
#include "analysis/narrowing/cs-filtering.h"
#include "analysis/narrowing/cs-selected-source.h"
#include "analysis/spread/cs-spread-reader.h"
#include "analysis/trace/cs-gpu-blame.h"
#include "analysis/trace/cs-marked-time.h"
#include "analysis/trace/cs-trace-raster.h"
#include "analysis/trace/cs-trace-samples.h"
#include "analysis/trace/cs-trace-summary.h"
#include "analysis/trace/cs-trace-time-source.h"
#include "analysis/trace/cs-trace-time.h"
#include "analysis/trace/cs-track-history.h"
#include "analysis/views/cs-view-proxy.h"
#include "remote/cs-remote-folder.h"
#include "remote/cs-remote-profile.h"
#include "remote/cs-remote-trace.h"
#include "rpc/cs-value-calls.h"

static const CsRemoteCall *const calls[] = {
  &cs_add_rows_call, &cs_blame_call,       &cs_checks_call,      &cs_columns_call,
  &cs_describe_call, &cs_folder_call,      &cs_groups_call,      &cs_has_copies_call,
  &cs_history_call,  &cs_imbalance_call,   &cs_track_order_call, &cs_tracks_call,
  &cs_moment_call,   &cs_occurrence_call,  &cs_profiles_call,    &cs_range_times_call,
  &cs_raster_call,   &cs_row_spreads_call, &cs_row_values_call,  &cs_samples_call,
  &cs_source_call,   &cs_spreads_call,     &cs_statistics_call,  &cs_summary_call,
  &cs_threads_call,
};

static const CsRemoteStep *const steps[] = {
  &cs_filtering_step, &cs_merged_run_step, &cs_profile_step, &cs_range_step,
  &cs_selection_step, &cs_trace_step,      &cs_view_step,
};

const CsRemoteCall *
cs_find_call (const char *name)
{
  for (gsize i = 0; i < G_N_ELEMENTS (calls); i++)
    if (g_str_equal (calls[i]->name, name))
      return calls[i];
  return NULL;
}

const CsRemoteStep *
cs_find_step (const char *name)
{
  for (gsize i = 0; i < G_N_ELEMENTS (steps); i++)
    if (g_str_equal (steps[i]->name, name))
      return steps[i];
  return NULL;
}
