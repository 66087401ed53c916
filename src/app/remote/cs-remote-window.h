#pragma once

#include "app/widgets/cs-file-dialog.h"
#include <adwaita.h>

G_BEGIN_DECLS

/* A dialog that chooses a profile, or a folder of them, on another machine. */
#define CS_TYPE_REMOTE_WINDOW (cs_remote_window_get_type ())
G_DECLARE_FINAL_TYPE (CsRemoteWindow, cs_remote_window, CS, REMOTE_WINDOW, AdwWindow)

/* The dialog starts in @folder if that is remote, and otherwise lists the hosts. @chosen is called
 * with @parent. */
void cs_remote_window_present (GtkWindow *parent, GFile *folder, CsFileChosenFunc chosen);

G_END_DECLS
