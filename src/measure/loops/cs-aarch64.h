#pragma once

#include "measure/loops/cs-instruction.h"

G_BEGIN_DECLS

#define CS_AARCH64_INSTRUCTION_SIZE 4

/* Decodes the few instructions that matter by bit masks, so any extension is accepted. Capstone 4
 * would stop at SVE. */
CsInstruction cs_aarch64_decode (const guint8 *bytes, guint64 address);
CsEffect cs_aarch64_find_effect (const guint8 *bytes, guint64 address);

G_END_DECLS
