#pragma once

#include "app/state/cs-page-state.h"
#include "app/tree/cs-value-cell.h"

G_BEGIN_DECLS

/* How one column looks. This is known without any widget, so the table needs widgets only for the
 * columns that fit. */
typedef struct
{
  CsValueFormat format; /* its metric is NULL for the names */
  char *heading;        /* shared with neighbors of the same quantity; NULL if there are none */
  char *title;
  int least_width; /* the least that cuts off no digit */
  int width;       /* for the names, the minimum */
  gboolean expands;
} CsColumnPlan;

/* An array of CsColumnPlan: the names, and then each of the page's columns. It suits the font of
 * @table, and a table that is @width wide. */
GArray *cs_plan_columns (const CsPageState *state, GtkWidget *table, int width);

/* How many columns from @first on fit beside the names: at least one, if there is any. A @direction
 * of -1 counts backward from @first. */
guint cs_count_fitting_columns (const GArray *plans, guint first, int direction, int width);

G_END_DECLS
