#include "measure/recording/cs-process-roles.h"

#include "measure/recording/cs-sampled-event.h"
#include "model/cs-compare.h"

/* What real cost is: a share of some other cost, and some nanoseconds. */
typedef struct
{
  double share;
  double least;
} Bar;

/* By clock. Merely starting a program takes milliseconds, and as many events as a short run has;
 * a script takes longer, and a launcher longer still. */
static const Bar step_bars[] = { [CS_RAW_CPU_TIME] = { 0.01, 2e7 },
                                 [CS_RAW_REAL_TIME] = { 0.01, 2e8 },
                                 [CS_RAW_COUNTER] = { 0.25, 1 } };
static const Bar wrapper_bars[] = { [CS_RAW_CPU_TIME] = { 0.01, 2e8 },
                                    [CS_RAW_REAL_TIME] = { 0.1, 2e9 },
                                    [CS_RAW_COUNTER] = { 2, 1 } };
static const Bar launcher_bars[] = { [CS_RAW_CPU_TIME] = { 0.01, 2e9 },
                                     [CS_RAW_REAL_TIME] = { 0.5, 2e10 },
                                     [CS_RAW_COUNTER] = { 20, 1 } };

/* Against the main process. */
static const Bar minor_bars[] = { [CS_RAW_CPU_TIME] = { 0.1, 1 },
                                  [CS_RAW_REAL_TIME] = { 0.25, 1 },
                                  [CS_RAW_COUNTER] = { 0.1, 1 } };

typedef struct
{
  double of_event[CS_RAW_MAX_EVENTS];
} Cost;

typedef struct
{
  CsRecordedProcess *process;
  gint64 rank;
  gint64 start;
  gint64 end;
  Cost own; /* without waiting for the processes that it starts */
  gboolean surrounds_rank;
  gboolean is_launcher;
} Life;

typedef struct
{
  Life *lives;
  guint n_lives;
  const GArray *events;
  guint leading_event;
  gboolean has_ranks;
  GHashTable *mains; /* the Life of each rank's main process */
} Cast;

static int
compare_starts (gconstpointer a, gconstpointer b)
{
  const CsRawHeader *first = &(*(CsRecordedProcess *const *) a)->header;
  const CsRawHeader *second = &(*(CsRecordedProcess *const *) b)->header;
  const int order =
    CS_COMPARE (first->epoch + first->start_time, second->epoch + second->start_time);

  return order != 0 ? order : CS_COMPARE (first->process, second->process);
}

static CsRawClock
get_clock (const Cast *self, guint event)
{
  return g_array_index (self->events, CsSampledEvent, event).clock;
}

static void
add_cost (Cost *sum, const Cost *cost, double factor)
{
  for (guint i = 0; i < CS_RAW_MAX_EVENTS; i++)
    sum->of_event[i] += factor * cost->of_event[i];
}

/* Counters decide only where no time was sampled. */
static gboolean
is_real (const Cast *self, const Cost *cost, const Cost *whole, const Bar *bars)
{
  for (guint i = 0; i < self->events->len; i++)
    {
      const CsRawClock clock = get_clock (self, i);

      if ((clock != CS_RAW_COUNTER || i == self->leading_event)
          && cost->of_event[i] >= MAX (bars[clock].share * whole->of_event[i], bars[clock].least))
        return TRUE;
    }
  return FALSE;
}

static gboolean
is_launcher (const CsRawHeader *header)
{
  static const char *const launchers[] = { "mpirun", "mpiexec", "orte", "prte", "hydra_", "srun" };

  for (gsize i = 0; i < G_N_ELEMENTS (launchers); i++)
    if (header->rank < 0 && g_str_has_prefix (header->program, launchers[i]))
      return TRUE;
  return FALSE;
}

static Life
make_life (CsRecordedProcess *process)
{
  const CsRawHeader *header = &process->header;
  Life life = { process, MAX (header->rank, -1), header->epoch + header->start_time,
                header->epoch + MAX (header->start_time, header->end_time) };

  for (guint i = 0; i < process->threads->len; i++)
    life.end = MAX (life.end, ((const CsRecordedThread *) process->threads->pdata[i])->end);
  memcpy (life.own.of_event, process->tally.cost, sizeof life.own.of_event);
  life.is_launcher = is_launcher (header);
  return life;
}

static gboolean
surrounds (const Life *self, const Life *other)
{
  return self->start <= other->start && other->end <= self->end
         && (self->rank < 0 || self->rank == other->rank);
}

/* Real time counts as a process's own only while it runs, or none that it surrounds is alive. */
static void
look_inside (const Cast *self, Life *life)
{
  const int event = cs_sampled_events_find (self->events, CS_RAW_REAL_TIME);
  gint64 reached = life->start;
  double alone = 0;

  for (const Life *inner = life + 1;
       inner < self->lives + self->n_lives && inner->start < life->end; inner++)
    if (surrounds (life, inner) && (!inner->is_launcher || self->has_ranks))
      {
        life->surrounds_rank |= inner->rank >= 0;
        alone += (double) MAX (inner->start - reached, 0);
        reached = MAX (reached, inner->end);
      }
  if (event >= 0 && reached > life->start)
    life->own.of_event[event] =
      MIN (life->own.of_event[event],
           MAX (alone + (double) (life->end - reached), life->process->tally.running_time));
}

/* A program that works outweighs one that waits for it all the while, and any outweighs the daemon
 * that MPI starts where there is no launcher. */
static double
get_weight (const Cast *self, const Life *life)
{
  const gboolean is_real_time = get_clock (self, self->leading_event) == CS_RAW_REAL_TIME;

  if (life->is_launcher)
    return -1;
  return life->own.of_event[self->leading_event] + is_real_time * life->process->tally.running_time;
}

static void
find_mains (const Cast *self)
{
  for (Life *life = self->lives; life < self->lives + self->n_lives; life++)
    {
      const Life *rival = g_hash_table_lookup (self->mains, &life->rank);

      if (rival == NULL || get_weight (self, life) > get_weight (self, rival))
        g_hash_table_insert (self->mains, &life->rank, life);
    }

  for (const Life *life = self->lives; life < self->lives + self->n_lives; life++)
    {
      const Life *main_life = g_hash_table_lookup (self->mains, &life->rank);

      life->process->is_main = life == main_life;
      life->process->is_minor =
        life != main_life && !is_real (self, &life->own, &main_life->own, minor_bars);
      life->process->is_wrapper = (life->rank < 0 && life->surrounds_rank)
                                  || (life->is_launcher && life != main_life)
                                  || (life->process->is_minor && surrounds (life, main_life));
    }
}

static const Bar *
get_wrapper_bars (const Life *life)
{
  return life->is_launcher ? launcher_bars : wrapper_bars;
}

/* A serial step delays every rank, so it is held against one rank's cost and not the job's. Many
 * brief steps count together. */
static void
leave_out (const Cast *self, guint n_ranks)
{
  Cost of_rank = { 0 };
  Cost of_steps = { 0 };

  for (const Life *life = self->lives; life < self->lives + self->n_lives; life++)
    if (life->rank >= 0)
      add_cost (&of_rank, &life->own, 1.0 / n_ranks);
    else if (!life->process->is_wrapper)
      add_cost (&of_steps, &life->own, 1);

  for (const Life *life = self->lives; life < self->lives + self->n_lives; life++)
    life->process->is_left_out =
      life->process->is_wrapper ? !is_real (self, &life->own, &of_rank, get_wrapper_bars (life))
                                : life->rank < 0 && !is_real (self, &of_steps, &of_rank, step_bars);
}

static const char *
choose_title (const Cast *self, gboolean has_ranks)
{
  const Life *best = NULL;

  for (const Life *life = self->lives; life < self->lives + self->n_lives; life++)
    if ((life->rank >= 0) == has_ranks
        && (best == NULL || get_weight (self, life) >= get_weight (self, best)))
      best = life;
  return best != NULL ? best->process->header.program : "";
}

/* A shell that only starts the program must not change the paths in its tree. */
static gboolean
has_other_programs (const Cast *self, const char *title, guint n_ranks)
{
  Cost whole = { 0 };
  Cost of_steps = { 0 };
  Cost of_wrappers = { 0 };

  for (const Life *life = self->lives; life < self->lives + self->n_lives; life++)
    {
      const CsRecordedProcess *process = life->process;

      if (process->is_left_out)
        continue;

      add_cost (&whole, &life->own, 1.0 / MAX (n_ranks, 1));
      if (!g_str_equal (process->header.program, title))
        add_cost (process->is_wrapper ? &of_wrappers : &of_steps, &life->own,
                  life->rank >= 0 ? 1.0 / n_ranks : 1);
    }
  return is_real (self, &of_steps, &whole, step_bars)
         || is_real (self, &of_wrappers, &whole, wrapper_bars);
}

CsRunRoles
cs_processes_assign_roles (GPtrArray *processes, const GArray *events, gboolean keeps_all)
{
  const int cpu_time = cs_sampled_events_find (events, CS_RAW_CPU_TIME);
  const int real_time = cs_sampled_events_find (events, CS_RAW_REAL_TIME);
  g_autofree Life *lives = g_new0 (Life, processes->len);
  g_autoptr (GHashTable) mains = g_hash_table_new (g_int64_hash, g_int64_equal);
  Cast cast = { lives, processes->len, events, cpu_time >= 0 ? cpu_time : MAX (real_time, 0),
                FALSE, mains };
  CsRunRoles roles;
  guint n_ranks;

  g_ptr_array_sort (processes, compare_starts);
  for (guint i = 0; i < cast.n_lives; i++)
    {
      lives[i] = make_life (processes->pdata[i]);
      cast.has_ranks |= lives[i].rank >= 0;
    }
  for (guint i = 0; i < cast.n_lives; i++)
    if (lives[i].rank < 0 || real_time >= 0)
      look_inside (&cast, &lives[i]);

  find_mains (&cast);
  n_ranks = g_hash_table_size (mains) - g_hash_table_contains (mains, &(gint64){ -1 });
  if (n_ranks > 0 && !keeps_all)
    leave_out (&cast, n_ranks);
  for (guint i = 0; n_ranks == 0 && !keeps_all && i < cast.n_lives; i++)
    lives[i].process->is_left_out = lives[i].is_launcher && lives[i].process->is_wrapper;
  roles.title = choose_title (&cast, n_ranks > 0);
  roles.has_several_programs = has_other_programs (&cast, roles.title, n_ranks);
  for (guint i = 0; i < processes->len; i++)
    {
      CsRecordedProcess *process = processes->pdata[i];

      process->is_helper = process->is_wrapper
                           || (process->is_minor && !roles.has_several_programs
                               && !g_str_equal (process->header.program, roles.title));
    }
  return roles;
}
