#include "measure/team/cs-thread-team.h"

#include <sched.h>
#include <unistd.h>

#include "model/cs-bulk.h"

#define FILES_PER_WORKER 8

/* Between a worker and its parent. */
typedef struct
{
  GAsyncQueue *up;
  GAsyncQueue *down;
} Channel;

typedef struct
{
  CsWorkerFunc func;
  gpointer user_data;
  Channel *channels;
} Work;

typedef struct
{
  CsTeam team;
  const Channel *channels;
} Worker;

static void
send_message (const CsTeam *team, guint to, GVariant *message)
{
  const Channel *channels = ((const Worker *) team)->channels;

  g_async_queue_push (to < team->worker ? channels[team->worker].up : channels[to].down,
                      g_variant_ref (message));
}

static GVariant *
receive_message (const CsTeam *team, guint from)
{
  const Channel *channels = ((const Worker *) team)->channels;

  return g_async_queue_pop (from < team->worker ? channels[team->worker].down : channels[from].up);
}

static gboolean
run_worker (guint number, guint n_workers, gpointer user_data, GError **error)
{
  const Work *work = user_data;
  const Worker worker = { { number, n_workers, send_message, receive_message }, work->channels };

  return work->func (&worker.team, work->user_data, error);
}

/* A batch job has only some of its node's cores, which GLib 2.74 does not heed. */
static guint
count_cores (void)
{
  cpu_set_t cores;

  return sched_getaffinity (0, sizeof cores, &cores) == 0 ? (guint) CPU_COUNT (&cores)
                                                          : g_get_num_processors ();
}

gboolean
cs_thread_team_run (guint n_workers, CsWorkerFunc func, gpointer user_data, GError **error)
{
  const guint most = CLAMP (sysconf (_SC_OPEN_MAX) / FILES_PER_WORKER, 1, CPU_SETSIZE);
  const guint size = MIN (n_workers > 0 ? n_workers : count_cores (), most);
  g_autofree Channel *channels = g_new (Channel, size);
  gboolean has_succeeded;

  for (guint i = 0; i < size; i++)
    channels[i] = (Channel){ g_async_queue_new (), g_async_queue_new () };
  has_succeeded = cs_bulk_run (size, run_worker, &(Work){ func, user_data, channels }, error);
  for (guint i = 0; i < size; i++)
    {
      g_async_queue_unref (channels[i].up);
      g_async_queue_unref (channels[i].down);
    }
  return has_succeeded;
}
