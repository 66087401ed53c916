#pragma once

#include <adwaita.h>

G_BEGIN_DECLS

/* The window This Machine: the processor, its caches, PAPI's events and components, and this
 * process. */
#define CS_TYPE_MACHINE_WINDOW (cs_machine_window_get_type ())
G_DECLARE_FINAL_TYPE (CsMachineWindow, cs_machine_window, CS, MACHINE_WINDOW, AdwWindow)

/* Opens the window that belongs to @parent, or raises it. */
void cs_machine_window_present (GtkWindow *parent);

G_END_DECLS
