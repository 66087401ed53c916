#include "measure/recording/cs-pulse.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <unistd.h>

#include "measure/recording/cs-raw-file.h"
#include "measure/recording/cs-recorded-run.h"
#include "model/cs-scope.h"

struct _CsPulse
{
  char *folder;
  gint64 rank;
  GHashTable *processes; /* by path; 0 for those that are not watched */
  GAsyncQueue *stop;
  GThread *thread;
};

static void
find_processes (const CsPulse *self)
{
  g_autoptr (GPtrArray) paths = cs_recorded_run_list_samples (self->folder);
  CsRawHeader header;

  for (guint i = 0; i < paths->len; i++)
    if (g_str_has_prefix (cs_path_get_base (paths->pdata[i]), g_get_host_name ())
        && !g_hash_table_contains (self->processes, paths->pdata[i])
        && cs_raw_file_read_header (paths->pdata[i], &header, NULL))
      {
        const gboolean is_watched = g_str_equal (header.host, g_get_host_name ())
                                    && (self->rank < 0 || header.rank == self->rank);

        g_hash_table_insert (self->processes, g_steal_pointer (&paths->pdata[i]),
                             GUINT_TO_POINTER (is_watched ? header.process : 0));
      }
}

static gboolean
note_alive (const char *path)
{
  const gint64 now = g_get_monotonic_time () * (CS_NANOSECONDS / G_USEC_PER_SEC);
  const int fd = g_open (path, O_WRONLY | O_CLOEXEC, 0);
  const gboolean is_noted =
    fd >= 0 && pwrite (fd, &now, sizeof now, G_STRUCT_OFFSET (CsRawHeader, seen_time)) > 0;

  if (fd >= 0)
    g_close (fd, NULL);
  return is_noted;
}

/* A zombie has no program, though it still takes signals. */
static gboolean
is_alive (GPid process)
{
  g_autofree char *path = g_strdup_printf ("/proc/%d/exe", process);
  g_autofree char *program = g_file_read_link (path, NULL);

  return program != NULL;
}

static void
beat (const CsPulse *self, GPid ended_child)
{
  GHashTableIter iterator;
  gpointer path, value;

  g_hash_table_iter_init (&iterator, self->processes);
  while (g_hash_table_iter_next (&iterator, &path, &value))
    {
      const GPid process = GPOINTER_TO_INT (value);

      if (process != 0 && !((process == ended_child || is_alive (process)) && note_alive (path)))
        g_hash_table_iter_replace (&iterator, NULL);
    }
}

/* Thousands of ranks must not keep listing one folder, so they do it ever more rarely. */
static gpointer
run (gpointer data)
{
  const CsPulse *self = data;

  for (guint second = 1; g_async_queue_timeout_pop (self->stop, G_USEC_PER_SEC) == NULL; second++)
    {
      if (self->rank < 0 || (second & (second - 1)) == 0)
        find_processes (self);
      beat (self, 0);
    }
  return NULL;
}

CsPulse *
cs_pulse_start (const char *folder, gint64 rank)
{
  CsPulse *self = g_new0 (CsPulse, 1);
  sigset_t all, mask;

  self->folder = g_strdup (folder);
  self->rank = rank;
  self->processes = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->stop = g_async_queue_new ();

  /* Signals are for the thread that passes them on to the command. */
  sigfillset (&all);
  pthread_sigmask (SIG_BLOCK, &all, &mask);
  self->thread = g_thread_new ("pulse", run, self);
  pthread_sigmask (SIG_SETMASK, &mask, NULL);
  return self;
}

void
cs_pulse_stop (CsPulse *self, GPid child)
{
  g_async_queue_push (self->stop, self);
  g_thread_join (self->thread);
  find_processes (self);
  beat (self, child);

  g_free (self->folder);
  g_hash_table_unref (self->processes);
  g_async_queue_unref (self->stop);
  g_free (self);
}
