#pragma once

#include "formats/building/cs-builder.h"
#include "formats/perf/cs-perf-lines.h"

G_BEGIN_DECLS

#define CS_PERF_MAX_EVENTS 1000

/* Adds up samples by thread, event and context, and keeps their times. */
typedef struct _CsPerfSamples CsPerfSamples;

CsPerfSamples *cs_perf_samples_new (void);
void cs_perf_samples_free (CsPerfSamples *self);

/* Begins a sample from its first line, which need not stay valid. Fails if that makes too many
 * events. */
gboolean cs_perf_samples_begin (CsPerfSamples *self, const CsPerfHeader *header);

/* Counts that sample in @node. */
void cs_perf_samples_end (CsPerfSamples *self, CsNode node);

/* Makes the experiment, with @builder's tree. */
CsExperiment *
cs_perf_samples_finish (const CsPerfSamples *self, CsBuilder *builder, CsExperimentInfo info);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsPerfSamples, cs_perf_samples_free)

G_END_DECLS
