#pragma once

#include <stdbool.h>

/* Samples are handled on an alternate stack, since the thread's own may be small or nearly full.
 * The program sees only the alternate stack that it has set itself, which is used if it is large
 * enough. */

/* Sets up @memory for the calling thread. It may be NULL, or have served another thread. */
bool cs_signal_stack_adopt (void **memory);

/* Releases the alternate stack. Returns false if the thread is running on it. */
bool cs_signal_stack_release (void);
