#pragma once

#include <adwaita.h>

#include "app/state/cs-cursor.h"
#include "report/findings/cs-finding-words.h"

G_BEGIN_DECLS

/* A table of the costliest kernels. Activating a row goes to the source line that stalls most, or
 * else to the kernel. */
#define CS_TYPE_KERNEL_TABLE (cs_kernel_table_get_type ())
G_DECLARE_FINAL_TYPE (CsKernelTable, cs_kernel_table, CS, KERNEL_TABLE, AdwBin)

GtkWidget *
cs_kernel_table_new (CsCursor *cursor, const CsFindings *findings, const CsTitler *titler);

GtkListBox *cs_kernel_table_get_list (const CsKernelTable *self);

G_END_DECLS
