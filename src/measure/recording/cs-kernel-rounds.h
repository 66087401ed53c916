#pragma once

#include <glib.h>

#include "sampler/cs-raw-format.h"

G_BEGIN_DECLS

/* A thread's time in the kernel is logged without a stack, and divided at the end of each round
 * among the stacks that the round has found there. This holds samples back until then. */
typedef struct _CsKernelRounds CsKernelRounds;

/* Gets all samples in their order. One is still a CS_RAW_KERNEL_SAMPLE if no stack was found. */
typedef void (*CsSampleFunc) (const CsRawRecord *sample, gpointer user_data);

CsKernelRounds *cs_kernel_rounds_new (CsSampleFunc func, gpointer user_data);

/* Ends the last round first. */
void cs_kernel_rounds_free (CsKernelRounds *self);

/* @record is a sample of any kind, a stack in the kernel or a round's end. */
void cs_kernel_rounds_add (CsKernelRounds *self, const CsRawRecord *record);

G_END_DECLS
