#include "app/cs-file-dialog.h"

typedef struct
{
  GtkWidget *widget;
  CsChooseTarget target;
  CsFileChosenFunc chosen;
} Question;

/* Frees @question. @file is NULL if the user cancelled. */
static void
answer (Question *question, GFile *file)
{
  if (file != NULL && gtk_widget_get_mapped (question->widget))
    question->chosen (question->widget, file);
  g_object_unref (question->widget);
  g_free (question);
}

#if GTK_CHECK_VERSION(4, 10, 0)

static void
finished_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  GtkFileDialog *dialog = GTK_FILE_DIALOG (source);
  Question *question = user_data;
  g_autoptr (GFile) file = question->target == CS_CHOOSE_FOLDER
                             ? gtk_file_dialog_select_folder_finish (dialog, result, NULL)
                             : gtk_file_dialog_open_finish (dialog, result, NULL);

  answer (question, file);
}

static void
ask (Question *question, GtkWindow *parent, const char *title)
{
  g_autoptr (GtkFileDialog) dialog = gtk_file_dialog_new ();

  gtk_file_dialog_set_title (dialog, title);
  if (question->target == CS_CHOOSE_FOLDER)
    gtk_file_dialog_select_folder (dialog, parent, NULL, finished_cb, question);
  else
    gtk_file_dialog_open (dialog, parent, NULL, finished_cb, question);
}

#else

static void
response_cb (GtkFileChooser *chooser, int response, gpointer question)
{
  g_autoptr (GFile) file =
    response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_file (chooser) : NULL;

  answer (question, file);
  g_object_unref (chooser);
}

static void
ask (Question *question, GtkWindow *parent, const char *title)
{
  const GtkFileChooserAction action = question->target == CS_CHOOSE_FOLDER
                                        ? GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER
                                        : GTK_FILE_CHOOSER_ACTION_OPEN;
  GtkFileChooserNative *chooser = gtk_file_chooser_native_new (title, parent, action, NULL, NULL);

  g_signal_connect (chooser, "response", G_CALLBACK (response_cb), question);
  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (chooser), TRUE);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (chooser));
}

#endif

void
cs_file_dialog_show (GtkWidget *widget,
                     CsChooseTarget target,
                     const char *title,
                     CsFileChosenFunc chosen)
{
  Question *question = g_new (Question, 1);

  *question = (Question){ g_object_ref (widget), target, chosen };
  ask (question, GTK_WINDOW (gtk_widget_get_root (widget)), title);
}
