#pragma once

#include "measure/loops/cs-instruction.h"

G_BEGIN_DECLS

/* A decoder of x86-64, for one thread at a time. */
typedef struct _CsX86 CsX86;

/* NULL if Capstone was built without x86. */
CsX86 *cs_x86_new (void);
void cs_x86_free (CsX86 *self);

/* The instruction's size is 0 if the @size @bytes begin with no known instruction. */
CsInstruction cs_x86_decode (CsX86 *self, const guint8 *bytes, gsize size, guint64 address);

CsEffect cs_x86_find_effect (CsX86 *self, const guint8 *bytes, gsize size, guint64 address);

G_END_DECLS
