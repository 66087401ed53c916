#include "cli/cs-pager.h"

#include <signal.h>

struct _CsPager
{
  GOutputStream parent_instance;

  GOutputStream *terminal;
  guint lines_left;
  GString *held; /* until it is clear where it goes */
  GOutputStream *target;
  GSubprocess *process;
};

G_DEFINE_FINAL_TYPE (CsPager, cs_pager, G_TYPE_OUTPUT_STREAM)

static GSubprocess *
start_pager (void)
{
  g_autoptr (GSubprocessLauncher) launcher =
    g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDIN_PIPE);
  g_auto (GStrv) command = NULL;
  const char *pager = g_getenv ("PAGER");

  if (!g_shell_parse_argv (pager != NULL ? pager : "less", NULL, &command, NULL))
    return NULL;

  /* Show colours, and leave the text on the screen afterwards. */
  g_subprocess_launcher_setenv (launcher, "LESS", "FRX", FALSE);
  return g_subprocess_launcher_spawnv (launcher, (const char *const *) command, NULL);
}

static gboolean
release_held (CsPager *self, GError **error)
{
  self->target =
    self->process != NULL ? g_subprocess_get_stdin_pipe (self->process) : self->terminal;
  return g_output_stream_write_all (self->target, self->held->str, self->held->len, NULL, NULL,
                                    error);
}

static gssize
cs_pager_write (GOutputStream *stream,
                const void *buffer,
                gsize count,
                GCancellable *cancellable,
                GError **error)
{
  CsPager *self = CS_PAGER (stream);
  const char *text = buffer;

  if (self->target != NULL)
    return g_output_stream_write (self->target, buffer, count, cancellable, error);

  g_string_append_len (self->held, text, (gssize) count);
  for (gsize i = 0; i < count && self->lines_left > 0; i++)
    self->lines_left -= text[i] == '\n';
  if (self->lines_left > 0)
    return (gssize) count;

  /* From here on Ctrl-C is the pager's, and leaving the pager ends us. */
  self->process = start_pager ();
  if (self->process != NULL)
    (void) signal (SIGINT, SIG_IGN);
  return release_held (self, error) ? (gssize) count : -1;
}

static gboolean
cs_pager_close (GOutputStream *stream, GCancellable *cancellable, GError **error)
{
  CsPager *self = CS_PAGER (stream);

  if (self->target == NULL)
    return release_held (self, error);
  if (self->process == NULL)
    return TRUE;

  g_output_stream_close (self->target, cancellable, NULL);
  return g_subprocess_wait (self->process, cancellable, error);
}

static void
cs_pager_finalize (GObject *object)
{
  CsPager *self = CS_PAGER (object);

  g_clear_object (&self->terminal);
  g_clear_object (&self->process);
  g_string_free (self->held, TRUE);

  G_OBJECT_CLASS (cs_pager_parent_class)->finalize (object);
}

static void
cs_pager_class_init (CsPagerClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cs_pager_finalize;
  G_OUTPUT_STREAM_CLASS (klass)->write_fn = cs_pager_write;
  G_OUTPUT_STREAM_CLASS (klass)->close_fn = cs_pager_close;
}

static void
cs_pager_init (CsPager *self)
{
  self->held = g_string_new (NULL);
}

GOutputStream *
cs_pager_new (GOutputStream *terminal, guint screen_lines)
{
  CsPager *self = g_object_new (CS_TYPE_PAGER, NULL);

  self->terminal = g_object_ref (terminal);
  self->lines_left = screen_lines;
  return G_OUTPUT_STREAM (self);
}
