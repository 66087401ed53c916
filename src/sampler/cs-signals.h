#pragma once

#include <signal.h>
#include <stdbool.h>
#include <ucontext.h>

/* The sampler handles its own signal, and the signals for faults. The program sees and sets its
 * handlers for them as usual, and gets every signal that is not ours. It cannot block ours. */

#define CS_SAMPLE_SIGNAL (SIGRTMAX - 3)

/* Returns whether the signal was the sampler's. */
typedef bool (*CsSampleHandler) (const siginfo_t *info, const ucontext_t *context);

void cs_signals_install (CsSampleHandler handler);

/* Call this in the child of a fork. */
void cs_signals_adopt (void);

void cs_block_samples (bool is_blocked);

/* Returns false if @func ended in a fault. */
bool cs_run_guarded (void (*func) (void *user_data), void *user_data);
