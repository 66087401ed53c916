#pragma once

#include <gio/gio.h>

#include "model/cs-scope.h"

G_BEGIN_DECLS

typedef enum
{
  CS_STYLE_PLAIN,
  CS_STYLE_BOLD,
  CS_STYLE_DIM,
  CS_STYLE_HOT,
  CS_STYLE_BAR,
} CsStyle;

/* Standard output, with the line of text for people that is being assembled. */
typedef struct
{
  GOutputStream *stream;
  gboolean is_interactive;
  gboolean has_color;
  guint width; /* G_MAXUINT when redirected, so that nothing is cut */

  GString *line;
  guint column;
} CsTerminal;

CsTerminal *cs_terminal_new (void);

/* A terminal for any other stream, treated as if it were redirected. */
CsTerminal *cs_terminal_new_plain (GOutputStream *output);
void cs_terminal_free (CsTerminal *self);

/* Adds any text safely: it is made printable, and cut at the edge of the screen. */
void cs_terminal_add (CsTerminal *self, CsStyle style, const char *text);
void cs_terminal_add_right (CsTerminal *self, CsStyle style, const char *text, guint width);
void cs_terminal_pad_to (CsTerminal *self, guint column);

/* Adds a bar that fills the @fraction of @width cells, and is visible however small that is. */
void cs_terminal_add_bar (CsTerminal *self, double fraction, guint width);

gboolean cs_terminal_end_line (CsTerminal *self, GError **error);

/* Prints a whole line, which the terminal may wrap. */
gboolean
cs_terminal_print (CsTerminal *self, CsStyle style, GError **error, const char *format, ...)
  G_GNUC_PRINTF (4, 5);

/* Prints one line on standard error, after the program's name. */
void cs_terminal_print_error (const char *message);

/* From now on, names are neither shortened nor cut at the edge of the screen. */
void cs_terminal_use_full_names (void);

/* A scope's name for people, shortened to @width unless full names are in use. */
char *cs_terminal_dup_name (const CsScope *scope, guint width);

typedef struct
{
  const char *text;
  guint start;
  guint width;
  gboolean is_right;
} CsTitle;

/* The width of the title's longest word. */
guint cs_title_get_least_width (const char *title);

/* Prints the titles of a table's columns. A title that is too wide takes several lines. */
gboolean
cs_terminal_print_titles (CsTerminal *self, const CsTitle *titles, guint n_titles, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsTerminal, cs_terminal_free)

G_END_DECLS
