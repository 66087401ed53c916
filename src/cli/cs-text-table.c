#include "cli/cs-text-table.h"

#include "report/cs-text.h"

#define GAP 2
#define LEAST_NAME_WIDTH 24

typedef struct
{
  CsStyle style;
  char *text;
} Cell;

struct _CsTextTable
{
  char *alignments;
  guint n_columns;
  guint *widths;
  GArray *cells;
};

static void
clear_cell (gpointer data)
{
  g_free (((Cell *) data)->text);
}

CsTextTable *
cs_text_table_new (const char *alignments)
{
  CsTextTable *self = g_new (CsTextTable, 1);

  self->alignments = g_strdup (alignments);
  self->n_columns = strlen (alignments);
  self->widths = g_new0 (guint, self->n_columns);
  self->cells = g_array_new (FALSE, FALSE, sizeof (Cell));
  g_array_set_clear_func (self->cells, clear_cell);
  return self;
}

void
cs_text_table_free (CsTextTable *self)
{
  g_free (self->alignments);
  g_free (self->widths);
  g_array_unref (self->cells);
  g_free (self);
}

void
cs_text_table_add (CsTextTable *self, CsStyle style, const char *text)
{
  const Cell cell = { style, cs_text_dup_printable (text) };
  guint *width = &self->widths[self->cells->len % self->n_columns];

  *width = MAX (*width, cs_text_get_width (cell.text));
  g_array_append_vals (self->cells, &cell, 1);
}

void
cs_text_table_take (CsTextTable *self, CsStyle style, char *text)
{
  cs_text_table_add (self, style, text);
  g_free (text);
}

/* Whether the numbers leave enough for the names. */
static gboolean
has_room (const CsTextTable *self, const CsTerminal *terminal)
{
  guint64 width = 0;

  for (guint column = 0; column < self->n_columns; column++)
    width += self->alignments[column] == 'r' ? self->widths[column] + GAP : 0;
  return width + LEAST_NAME_WIDTH <= terminal->width;
}

static gboolean
has_titles (const CsTextTable *self)
{
  for (guint i = 0; i < self->n_columns; i++)
    if (i >= self->cells->len || g_array_index (self->cells, Cell, i).style != CS_STYLE_BOLD)
      return FALSE;
  return TRUE;
}

/* Gives each column only the width that its values need. */
static gboolean
print_wrapped_titles (const CsTextTable *self, CsTerminal *terminal, guint *widths, GError **error)
{
  g_autofree CsTitle *titles = g_new (CsTitle, self->n_columns);

  for (guint i = 0; i < self->cells->len; i++)
    {
      const char *text = g_array_index (self->cells, Cell, i).text;
      guint *width = &widths[i % self->n_columns];

      *width = i < self->n_columns ? cs_title_get_least_width (text)
                                   : MAX (*width, cs_text_get_width (text));
    }

  for (guint i = 0, start = 0; i < self->n_columns; start += widths[i++] + GAP)
    titles[i] = (CsTitle){ g_array_index (self->cells, Cell, i).text, start, widths[i],
                           self->alignments[i] == 'r' };
  return cs_terminal_print_titles (terminal, titles, self->n_columns, error);
}

gboolean
cs_text_table_print (const CsTextTable *self, CsTerminal *terminal, GError **error)
{
  const gboolean wraps_titles = has_titles (self) && !has_room (self, terminal);
  g_autofree guint *widths = g_memdup2 (self->widths, self->n_columns * sizeof (guint));

  if (wraps_titles && !print_wrapped_titles (self, terminal, widths, error))
    return FALSE;

  for (guint i = wraps_titles ? self->n_columns : 0; i < self->cells->len; i++)
    {
      const Cell *cell = &g_array_index (self->cells, Cell, i);
      const guint column = i % self->n_columns;
      const guint end = terminal->column + widths[column];

      cs_terminal_add_right (terminal, cell->style, cell->text,
                             self->alignments[column] == 'r' ? widths[column] : 0);
      if (column + 1 < self->n_columns)
        cs_terminal_pad_to (terminal, end + GAP);
      else if (!cs_terminal_end_line (terminal, error))
        return FALSE;
    }
  return TRUE;
}
