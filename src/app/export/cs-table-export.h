#pragma once

#include "report/cs-tree-table.h"

G_BEGIN_DECLS

/* Rows of a view on their way out of the window. A worker thread may use it. */
typedef struct
{
  CsView *view;
  GPtrArray *columns;
  CsWalkOptions walk;
  char *path; /* NULL for the clipboard */
} CsTableExport;

void cs_table_export_free (CsTableExport *self);

/* Writes the format that the ending of the path names. The file is replaced only when complete. */
gboolean cs_table_export_save (const CsTableExport *self, CsProgress *progress, GError **error);

/* TSV with a header. More than @max_rows is a CS_ERROR_LIMIT. */
char *cs_table_export_dup_text (const CsTableExport *self,
                                guint max_rows,
                                CsProgress *progress,
                                GError **error);

/* Whether the walk's depth cuts off any row. */
gboolean cs_table_export_omits_rows (const CsTableExport *self);

G_END_DECLS
