#pragma once

#include <stdbool.h>

#include "sampler/cs-raw-format.h"

/* While the process is paused, alarms go on, and what they measure is dropped. */

void cs_pause_init (void);

/* Notes in @header that it was. */
bool cs_is_paused (CsRawHeader *header);
