#pragma once

#include <adwaita.h>

G_BEGIN_DECLS

#define CS_TYPE_WINDOW (cs_window_get_type ())
G_DECLARE_FINAL_TYPE (CsWindow, cs_window, CS, WINDOW, AdwApplicationWindow)

CsWindow *cs_window_new (GtkApplication *application);

/* Reads a profile's file or folder into a new tab, which replaces any that shows it already. */
void cs_window_open (CsWindow *self, GFile *file);

/* Compares two profiles in a new tab. */
void cs_window_compare (CsWindow *self, GFile *ref, GFile *dev);

/* Shows profiles, or folders of them, as a series in a new tab. */
void cs_window_study (CsWindow *self, GFile *const *files, guint n_files);

G_END_DECLS
