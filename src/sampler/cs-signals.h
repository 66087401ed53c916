#pragma once

#include <signal.h>
#include <stdbool.h>

/* The sampler handles its own signal and those of faults. The program sees and sets its handlers
 * for them as usual, and gets whatever is not ours. It cannot block or wait for ours. */

#define CS_SAMPLE_SIGNAL (SIGRTMAX - 3)

/* Returns whether the signal was the sampler's. */
typedef bool (*CsSampleHandler) (const siginfo_t *info);

void cs_signals_install (CsSampleHandler handler);

/* For the child of a fork. */
void cs_signals_adopt (void);

/* Returns whether it was blocked before. */
bool cs_block_samples (bool is_blocked);

/* A copy of @set (optional) in @copy, with or without our signal. */
const sigset_t *cs_adjust_signal_set (const sigset_t *set, sigset_t *copy, bool has_samples);

/* Returns false if @func ended in a fault. */
bool cs_run_guarded (void (*func) (void *user_data), void *user_data);
