#pragma once

#include <gtksourceview/gtksource.h>

#include "app/source/cs-cost-gutter.h"

G_BEGIN_DECLS

/* The text of a source file, in the light or dark style, with the cursor's line marked and two
 * columns of costs. It emits "menu-requested" in place of GTK's menu for editing. */
#define CS_TYPE_SOURCE_VIEW (cs_source_view_get_type ())
G_DECLARE_FINAL_TYPE (CsSourceView, cs_source_view, CS, SOURCE_VIEW, GtkSourceView)

/* Reads the style schemes, which would otherwise delay the first view. */
void cs_source_view_load_styles (void);

/* @path decides the language. */
void cs_source_view_set_text (CsSourceView *self, const char *path, const char *text);
guint32 cs_source_view_count_lines (CsSourceView *self);

CsCostGutter *cs_source_view_get_costs (const CsSourceView *self, guint position);

/* Marks @line, counted from 1, and scrolls to it. @spans (optional) has increasingly wide
 * CsLineSpan around it, and the widest that fits is shown whole. If the text has no such line, it
 * marks none and returns FALSE. */
gboolean cs_source_view_show_line (CsSourceView *self, guint32 line, GArray *spans);

/* Marks @line without scrolling. */
void cs_source_view_mark_line (CsSourceView *self, guint32 line);
guint32 cs_source_view_get_line (CsSourceView *self);

/* Pops up @menu at the marked line. */
void cs_source_view_show_menu (CsSourceView *self, GMenuModel *menu);

/* Breaks the reference cycle between a view and its gutter in GtkSourceView 5.6. */
void cs_source_view_dismantle (CsSourceView *self);

G_END_DECLS
