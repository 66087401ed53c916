#pragma once

#include "model/cs-experiment.h"

/* Asks all that a server can be asked about a profile, and gives every answer or failure as text,
 * with numbers in full. */
char *ask_everything (CsExperiment *experiment);
