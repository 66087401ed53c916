#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* A line with more columns keeps just one extra cell. */
#define CS_GRID_MAX_COLUMNS 4096

typedef struct
{
  guint line;   /* in the file, from 1 */
  guint indent; /* the spaces before the indented cell */
  guint first;  /* among the grid's cells */
} CsGridRow;

/* A table in text: delimited, or aligned under a rule of dashes. Every row has a cell for each
 * column, without quotes or surrounding space. Blank lines are left out, except in aligned
 * text, where they are rows of empty cells. */
typedef struct
{
  GStrv header;
  const char *above; /* the line before the header, or "" */
  guint n_columns;
  char delimiter; /* 0 if it is aligned */
  GArray *rows;   /* of CsGridRow */
  GPtrArray *cells;
  GStringChunk *texts;

  const char *unread;
  guint line;
  GArray *starts; /* of the aligned columns, in characters */
} CsGrid;

#define CS_SURE_HEADER 3

/* Rates how likely the NULL-terminated @cells are the header, from 0 to CS_SURE_HEADER. */
typedef guint (*CsHeaderRater) (const char *const *cells);

/* Finds the best header in @text from the line @first_line on, but reads no rows yet; NULL if there
 * is none. If @delimiter is 0, it is detected too. @text must stay valid until the rows are
 * read. */
CsGrid *cs_grid_find (const char *text, guint first_line, char delimiter, CsHeaderRater rate);

/* @indented is the column whose leading spaces count. The table ends before a line that begins
 * with @footer, which may be NULL. An error names the line. */
gboolean cs_grid_read_rows (CsGrid *self, guint indented, const char *footer, GError **error);

void cs_grid_free (CsGrid *self);

static inline const CsGridRow *
cs_grid_get_row (const CsGrid *self, guint row)
{
  return &g_array_index (self->rows, CsGridRow, row);
}

static inline const char *
cs_grid_get_cell (const CsGrid *self, guint row, guint column)
{
  return g_ptr_array_index (self->cells, cs_grid_get_row (self, row)->first + column);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsGrid, cs_grid_free)

G_END_DECLS
