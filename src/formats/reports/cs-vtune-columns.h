#pragma once

#include "formats/reports/cs-grid.h"
#include "formats/reports/cs-report-builder.h"

G_BEGIN_DECLS

#define CS_VTUNE_NO_COLUMN G_MAXUINT

/* The columns that say what a row is. */
typedef enum
{
  CS_VTUNE_FUNCTION,
  CS_VTUNE_STACK,
  CS_VTUNE_MODULE,
  CS_VTUNE_FILE,
  CS_VTUNE_LINE,
  CS_VTUNE_GROUP,         /* any other grouping, such as "Package" */
  CS_VTUNE_FUNCTION_FILE, /* where a report by function and line has two files */
  CS_VTUNE_N_KEYS,
} CsVtuneKey;

typedef struct
{
  guint column; /* in the grid */
  guint target; /* in the builder */
  gboolean is_additive;
  gboolean is_inclusive;
} CsVtuneMetric;

typedef struct
{
  guint keys[CS_VTUNE_N_KEYS];
  char point;
  GArray *metrics; /* of CsVtuneMetric */
} CsVtuneColumns;

/* A CsHeaderRater. */
guint cs_vtune_rate_header (const char *const *cells);

/* Finds the keys, and refuses reports that list no functions. Errors here name no file. */
gboolean cs_vtune_find_keys (const CsGrid *grid, CsVtuneColumns *columns, GError **error);

/* Works out, from the rows too, which columns are metrics and how their numbers are written. */
gboolean cs_vtune_add_metrics (const CsGrid *grid,
                               CsVtuneColumns *columns,
                               CsReportBuilder *builder,
                               GPtrArray *warnings,
                               GError **error);

/* NaN for an empty cell. */
double
cs_vtune_get_value (const CsGrid *grid, const CsVtuneColumns *columns, guint row, guint column);

G_END_DECLS
