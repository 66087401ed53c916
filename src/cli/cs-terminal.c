#include "cli/cs-terminal.h"

#include <gio/gunixoutputstream.h>
#include <math.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "cli/cs-pager.h"
#include "report/cs-text.h"

#define DEFAULT_WIDTH 80
#define DEFAULT_HEIGHT 24

static gboolean uses_full_names;

static guint
get_edge (const CsTerminal *self)
{
  return uses_full_names ? G_MAXUINT : self->width;
}

void
cs_terminal_use_full_names (void)
{
  uses_full_names = TRUE;
}

char *
cs_terminal_dup_name (const CsScope *scope, guint width)
{
  g_autofree char *name =
    uses_full_names ? cs_scope_dup_name (scope) : cs_scope_dup_short_name (scope);

  return uses_full_names ? cs_text_dup_printable (name) : cs_name_dup_fitted (name, width);
}

static GStrv
wrap_title (const char *title, guint width)
{
  g_auto (GStrv) words = g_strsplit (title, " ", -1);
  g_autoptr (GString) text = g_string_new (NULL);
  guint column = 0;

  for (guint i = 0; words[i] != NULL; i++)
    {
      const guint length = cs_text_get_width (words[i]);
      const gboolean fits = column + 1 + length <= width;

      if (i > 0)
        g_string_append_c (text, fits ? ' ' : '\n');
      g_string_append (text, words[i]);
      column = i > 0 && fits ? column + 1 + length : length;
    }
  return g_strsplit (text->str, "\n", -1);
}

guint
cs_title_get_least_width (const char *title)
{
  g_auto (GStrv) words = wrap_title (title, 0);
  guint width = 0;

  for (guint i = 0; words[i] != NULL; i++)
    width = MAX (width, cs_text_get_width (words[i]));
  return width;
}

gboolean
cs_terminal_print_titles (CsTerminal *self, const CsTitle *titles, guint n_titles, GError **error)
{
  g_autoptr (GPtrArray) wrapped = g_ptr_array_new_with_free_func ((GDestroyNotify) g_strfreev);
  guint height = 1;

  for (guint i = 0; i < n_titles; i++)
    {
      g_ptr_array_add (wrapped, wrap_title (titles[i].text, titles[i].width));
      height = MAX (height, g_strv_length (wrapped->pdata[i]));
    }

  for (guint n_left = height; n_left > 0; n_left--)
    {
      for (guint i = 0; i < n_titles; i++)
        {
          char **lines = wrapped->pdata[i];

          if (g_strv_length (lines) < n_left)
            continue;
          cs_terminal_pad_to (self, titles[i].start);
          cs_terminal_add_right (self, CS_STYLE_BOLD, lines[g_strv_length (lines) - n_left],
                                 titles[i].is_right ? titles[i].width : 0);
        }
      if (!cs_terminal_end_line (self, error))
        return FALSE;
    }
  return TRUE;
}

CsTerminal *
cs_terminal_new_plain (GOutputStream *output)
{
  CsTerminal *self = g_new0 (CsTerminal, 1);

  self->line = g_string_new (NULL);
  self->width = G_MAXUINT;
  self->stream = g_buffered_output_stream_new (output);
  return self;
}

CsTerminal *
cs_terminal_new (void)
{
  g_autoptr (GOutputStream) output = g_unix_output_stream_new (STDOUT_FILENO, FALSE);
  const char *no_color = g_getenv ("NO_COLOR");
  struct winsize size = { 0 };
  CsTerminal *self;

  if (!isatty (STDOUT_FILENO))
    return cs_terminal_new_plain (output);

  self = g_new0 (CsTerminal, 1);
  self->line = g_string_new (NULL);
  self->is_interactive = TRUE;
  ioctl (STDOUT_FILENO, TIOCGWINSZ, &size);
  self->width = size.ws_col > 0 ? size.ws_col : DEFAULT_WIDTH;
  self->stream = cs_pager_new (output, size.ws_row > 0 ? size.ws_row : DEFAULT_HEIGHT);
  self->has_color =
    (no_color == NULL || *no_color == '\0') && g_strcmp0 (g_getenv ("TERM"), "dumb") != 0;
  return self;
}

void
cs_terminal_free (CsTerminal *self)
{
  g_object_unref (self->stream);
  g_string_free (self->line, TRUE);
  g_free (self);
}

static void
append_styled (CsTerminal *self, CsStyle style, const char *printable)
{
  static const char *const codes[] = {
    [CS_STYLE_BOLD] = "1",
    [CS_STYLE_DIM] = "2",
    [CS_STYLE_HOT] = "1;31",
    [CS_STYLE_BAR] = "34",
  };

  if (self->has_color && style != CS_STYLE_PLAIN && *printable != '\0')
    g_string_append_printf (self->line, "\033[%sm%s\033[0m", codes[style], printable);
  else
    g_string_append (self->line, printable);
  self->column += cs_text_get_width (printable);
}

void
cs_terminal_add (CsTerminal *self, CsStyle style, const char *text)
{
  const guint width = get_edge (self);
  g_autofree char *printable = NULL;
  g_autofree char *fitted = NULL;

  if (self->column >= width)
    return;

  printable = cs_text_dup_printable (text);
  fitted = cs_text_dup_fitted (printable, width - self->column);
  append_styled (self, style, fitted);
}

void
cs_terminal_add_right (CsTerminal *self, CsStyle style, const char *text, guint width)
{
  cs_terminal_pad_to (self, self->column + width - MIN (width, cs_text_get_width (text)));
  cs_terminal_add (self, style, text);
}

void
cs_terminal_pad_to (CsTerminal *self, guint column)
{
  for (; self->column < MIN (column, get_edge (self)); self->column++)
    g_string_append_c (self->line, ' ');
}

void
cs_terminal_add_bar (CsTerminal *self, double fraction, guint width)
{
  static const char *const partial_cells[] = { "", "▏", "▎", "▍", "▌", "▋", "▊", "▉" };
  const guint eighths = fraction > 0 ? (guint) fmax (1, round (fmin (fraction, 1) * width * 8)) : 0;
  const guint end = self->column + width;
  g_autoptr (GString) bar = g_string_new (NULL);

  for (guint i = 0; i < eighths / 8; i++)
    g_string_append (bar, "█");
  g_string_append (bar, partial_cells[eighths % 8]);
  cs_terminal_add (self, CS_STYLE_BAR, bar->str);
  cs_terminal_pad_to (self, end);
}

gboolean
cs_terminal_end_line (CsTerminal *self, GError **error)
{
  gboolean is_written;

  g_string_truncate (self->line, strlen (g_strchomp (self->line->str)));
  g_string_append_c (self->line, '\n');
  is_written =
    g_output_stream_write_all (self->stream, self->line->str, self->line->len, NULL, NULL, error);
  g_string_truncate (self->line, 0);
  self->column = 0;
  return is_written;
}

gboolean
cs_terminal_print (CsTerminal *self, CsStyle style, GError **error, const char *format, ...)
{
  g_autofree char *text = NULL;
  g_autofree char *printable = NULL;
  va_list arguments;

  va_start (arguments, format);
  text = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  printable = cs_text_dup_printable (text);
  append_styled (self, style, printable);
  return cs_terminal_end_line (self, error);
}

void
cs_terminal_print_error (const char *message)
{
  g_autofree char *printable = cs_text_dup_printable (message);

  (void) fprintf (stderr, "%s: %s\n", g_get_application_name (), printable);
}
