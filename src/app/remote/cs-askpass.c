#include "config.h"

#include "app/remote/cs-askpass.h"

#include <adwaita.h>
#include <glib/gi18n.h>
#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>

#include "model/cs-printable.h"

typedef enum
{
  SECRET,
  HOST_KEY,     /* ssh wants the word "yes" */
  CONFIRMATION, /* the exit status is the answer */
  NOTE,         /* such as to touch a security key; ssh ends it */
} Kind;

static Kind
classify (const char *prompt)
{
  if (g_strcmp0 (g_getenv ("SSH_ASKPASS_PROMPT"), "none") == 0)
    return NOTE;
  if (g_strcmp0 (g_getenv ("SSH_ASKPASS_PROMPT"), "confirm") == 0)
    return CONFIRMATION;
  return strstr (prompt, "(yes/no") != NULL ? HOST_KEY : SECRET;
}

static void
set_flag (gboolean *flag)
{
  *flag = TRUE;
}

static gpointer
get_part (GtkBuilder *builder, const char *name)
{
  return gtk_builder_get_object (builder, name);
}

int
cs_askpass_run (const char *destination, const char *prompt)
{
  const Kind kind = classify (prompt);
  g_autofree char *valid = g_utf8_make_valid (prompt, -1);
  g_autofree char *question = cs_text_dup_printable_lines (g_strstrip (valid));
  g_autofree char *heading = g_strdup_printf (
    kind == HOST_KEY ? _ ("Trust the Host Key of %s?") : _ ("Log In to %s"), destination);
  g_autoptr (GtkBuilder) builder = NULL;
  gboolean has_ended = FALSE;
  gboolean is_accepted = FALSE;
  GtkWindow *window;

  /* A question must not outlast the connection that was cancelled. */
  prctl (PR_SET_PDEATHSIG, SIGTERM);
  if (!gtk_init_check ())
    return EXIT_FAILURE;

  adw_init ();
  builder = gtk_builder_new_from_resource ("/io/github/callscope/Callscope/remote/cs-askpass.ui");
  window = get_part (builder, "window");
  gtk_window_set_title (window, heading);
  gtk_label_set_text (get_part (builder, "question"), question);
  gtk_widget_set_visible (get_part (builder, "secret"), kind == SECRET);
  gtk_widget_set_visible (get_part (builder, "accept"), kind != NOTE);

  /* Enter alone must not trust a key. */
  gtk_window_set_focus (window, get_part (builder, kind == SECRET ? "secret" : "cancel"));
  g_signal_connect_swapped (get_part (builder, "accept"), "clicked", G_CALLBACK (set_flag),
                            &is_accepted);
  g_signal_connect_swapped (window, "hide", G_CALLBACK (set_flag), &has_ended);
  gtk_window_present (window);
  while (!has_ended && !is_accepted)
    g_main_context_iteration (NULL, TRUE);

  if (is_accepted)
    puts (kind == SECRET ? gtk_editable_get_text (get_part (builder, "secret")) : "yes");
  gtk_window_destroy (window);
  return is_accepted ? EXIT_SUCCESS : EXIT_FAILURE;
}
