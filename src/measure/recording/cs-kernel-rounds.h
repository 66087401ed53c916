#pragma once

#include <glib.h>

#include "sampler/cs-raw-format.h"

G_BEGIN_DECLS

/* Holds back a thread's samples until the end of each round. Time in the kernel is logged without a
 * stack, and is then divided among the stacks that the round has found in the kernel. */
typedef struct _CsKernelRounds CsKernelRounds;

/* Receives all samples in order. A sample is still a CS_RAW_KERNEL_SAMPLE if no stack was found. */
typedef void (*CsSampleFunc) (const CsRawRecord *sample, gpointer user_data);

CsKernelRounds *cs_kernel_rounds_new (CsSampleFunc func, gpointer user_data);

/* Ends the last round first. */
void cs_kernel_rounds_free (CsKernelRounds *self);

/* @record is a sample of any kind, a stack in the kernel or a round's end. */
void cs_kernel_rounds_add (CsKernelRounds *self, const CsRawRecord *record);

G_END_DECLS
