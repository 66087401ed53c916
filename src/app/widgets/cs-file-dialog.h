#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

typedef enum
{
  CS_CHOOSE_FILE,
  CS_CHOOSE_FOLDER,
} CsChooseTarget;

typedef void (*CsFileChosenFunc) (GtkWidget *widget, GFile *file);

/* Asks for a file or folder in a dialog over the window of @widget. @chosen is not called if the
 * user cancels, or if @widget has left the screen by then. */
void cs_file_dialog_show (GtkWidget *widget,
                          CsChooseTarget target,
                          const char *title,
                          CsFileChosenFunc chosen);

/* The same, starting in @folder (optional). */
void cs_file_dialog_show_in (GtkWidget *widget,
                             GFile *folder,
                             CsChooseTarget target,
                             const char *title,
                             CsFileChosenFunc chosen);

typedef void (*CsSaveFunc) (GtkWidget *widget, GFile *file, GObject *subject);

/* The same for asking where to save @subject, with @name as the suggested file name. */
void cs_file_dialog_save (GtkWidget *widget,
                          const char *title,
                          const char *name,
                          CsSaveFunc save,
                          GObject *subject);

G_END_DECLS
