#pragma once

#include "analysis/cs-thread-values.h"
#include <cairo.h>

G_BEGIN_DECLS

/* The layout of a map. A rank is a column of its threads, and the columns of a host are adjacent.
 * Columns wrap into bands, and if there is too little room, neighbors share a cell. */
typedef struct
{
  GArray *positions; /* of guint, among the values: column after column */
  GArray *starts;    /* of guint, into @positions: one for each column, and one for the end */
  guint height;      /* of the highest column */
  guint per_host;    /* the columns of each host, if all have as many; otherwise 1 */

  /* These are set by the layout. */
  guint columns_per_cell;
  guint threads_per_cell;
  guint n_columns; /* of cells, in all bands together */
  guint n_rows;    /* in one band */
  guint band_length;
  double cell_width;
  double cell_height;
  double heading_height; /* above each band */
} CsMapGrid;

CsMapGrid *cs_map_grid_new (const CsThreadValues *values);
void cs_map_grid_free (CsMapGrid *self);

/* Headings get @line_height only if the cells have room to spare. */
void cs_map_grid_lay_out (CsMapGrid *self, double width, double height, double line_height);

/* Cells are numbered column after column. */
guint cs_map_grid_count_cells (const CsMapGrid *self);
cairo_rectangle_t cs_map_grid_get_area (const CsMapGrid *self, guint cell);

/* Appends the positions of the values in @cell, which may be none. */
void cs_map_grid_collect (const CsMapGrid *self, guint cell, GArray *positions);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsMapGrid, cs_map_grid_free)

G_END_DECLS
