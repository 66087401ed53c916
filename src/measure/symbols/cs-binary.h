#pragma once

#include "measure/database/cs-draft.h"
#include "measure/symbols/cs-binary-file.h"
#include "measure/symbols/cs-debug-info.h"

G_BEGIN_DECLS

typedef struct
{
  CsDraftFunction function;
  CsSourcePlace place;
} CsBinaryFrame;

/* An executable or library, which says what code lies at each offset. Its symbols and DWARF, from
 * separate debug files too, are read when first needed. */
typedef struct _CsBinary CsBinary;

/* If that build is no longer there, its code is named by offset. */
CsBinary *cs_binary_new (const CsBinaryIdentity *identity);
void cs_binary_free (CsBinary *self);

const char *cs_binary_get_path (const CsBinary *self);

/* Why the frames that were found lack names or lines, or NULL. */
const char *cs_binary_get_warning (const CsBinary *self);

/* The CsBinaryFrame of the function at @offset in the file, and then of those inlined there. Code
 * without a name is named after its start, which lies @into_function before. */
const GArray *cs_binary_find_frames (CsBinary *self, guint64 offset, guint32 into_function);

G_END_DECLS
