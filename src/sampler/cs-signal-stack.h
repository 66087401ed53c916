#pragma once

#include <stdbool.h>

/* Samples are handled on an alternate stack, since the thread's own may be small or nearly full.
 * The program sees only the one that it has set itself, which is used if it is large enough. */

/* Sets up @memory, which may be NULL or have served another thread, for the calling one. */
bool cs_signal_stack_adopt (void **memory);

/* Returns false if the thread is running on it. */
bool cs_signal_stack_release (void);
