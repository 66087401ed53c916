#include "conversation.h"

#include <fcntl.h>
#include <gio/gunixinputstream.h>
#include <gio/gunixoutputstream.h>
#include <glib-unix.h>
#include <signal.h>
#include <sys/stat.h>

#include "exercise.h"
#include "questions.h"
#include "remote/cs-remote-folder.h"
#include "remote/cs-remote-profile.h"
#include "remote/cs-server.h"

#define EDIT_SIZE 4
#define FIRST_REPLY 128
#define N_POOL_THREADS 16

/* In place of ssh. */
#define RELAY "sh -c 'cd \"$0\"; exec 3<&0; cat <&3 >requests & cat replies; kill $!' "

typedef struct
{
  char *pipe_name;
  int server_end;
  gboolean carries_replies;
  GBytes *edits;
} Relay;

static void
edit (CsFrame *frame, guint number, GBytes *edits)
{
  const gsize size = g_variant_get_size (frame->body);
  const guint8 *all = g_bytes_get_data (edits, NULL);
  guint8 *bytes = g_memdup2 (g_variant_get_data (frame->body), size);
  g_autoptr (GVariant) sound = frame->body;

  for (gsize i = 0; i + EDIT_SIZE <= g_bytes_get_size (edits) && size > 0; i += EDIT_SIZE)
    if (all[i] == number)
      bytes[(all[i + 1] | all[i + 2] << 8) % size] = all[i + 3];
  frame->body = g_variant_ref_sink (
    g_variant_new_from_data (g_variant_get_type (sound), bytes, size, FALSE, g_free, bytes));
}

static gpointer
relay_frames (gpointer data)
{
  const Relay *self = data;
  const int client_end =
    open (self->pipe_name, (self->carries_replies ? O_WRONLY : O_RDONLY) | O_CLOEXEC);
  g_autoptr (GInputStream) input =
    g_unix_input_stream_new (self->carries_replies ? self->server_end : client_end, TRUE);
  g_autoptr (GOutputStream) output =
    g_unix_output_stream_new (self->carries_replies ? client_end : self->server_end, TRUE);
  guint count = 0;
  CsFrame *next;

  while ((next = cs_frame_read (input, NULL, NULL)) != NULL)
    {
      g_autoptr (CsFrame) frame = next;
      g_autoptr (GBytes) bytes = NULL;

      if (frame->kind != CS_FRAME_PROGRESS && g_variant_get_size (frame->body) > 1)
        edit (frame, count++ % FIRST_REPLY + (self->carries_replies ? FIRST_REPLY : 0),
              self->edits);
      bytes = cs_frame_encode (frame, NULL);
      g_output_stream_write_all (output, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes),
                                 NULL, NULL, NULL);
    }
  return NULL;
}

static gpointer
serve (gpointer data)
{
  const int *ends = data;
  g_autoptr (GInputStream) input = g_unix_input_stream_new (ends[0], TRUE);
  g_autoptr (GOutputStream) output = g_unix_output_stream_new (ends[1], TRUE);

  cs_serve (input, output, NULL);
  return NULL;
}

static gboolean
ask (const char *folder)
{
  g_autofree char *location = g_strconcat ("ssh://host", folder, NULL);
  g_autoptr (GError) error = NULL;
  g_autoptr (CsExperiment) experiment = cs_open_location (location, 0, NULL, &error);
  g_autoptr (CsRemoteFolder) listed G_GNUC_UNUSED = NULL;

  if (experiment == NULL)
    {
      assert_one_line (error->message);
      return FALSE;
    }

  g_free (ask_everything (experiment));

  /* This would connect again, and there is no second server. */
  if (cs_host_check (cs_proxy_get_host (cs_proxy_find (experiment, CS_ALL_VALUES)), NULL))
    listed = cs_remote_folder_read (location, NULL, NULL);
  return TRUE;
}

static void
do_nothing (gpointer data, gpointer user_data)
{
}

/* LeakSanitizer overlooks what a thread holds if that thread is just ending, or has the id of one
 * that has ended, as happens when ids wrap around. So all that pools will need start now, and never
 * end. */
static void
park_pool_threads (void)
{
  if (g_thread_pool_get_max_unused_threads () < 0)
    return;

  g_thread_pool_set_max_unused_threads (-1);
  g_thread_pool_set_max_idle_time (0);
  g_thread_pool_free (g_thread_pool_new (do_nothing, NULL, N_POOL_THREADS, TRUE, NULL), FALSE,
                      TRUE);
}

gboolean
converse (const char *folder, GBytes *edits)
{
  g_autofree char *quoted = g_shell_quote (folder);
  g_autofree char *command = g_strconcat (RELAY, quoted, NULL);
  g_autofree char *requests = g_build_filename (folder, "requests", NULL);
  g_autofree char *replies = g_build_filename (folder, "replies", NULL);
  int to_server[2], from_server[2];
  GThread *threads[3];
  gboolean has_opened;

  park_pool_threads ();
  (void) signal (SIGPIPE, SIG_IGN);
  g_setenv ("CALLSCOPE_SSH", command, TRUE);
  unlink (requests);
  unlink (replies);
  g_assert_true (mkfifo (requests, 0600) == 0 && mkfifo (replies, 0600) == 0);
  g_assert_true (g_unix_open_pipe (to_server, FD_CLOEXEC, NULL));
  g_assert_true (g_unix_open_pipe (from_server, FD_CLOEXEC, NULL));

  threads[0] = g_thread_new ("server", serve, (int[]){ to_server[0], from_server[1] });
  threads[1] =
    g_thread_new ("requests", relay_frames, &(Relay){ requests, to_server[1], FALSE, edits });
  threads[2] =
    g_thread_new ("replies", relay_frames, &(Relay){ replies, from_server[0], TRUE, edits });
  has_opened = ask (folder);
  for (gsize i = 0; i < G_N_ELEMENTS (threads); i++)
    g_thread_join (threads[i]);
  return has_opened;
}

gboolean
decode_frames (GBytes *bytes)
{
  g_autoptr (GInputStream) input = g_memory_input_stream_new_from_bytes (bytes);
  g_autoptr (GError) error = NULL;
  guint n_frames = 0;

  for (CsFrame *next; (next = cs_frame_read (input, NULL, &error)) != NULL; n_frames++)
    {
      g_autoptr (CsFrame) frame = next;
      g_autoptr (GBytes) encoded = cs_frame_encode (frame, NULL);
      g_autoptr (GInputStream) again = g_memory_input_stream_new_from_bytes (encoded);
      g_autoptr (CsFrame) copy = cs_frame_read (again, NULL, NULL);

      g_assert_true (copy->kind == frame->kind && copy->id == frame->id);
      g_assert_cmpuint (g_variant_get_size (copy->body), ==, g_variant_get_size (frame->body));
    }
  return error == NULL && n_frames > 0;
}
