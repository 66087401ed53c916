#pragma once

#include "report/findings/cs-finding-words.h"

G_BEGIN_DECLS

/* The table of kernels, as plain text for people. */

typedef enum
{
  CS_KERNEL_NAME,
  CS_KERNEL_LAUNCHES,
  CS_KERNEL_TIME,
  CS_KERNEL_SHARE,
  CS_KERNEL_OCCUPANCY,
  CS_KERNEL_STALL,
  CS_KERNEL_LINE,
  CS_N_KERNEL_COLUMNS,
} CsKernelColumn;

const char *cs_kernel_column_get_title (CsKernelColumn column);
const char *cs_kernel_column_get_description (CsKernelColumn column);
gboolean cs_kernel_column_is_numeric (CsKernelColumn column);

/* Whether any kernel has a value in @column. */
gboolean cs_findings_has_kernel_column (const CsFindings *self, CsKernelColumn column);

/* The text of a cell; empty if the profile lacks the value. */
char *cs_kernel_dup_cell (const CsKernel *self, CsKernelColumn column, const CsTitler *titler);

G_END_DECLS
