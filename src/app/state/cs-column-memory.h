#pragma once

#include "app/state/cs-column-set.h"

G_BEGIN_DECLS

/* Restores the columns, styles and formulas that the profile in @file had last, and then stores
 * each change. Other tabs of the profile share the formulas and styles. A formula that no longer
 * works is reported by the loader's "failed". */
#define CS_TYPE_COLUMN_MEMORY (cs_column_memory_get_type ())
G_DECLARE_FINAL_TYPE (CsColumnMemory, cs_column_memory, CS, COLUMN_MEMORY, GObject)

CsColumnMemory *cs_column_memory_new (CsViewLoader *loader, CsColumnSet *columns, GFile *file);

G_END_DECLS
