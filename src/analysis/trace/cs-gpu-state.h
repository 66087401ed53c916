#pragma once

#include "model/cs-tree.h"

G_BEGIN_DECLS

/* What a GPU stream is doing. If several states share a pixel, the last in this list wins. */
typedef enum
{
  CS_GPU_IDLE,
  CS_GPU_SYNC, /* in <gpu sync>, or below it */
  CS_GPU_WORK,
} CsGpuState;

/* For each row, including the idle row, the CsGpuState of a stream that is in it. */
guint8 *cs_list_gpu_states (const CsTree *tree);

G_END_DECLS
