#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Whether @c is a control character: one that may command a terminal, break a line, change the
 * direction of writing, or hide between two letters. */
gboolean cs_char_is_control (gunichar c);

/* @text on one line that is safe for a terminal: control characters become escapes such as
 * "\x1b". */
char *cs_text_dup_printable (const char *text);

/* The same for the window, with tabs and line breaks kept. */
char *cs_text_dup_printable_lines (const char *text);

G_END_DECLS
