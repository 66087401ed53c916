#include "app/source/cs-folder-chooser.h"

typedef struct
{
  GtkWidget *widget;
  CsFolderChosenFunc chosen;
} Question;

static void
answer (Question *question, GFile *folder)
{
  if (folder != NULL)
    question->chosen (question->widget, folder);
  g_object_unref (question->widget);
  g_free (question);
}

#if GTK_CHECK_VERSION(4, 10, 0)

static void
folder_selected_cb (GObject *dialog, GAsyncResult *result, gpointer question)
{
  g_autoptr (GFile) folder =
    gtk_file_dialog_select_folder_finish (GTK_FILE_DIALOG (dialog), result, NULL);

  answer (question, folder);
}

static void
ask (Question *question, GtkWindow *window, const char *title)
{
  g_autoptr (GtkFileDialog) dialog = gtk_file_dialog_new ();

  gtk_file_dialog_set_title (dialog, title);
  gtk_file_dialog_select_folder (dialog, window, NULL, folder_selected_cb, question);
}

#else

static void
response_cb (GtkFileChooser *dialog, int response, Question *question)
{
  g_autoptr (GFile) folder =
    response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_file (dialog) : NULL;

  g_object_unref (dialog);
  answer (question, folder);
}

static void
ask (Question *question, GtkWindow *window, const char *title)
{
  GtkNativeDialog *dialog = GTK_NATIVE_DIALOG (
    gtk_file_chooser_native_new (title, window, GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER, NULL, NULL));

  g_signal_connect (dialog, "response", G_CALLBACK (response_cb), question);
  gtk_native_dialog_set_modal (dialog, TRUE);
  gtk_native_dialog_show (dialog);
}

#endif

void
cs_choose_folder (GtkWidget *widget, const char *title, CsFolderChosenFunc chosen)
{
  Question *question = g_new (Question, 1);

  *question = (Question){ g_object_ref (widget), chosen };
  ask (question, GTK_WINDOW (gtk_widget_get_root (widget)), title);
}
