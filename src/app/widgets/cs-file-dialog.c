#include "app/widgets/cs-file-dialog.h"

typedef struct
{
  GtkWidget *widget;
  CsChooseTarget target;
  CsFileChosenFunc chosen;

  /* For saving, in place of the two above. */
  CsSaveFunc save;
  GObject *subject;
} Question;

/* Frees @question. @file is NULL if the user cancelled. */
static void
answer (Question *question, GFile *file)
{
  if (file != NULL && gtk_widget_get_mapped (question->widget))
    {
      if (question->save != NULL)
        question->save (question->widget, file, question->subject);
      else
        question->chosen (question->widget, file);
    }
  g_clear_object (&question->subject);
  g_object_unref (question->widget);
  g_free (question);
}

#if GTK_CHECK_VERSION(4, 10, 0)

static void
finished_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  GtkFileDialog *dialog = GTK_FILE_DIALOG (source);
  Question *question = user_data;
  g_autoptr (GFile) file = question->save != NULL
                             ? gtk_file_dialog_save_finish (dialog, result, NULL)
                           : question->target == CS_CHOOSE_FOLDER
                             ? gtk_file_dialog_select_folder_finish (dialog, result, NULL)
                             : gtk_file_dialog_open_finish (dialog, result, NULL);

  answer (question, file);
}

static void
ask (Question *question, GtkWindow *parent, const char *title, GFile *folder, const char *name)
{
  g_autoptr (GtkFileDialog) dialog = gtk_file_dialog_new ();

  gtk_file_dialog_set_title (dialog, title);
  if (folder != NULL)
    gtk_file_dialog_set_initial_folder (dialog, folder);
  if (question->save != NULL)
    {
      gtk_file_dialog_set_initial_name (dialog, name);
      gtk_file_dialog_save (dialog, parent, NULL, finished_cb, question);
    }
  else if (question->target == CS_CHOOSE_FOLDER)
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
ask (Question *question, GtkWindow *parent, const char *title, GFile *folder, const char *name)
{
  const GtkFileChooserAction action = question->save != NULL ? GTK_FILE_CHOOSER_ACTION_SAVE
                                      : question->target == CS_CHOOSE_FOLDER
                                        ? GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER
                                        : GTK_FILE_CHOOSER_ACTION_OPEN;
  GtkFileChooserNative *chooser = gtk_file_chooser_native_new (title, parent, action, NULL, NULL);

  if (folder != NULL)
    gtk_file_chooser_set_current_folder (GTK_FILE_CHOOSER (chooser), folder, NULL);
  if (question->save != NULL)
    gtk_file_chooser_set_current_name (GTK_FILE_CHOOSER (chooser), name);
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
  cs_file_dialog_show_in (widget, NULL, target, title, chosen);
}

void
cs_file_dialog_show_in (GtkWidget *widget,
                        GFile *folder,
                        CsChooseTarget target,
                        const char *title,
                        CsFileChosenFunc chosen)
{
  Question *question = g_new (Question, 1);

  *question = (Question){ g_object_ref (widget), .target = target, .chosen = chosen };
  ask (question, GTK_WINDOW (gtk_widget_get_root (widget)), title, folder, NULL);
}

void
cs_file_dialog_save (GtkWidget *widget,
                     const char *title,
                     const char *name,
                     CsSaveFunc save,
                     GObject *subject)
{
  Question *question = g_new (Question, 1);

  *question = (Question){ g_object_ref (widget), .save = save, .subject = g_object_ref (subject) };
  ask (question, GTK_WINDOW (gtk_widget_get_root (widget)), title, NULL, name);
}
