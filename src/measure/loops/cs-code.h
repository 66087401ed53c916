#pragma once

#include <gelf.h>

#include "measure/loops/cs-instruction.h"

G_BEGIN_DECLS

/* A binary's instructions and constants, by address. For one thread at a time. */
typedef struct _CsCode CsCode;

/* Nothing can be decoded unless @machine is EM_X86_64 or EM_AARCH64. */
CsCode *cs_code_new (guint machine);
CsCode *cs_code_new_for_elf (Elf *elf);
void cs_code_free (CsCode *self);

/* The @bytes are not copied. */
void cs_code_add_section (CsCode *self, guint64 address, const guint8 *bytes, gsize size);

/* FALSE unless a section holds all of the @size bytes, which are at most 8. */
gboolean cs_code_read_number (const CsCode *self, guint64 address, guint size, guint64 *number);

/* FALSE if there is no known instruction at @address. */
gboolean cs_code_decode (CsCode *self, guint64 address, CsInstruction *instruction);

CsEffect cs_code_find_effect (CsCode *self, const CsInstruction *instruction);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsCode, cs_code_free)

G_END_DECLS
