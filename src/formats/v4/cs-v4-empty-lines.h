#pragma once

#include "formats/v4/cs-v4-database.h"

G_BEGIN_DECLS

/* A line that has no cost once its calls have moved out is no row. Finding them takes a pass over
 * the whole summary, which runs in a thread of its own while the tree is read. */
typedef struct _CsV4EmptyLines CsV4EmptyLines;

CsV4EmptyLines *cs_v4_empty_lines_start (const CsV4Database *database);
void cs_v4_empty_lines_free (CsV4EmptyLines *self);

/* Waits for the pass, and finishes the database's tree without those lines. */
gboolean cs_v4_empty_lines_remove (CsV4EmptyLines *self, CsV4Database *database, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsV4EmptyLines, cs_v4_empty_lines_free)

G_END_DECLS
