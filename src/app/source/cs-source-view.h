#pragma once

#include <gtksourceview/gtksource.h>

G_BEGIN_DECLS

/* The text of a source file, in the light or dark style, with one line marked. */
#define CS_TYPE_SOURCE_VIEW (cs_source_view_get_type ())
G_DECLARE_FINAL_TYPE (CsSourceView, cs_source_view, CS, SOURCE_VIEW, GtkSourceView)

/* @path decides the language. */
void cs_source_view_set_text (CsSourceView *self, const char *path, const char *text);

/* Marks @line, counted from 1, and scrolls to it. If the text has no such line, it marks none and
 * returns FALSE. */
gboolean cs_source_view_show_line (CsSourceView *self, guint32 line);

/* In GtkSourceView 5.6 a view and its gutter hold each other, and only this frees them. */
void cs_source_view_dismantle (CsSourceView *self);

G_END_DECLS
