#include "cli/cs-text-table.h"

#include "report/cs-text.h"

#define GAP 2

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

gboolean
cs_text_table_print (const CsTextTable *self, CsTerminal *terminal, GError **error)
{
  for (guint i = 0; i < self->cells->len; i++)
    {
      const Cell *cell = &g_array_index (self->cells, Cell, i);
      const guint column = i % self->n_columns;
      const guint end = terminal->column + self->widths[column];

      cs_terminal_add_right (terminal, cell->style, cell->text,
                             self->alignments[column] == 'r' ? self->widths[column] : 0);
      if (column + 1 < self->n_columns)
        cs_terminal_pad_to (terminal, end + GAP);
      else if (!cs_terminal_end_line (terminal, error))
        return FALSE;
    }
  return TRUE;
}
