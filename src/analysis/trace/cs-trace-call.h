#pragma once

#include "analysis/trace/cs-stack-cut.h"
#include "analysis/trace/cs-trace-region.h"
#include "rpc/cs-packing.h"
#include "rpc/cs-proxy.h"

G_BEGIN_DECLS

/* Defines a call about a remote trace. All such calls take a region, an optional cut and optional
 * marks, followed by details of their own. */
#define CS_TRACE_CALL(name, details_type, result_type, run)                                        \
  {                                                                                                \
    name, cs_experiment_get_type, "(ayxxm(ubm" CS_FILTERING_TYPE ")ay" details_type ")",           \
      result_type, run                                                                             \
  }

gboolean cs_trace_is_remote (const CsTrace *trace);

GVariant *cs_trace_call (const CsRemoteCall *call,
                         const CsTraceRegion *region,
                         const CsStackCut *cut,
                         const GByteArray *marks,
                         GVariant *details,
                         CsProgress *progress,
                         GError **error);

/* Those arguments, as parsed by a server. The tracks are in the client's order. */
typedef struct
{
  CsTraceRegion *region;
  CsStackCut *cut;
  GByteArray *marks;
  GVariant *details;
} CsTraceArguments;

typedef enum
{
  CS_NEEDS_CUT = 1 << 0,
  CS_NEEDS_MARKS = 1 << 1,
  CS_NEEDS_TRACKS = 1 << 2,
} CsTraceNeeds;

/* @self must be initialized to zeros. */
gboolean cs_trace_arguments_parse (CsTraceArguments *self,
                                   CsExperiment *experiment,
                                   GVariant *arguments,
                                   CsTraceNeeds needs,
                                   CsProgress *progress,
                                   GError **error);
void cs_trace_arguments_clear (CsTraceArguments *self);

/* Clamps @range so that its ends can be added and subtracted without overflow. */
static inline CsTimeRange
cs_time_range_limit (CsTimeRange range)
{
  return (CsTimeRange){ CLAMP (range.start, -CS_LATEST_TIME, CS_LATEST_TIME),
                        CLAMP (range.end, -CS_LATEST_TIME, CS_LATEST_TIME) };
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CsTraceArguments, cs_trace_arguments_clear)

G_END_DECLS
