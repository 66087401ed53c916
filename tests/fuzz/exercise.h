#pragma once

#include "analysis/cs-view.h"

G_BEGIN_DECLS

void assert_one_line (const char *message);

/* Asks for each kind of thing that the window or a command can. */
void exercise_experiment (CsExperiment *experiment);
void exercise_metric (CsExperiment *experiment, CsMetric *metric, CsViewKind kind);

G_END_DECLS
