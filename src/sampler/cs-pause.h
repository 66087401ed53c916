#pragma once

#include <stdbool.h>

#include "sampler/cs-raw-format.h"

/* While the process is paused, alarms go on, and what they measure is dropped. */

void cs_pause_init (void);

/* Whether the process is paused. If so, this is noted in @header. */
bool cs_is_paused (CsRawHeader *header);
