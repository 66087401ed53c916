#pragma once

#include "measure/database/cs-draft.h"
#include "measure/symbols/cs-binary-file.h"

G_BEGIN_DECLS

/* An executable or library, which maps each offset to the code there. Its symbols and DWARF, also
 * from separate debug files, are read when first needed. */
typedef struct _CsBinary CsBinary;

/* If that build no longer exists, its code is named by offset. */
CsBinary *cs_binary_new (const CsBinaryIdentity *identity);
void cs_binary_free (CsBinary *self);

const char *cs_binary_get_path (const CsBinary *self);

/* Why the frames that were found lack names or lines, or NULL. */
const char *cs_binary_get_warning (const CsBinary *self);

/* Each CsDraftStep from the function at @offset in the file, through loops and inlined calls, down
 * to the source line. Code without a name is named after its start, which lies @into_function bytes
 * earlier. Any thread may call this. */
const GArray *cs_binary_find_steps (CsBinary *self, guint64 offset, guint32 into_function);

/* Whether that build exists, and is an ELF file. */
gboolean cs_binary_is_readable (CsBinary *self);

/* As cs_binary_find_steps(), for an @address as in its symbols. NULL if no code lies there. The
 * binary must be readable. */
const GArray *cs_binary_find_steps_at_address (CsBinary *self, guint64 address);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsBinary, cs_binary_free)

G_END_DECLS
