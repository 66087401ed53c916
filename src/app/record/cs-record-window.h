#pragma once

#include <adwaita.h>

G_BEGIN_DECLS

/* A window that records a program and shows its output. It emits "recorded" with the GFile to open.
 * During a recording, it and its parent ask before they close. */
#define CS_TYPE_RECORD_WINDOW (cs_record_window_get_type ())
G_DECLARE_FINAL_TYPE (CsRecordWindow, cs_record_window, CS, RECORD_WINDOW, AdwWindow)

/* The recording window that @parent has open, or NULL. */
CsRecordWindow *cs_record_window_find (GtkWindow *parent);

CsRecordWindow *cs_record_window_new (GtkWindow *parent);
void cs_record_window_choose_trace (CsRecordWindow *self);

G_END_DECLS
