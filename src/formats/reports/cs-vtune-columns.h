#pragma once

#include "formats/building/cs-builder.h"
#include "formats/reports/cs-vtune-header.h"

G_BEGIN_DECLS

typedef struct
{
  const char *title;     /* the header of @column, or else of @total_column */
  guint column;          /* in the grid: own costs or readings. A top-down report may lack it. */
  guint total_column;    /* the costs with those of callees, if the report has them too */
  guint children_column; /* the costs of callees alone, in a call graph */
  guint target;          /* in the builder */
  gboolean is_additive;
  gboolean is_total_percent;
} CsVtuneMetric;

/* Decides which columns are metrics and which decimal @point they use, from the header and the
 * rows. Adds them to @builder as columns, and returns an array of CsVtuneMetric. Errors name no
 * file. */
GArray *cs_vtune_add_metrics (const CsGrid *grid,
                              const CsVtuneHeader *header,
                              CsBuilder *builder,
                              char *point,
                              GError **error);

G_END_DECLS
