#pragma once

#include "analysis/compare/cs-comparison.h"
#include "report/cs-tree-table.h"

G_BEGIN_DECLS

/* A request to export rows of a view. A worker thread may use it. */
typedef struct
{
  CsView *view;
  GPtrArray *columns;
  CsWalkOptions walk;
  char *path;  /* NULL for the clipboard */
  GStrv names; /* of the columns; NULL for the metrics' own */
} CsTableExport;

void cs_table_export_free (CsTableExport *self);

/* Names the columns with the run, the metric and the unit, since a file has no verdict above it. */
void cs_table_export_name_compared_columns (CsTableExport *self, const CsComparison *comparison);

/* Writes the format that the path's extension names. The file is replaced only when complete. */
gboolean cs_table_export_save (const CsTableExport *self, CsProgress *progress, GError **error);

/* The rows as TSV with a header. More than @max_rows is a CS_ERROR_LIMIT. */
char *cs_table_export_dup_text (const CsTableExport *self,
                                guint max_rows,
                                CsProgress *progress,
                                GError **error);

/* Whether the walk's depth cuts off any row. */
gboolean cs_table_export_omits_rows (const CsTableExport *self);

G_END_DECLS
