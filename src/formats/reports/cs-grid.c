#include "formats/reports/cs-grid.h"

#include <glib/gi18n.h>

#include "model/cs-error.h"

#define MAX_LINES_ABOVE_HEADER 1000
#define MAX_HEADER_LENGTH 65536
#define LINE_ENDS "\r\n"

static const char *
skip_line (const char *at)
{
  at += strcspn (at, LINE_ENDS);
  if (*at == '\r')
    at++;
  return *at == '\n' ? at + 1 : at;
}

static gboolean
holds_only (const char *line, const char *characters)
{
  return strchr (LINE_ENDS, line[strspn (line, characters)]) != NULL;
}

static char
guess_delimiter (const char *line)
{
  guint counts[G_MAXUINT8 + 1] = { 0 };
  gboolean is_quoted = FALSE;
  char best = '\t';

  for (; strchr (LINE_ENDS, *line) == NULL; line++)
    {
      is_quoted ^= *line == '"';
      counts[(guint8) *line] += !is_quoted;
    }
  for (const char *candidate = ";,"; *candidate != '\0'; candidate++)
    if (counts[(guint8) *candidate] > counts[(guint8) best])
      best = *candidate;
  return best;
}

static void
add_cell (CsGrid *self, const char *text, gsize length)
{
  g_ptr_array_add (self->cells,
                   g_strstrip (g_string_chunk_insert_len (self->texts, text, (gssize) length)));
}

/* Gives the end of the cell at @quote, or NULL if it only begins with a quotation mark, as a bare
 * name may. */
static const char *
take_quoted (CsGrid *self, const char *quote, guint *indent)
{
  g_autoptr (GString) text = g_string_new (NULL);
  const char *at = quote + 1;

  for (; *at != '"' || at[1] == '"'; at += *at == '"' ? 2 : 1)
    if (*at == '\0')
      return NULL;
    else
      g_string_append_c (text, *at);

  at += 1 + strspn (at + 1, " ");
  if (*at != self->delimiter && strchr (LINE_ENDS, *at) == NULL)
    return NULL;

  for (gsize i = 0; i < text->len; i++)
    self->line += text->str[i] == '\n';
  *indent += strspn (text->str, " ");
  add_cell (self, text->str, text->len);
  return at;
}

/* A tree's depth is in spaces before the opening quote, or after it once a spreadsheet has saved
 * the file. */
static guint
split_delimited (CsGrid *self, guint indented)
{
  const char ends[] = { self->delimiter, '\r', '\n', '\0' };
  const char *at = self->unread;
  guint row_indent = 0;

  for (guint column = 0; column == 0 || *at == self->delimiter; column++)
    {
      const char *start = at + (column > 0);
      guint indent = strspn (start, " ");

      at = start[indent] == '"' ? take_quoted (self, start + indent, &indent) : NULL;
      if (at == NULL)
        {
          at = start + strcspn (start, ends);
          add_cell (self, start, at - start);
        }
      if (column == indented)
        row_indent = indent;
      if (column == CS_GRID_MAX_COLUMNS)
        at += strcspn (at, LINE_ENDS);
    }

  self->unread = at;
  return row_indent;
}

static guint
split_aligned (CsGrid *self, guint indented)
{
  const char *at = self->unread;
  guint row_indent = 0;
  guint position = 0;

  for (guint column = 0; column < self->starts->len; column++)
    {
      const guint end = column + 1 < self->starts->len
                          ? g_array_index (self->starts, guint, column + 1)
                          : G_MAXUINT;
      const char *start = at;

      for (; position < end && strchr (LINE_ENDS, *at) == NULL; position++)
        at = g_utf8_next_char (at);
      if (column == indented)
        row_indent = MIN (strspn (start, " "), (gsize) (at - start));
      add_cell (self, start, at - start);
    }
  return row_indent;
}

static CsGridRow
split_line (CsGrid *self, guint indented)
{
  CsGridRow row = { .line = self->line, .first = self->cells->len };

  row.indent =
    self->delimiter != 0 ? split_delimited (self, indented) : split_aligned (self, indented);
  self->unread = skip_line (self->unread);
  self->line++;
  return row;
}

static CsGrid *
new_with_header (const char *line, guint number, char delimiter)
{
  CsGrid *self = g_new0 (CsGrid, 1);
  const char *rule = skip_line (line);

  self->rows = g_array_new (FALSE, FALSE, sizeof (CsGridRow));
  self->cells = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  self->texts = g_string_chunk_new (4096);
  self->starts = g_array_new (FALSE, FALSE, sizeof (guint));
  self->unread = line;
  self->line = number;

  for (guint i = 0;
       delimiter == 0 && *rule == '-' && (i > 0 || holds_only (rule, "- "))
       && strchr (LINE_ENDS, rule[i]) == NULL && self->starts->len <= CS_GRID_MAX_COLUMNS;
       i++)
    if (rule[i] == '-' && (i == 0 || rule[i - 1] == ' '))
      g_array_append_val (self->starts, i);
  if (self->starts->len == 0)
    self->delimiter = (char) (delimiter != 0 ? delimiter : guess_delimiter (line));

  split_line (self, G_MAXUINT);
  while (self->cells->len > 0
         && *(const char *) g_ptr_array_index (self->cells, self->cells->len - 1) == '\0')
    g_ptr_array_set_size (self->cells, (int) self->cells->len - 1);

  self->header = g_strdupv ((char **) self->cells->pdata);
  self->n_columns = self->cells->len;
  return self;
}

/* VTune pads its progress message with spaces and leaves the line open, so the report's first line
 * may follow it. */
static const char *
skip_progress (const char *line)
{
  const char *padding;

  while ((g_str_has_prefix (line, "vtune: Executing actions ")
          || g_str_has_prefix (line, "amplxe: Executing actions "))
         && (padding = memmem (line, strcspn (line, LINE_ENDS), "   ", 3)) != NULL)
    line = padding + strspn (padding, " ");
  return line;
}

static gboolean
is_log_line (const char *line)
{
  return g_str_has_prefix (line, "vtune: ") || g_str_has_prefix (line, "amplxe: ")
         || (g_str_has_prefix (line, "war:") && !g_str_has_prefix (line, "war::"));
}

typedef struct
{
  CsHeaderRater rate;
  CsGrid *best;
  guint best_rating;
} Search;

static void
try_header (Search *search, const char *line, guint number, const char *above, char delimiter)
{
  g_autoptr (CsGrid) candidate = new_with_header (line, number, delimiter);
  const guint rating =
    candidate->n_columns > 1 ? search->rate ((const char *const *) candidate->header) : 0;

  if (rating > search->best_rating)
    {
      candidate->above = above;
      g_clear_pointer (&search->best, cs_grid_free);
      search->best = g_steal_pointer (&candidate);
      search->best_rating = rating;
    }
}

/* Each of @delimiters is tried on the lines that have it. With none, a line's own is guessed. */
static void
search_lines (Search *search, const char *text, guint first_line, const char *delimiters)
{
  const char *above = "";
  guint n_tried = 0;

  for (guint number = 1;
       *text != '\0' && n_tried <= MAX_LINES_ABOVE_HEADER && search->best_rating < CS_SURE_HEADER;
       number++, above = text, text = skip_line (text))
    {
      const char *line = skip_progress (text);
      const gsize length = MIN (strcspn (line, LINE_ENDS), MAX_HEADER_LENGTH);

      if (number < first_line || length == 0 || is_log_line (line))
        continue;

      n_tried++;
      if (*delimiters == '\0')
        try_header (search, line, number, above, 0);
      for (const char *delimiter = delimiters; *delimiter != '\0'; delimiter++)
        if (memchr (line, *delimiter, length) != NULL)
          try_header (search, line, number, above, *delimiter);
    }
}

CsGrid *
cs_grid_find (const char *text, guint first_line, char delimiter, CsHeaderRater rate)
{
  Search search = { rate };

  search_lines (&search, text, first_line, (const char[]){ delimiter, '\0' });

  /* A title could pass for a header with an unusual delimiter, so only a sure one counts. */
  search.best_rating = MAX (search.best_rating, CS_SURE_HEADER - 1);
  if (delimiter == 0)
    search_lines (&search, text, first_line, "\t;,|^~!#$%&*+=?@\\`:");
  return search.best;
}

static gboolean
is_rule_or_blank (const CsGrid *self, const char *line)
{
  return self->delimiter != 0 ? holds_only (line, " ") : *line == '-' && holds_only (line, "- ");
}

static guint
count_filled (const CsGrid *self, const CsGridRow *row)
{
  guint n_cells = self->cells->len - row->first;

  while (n_cells > 0
         && *(const char *) g_ptr_array_index (self->cells, row->first + n_cells - 1) == '\0')
    n_cells--;
  return n_cells;
}

gboolean
cs_grid_read_rows (CsGrid *self, guint indented, const char *footer, GError **error)
{
  while (*self->unread != '\0' && (footer == NULL || !g_str_has_prefix (self->unread, footer)))
    {
      CsGridRow row;
      guint n_cells;

      if (is_rule_or_blank (self, self->unread) || is_log_line (self->unread))
        {
          self->unread = skip_line (self->unread);
          self->line++;
          continue;
        }

      row = split_line (self, indented);
      while (self->cells->len - row.first < self->n_columns && count_filled (self, &row) == 0)
        add_cell (self, "", 0);
      n_cells =
        MAX (count_filled (self, &row), MIN (self->cells->len - row.first, self->n_columns));
      if (n_cells != self->n_columns)
        return cs_fail (error, CS_ERROR_DAMAGED,
                        ngettext ("line %u has %u cell, and the header has %u",
                                  "line %u has %u cells, and the header has %u", n_cells),
                        row.line, n_cells, self->n_columns);
      g_array_append_val (self->rows, row);
    }
  return TRUE;
}

void
cs_grid_free (CsGrid *self)
{
  g_strfreev (self->header);
  g_array_unref (self->rows);
  g_ptr_array_unref (self->cells);
  g_string_chunk_free (self->texts);
  g_array_unref (self->starts);
  g_free (self);
}
