#pragma once

#include "measure/database/cs-draft.h"

G_BEGIN_DECLS

/* The names that hpcrun has saved for code without a binary: the symbols of a kernel, or the
 * functions of an interpreter. It never changes, so any thread may use it. */
typedef struct _CsNameTable CsNameTable;

CsNameTable *cs_name_table_read_kernel (const char *path, GError **error);
CsNameTable *cs_name_table_read_interpreter (const char *path, GError **error);
void cs_name_table_free (CsNameTable *self);

/* Appends the steps for @address, if the table has it. */
void cs_name_table_add_steps (const CsNameTable *self,
                              const char *module,
                              guint64 address,
                              GArray *steps);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsNameTable, cs_name_table_free)

G_END_DECLS
