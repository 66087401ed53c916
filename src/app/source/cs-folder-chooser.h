#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

typedef void (*CsFolderChosenFunc) (GtkWidget *widget, GFile *folder);

/* Asks for a folder in a dialog over the window of @widget, which is kept alive meanwhile.
 * @chosen is not called if the user cancels. */
void cs_choose_folder (GtkWidget *widget, const char *title, CsFolderChosenFunc chosen);

G_END_DECLS
