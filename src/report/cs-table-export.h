#pragma once

#include "analysis/compare/cs-comparison.h"
#include "report/cs-tree-table.h"

G_BEGIN_DECLS

/* Rows of a view on their way out of the window. A worker thread may use it. */
typedef struct
{
  CsView *view;
  GPtrArray *columns;
  CsWalkOptions walk;
  char *path;  /* NULL for the clipboard */
  GStrv names; /* of the columns; NULL for the metrics' own */
} CsTableExport;

void cs_table_export_free (CsTableExport *self);

/* A file has no verdict above it, so its columns must name the run, the metric and the unit. */
void cs_table_export_name_compared_columns (CsTableExport *self, const CsComparison *comparison);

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
