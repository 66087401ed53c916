#pragma once

#include "formats/cs-reader.h"
#include "model/cs-symbols.h"

G_BEGIN_DECLS

/* Turns the pointers in meta.db's contexts into symbols. Pointer 0 is always the unknown one. */
typedef struct _CsV4Symbols CsV4Symbols;

CsV4Symbols *cs_v4_symbols_new (CsReader *meta, CsSymbols *symbols);
void cs_v4_symbols_free (CsV4Symbols *self);

CsStringId cs_v4_symbols_get_file (CsV4Symbols *self, guint64 pointer);
CsProcedureId cs_v4_symbols_get_function (CsV4Symbols *self, guint64 pointer, gboolean is_inlined);
CsProcedureId
cs_v4_symbols_get_instruction (CsV4Symbols *self, guint64 module_pointer, guint64 offset);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsV4Symbols, cs_v4_symbols_free)

G_END_DECLS
