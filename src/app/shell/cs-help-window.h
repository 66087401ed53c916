#pragma once

#include <adwaita.h>

G_BEGIN_DECLS

/* The Help window, with the manual that build-aux/make-manual has turned into widgets. */
#define CS_TYPE_HELP_WINDOW (cs_help_window_get_type ())
G_DECLARE_FINAL_TYPE (CsHelpWindow, cs_help_window, CS, HELP_WINDOW, AdwWindow)

/* Presents the open Help window, or else a new one with the contents, which closes with @parent. */
CsHelpWindow *cs_help_window_present (GtkWindow *parent);

/* @link is as in the manual: "keys.md", "keys.md#settings" or "#settings". FALSE if there is no
 * such page or heading. */
gboolean cs_help_window_follow (CsHelpWindow *self, const char *link);

G_END_DECLS
