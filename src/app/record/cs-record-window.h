#pragma once

#include "app/cs-window.h"

G_BEGIN_DECLS

/* Records a program, shows its output meanwhile, and opens the result in the window it belongs to.
 * Neither of them closes during a recording without asking. */
#define CS_TYPE_RECORD_WINDOW (cs_record_window_get_type ())
G_DECLARE_FINAL_TYPE (CsRecordWindow, cs_record_window, CS, RECORD_WINDOW, AdwWindow)

/* The one that @parent has open, or NULL. */
CsRecordWindow *cs_record_window_find (CsWindow *parent);

/* Adds "win.record" and "win.record-trace" to the class of CsWindow. */
void cs_record_window_install_actions (GtkWidgetClass *parent_class);

G_END_DECLS
