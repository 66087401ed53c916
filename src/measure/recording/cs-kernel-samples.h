#pragma once

#include "measure/recording/cs-raw-stacks.h"

G_BEGIN_DECLS

typedef struct
{
  CsDraftId context;
  guint event;
  gint64 time;
  guint64 weight;
} CsPlacedSample;

typedef void (*CsPlacedSampleFunc) (const CsPlacedSample *sample, gpointer user_data);

/* A thread's cost in the kernel is logged before its stack is known. This holds samples back until
 * then, and hands all on in their order. */
typedef struct _CsKernelSamples CsKernelSamples;

CsKernelSamples *
cs_kernel_samples_new (CsRawStacks *stacks, CsPlacedSampleFunc func, gpointer user_data);

/* Hands on what is left. */
void cs_kernel_samples_free (CsKernelSamples *self);

/* @record is a sample of any kind, or a CS_RAW_KERNEL_STACK. */
void cs_kernel_samples_add (CsKernelSamples *self, const CsRawRecord *record);

G_END_DECLS
