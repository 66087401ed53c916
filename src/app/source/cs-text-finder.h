#pragma once

#include <adwaita.h>

G_BEGIN_DECLS

/* A bar that highlights and counts the matches of a text in a GtkSourceView, and steps through
 * them. It opens when the user types there. */
#define CS_TYPE_TEXT_FINDER (cs_text_finder_get_type ())
G_DECLARE_FINAL_TYPE (CsTextFinder, cs_text_finder, CS, TEXT_FINDER, AdwBin)

/* @button opens and closes it. Both must live as long as the bar. */
void cs_text_finder_attach (CsTextFinder *self, GtkTextView *view, GtkToggleButton *button);

G_END_DECLS
