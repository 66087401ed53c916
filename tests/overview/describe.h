#pragma once

#include "analysis/findings/cs-findings.h"

G_BEGIN_DECLS

/* By the default metric, without filters. */
CsFindings *examine (CsExperiment *experiment);

/* A line such as "solve 6 (60%)" for each finding, or else why the topic is unavailable. */
char *describe_sketch (const char *sketch, CsTopic topic);

G_END_DECLS
