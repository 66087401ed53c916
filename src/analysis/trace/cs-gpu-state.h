#pragma once

#include "model/cs-tree.h"

G_BEGIN_DECLS

/* Where several share a pixel, the last of them stands for it. */
typedef enum
{
  CS_GPU_IDLE,
  CS_GPU_SYNC, /* in <gpu sync>, or below it */
  CS_GPU_WORK,
} CsGpuState;

/* By row, the idle row included: the CsGpuState of a stream that is there. */
guint8 *cs_list_gpu_states (const CsTree *tree);

G_END_DECLS
