#include "formats/perf/cs-perf-samples.h"

#include <glib/gi18n.h>
#include <string.h>

#include "formats/perf/cs-perf-trace.h"

#define NANOSECONDS_PER_SECOND 1e9

/* The thread that stands for every idle CPU. */
#define IDLE_THREAD 0

typedef struct
{
  char *spelling;
  char *name;
  gboolean is_clock;
  gboolean has_periods;
  gboolean lacks_periods;
  guint64 n_samples;
} Event;

typedef struct
{
  CsNode node;
  double weight;
  double count;
} Sum;

/* The samples of one event on one thread. */
typedef struct
{
  GHashTable *positions; /* by node: that of its sum + 1 */
  GArray *sums;
  GArray *times; /* of CsTimedSample */
} Series;

typedef struct
{
  gint64 process;
  gint64 id;
  GString *name;
  guint64 n_samples;
  GPtrArray *series; /* by event, or NULL */
} Thread;

struct _CsPerfSamples
{
  GArray *events;
  GPtrArray *threads;
  GHashTable *known_threads;

  /* The sample that has begun. */
  Thread *thread;
  guint event;
  gint64 time;
  gint64 period;
};

static void
clear_event (gpointer data)
{
  g_free (((Event *) data)->spelling);
  g_free (((Event *) data)->name);
}

static void
free_series (gpointer data)
{
  Series *series = data;

  if (series == NULL)
    return;

  g_hash_table_unref (series->positions);
  g_array_unref (series->sums);
  g_array_unref (series->times);
  g_free (series);
}

static void
free_thread (gpointer data)
{
  Thread *thread = data;

  g_string_free (thread->name, TRUE);
  g_ptr_array_unref (thread->series);
  g_free (thread);
}

static guint
hash_thread (gconstpointer thread)
{
  return ((const Thread *) thread)->id;
}

static gboolean
threads_equal (gconstpointer first, gconstpointer second)
{
  const Thread *a = first;
  const Thread *b = second;

  return a->id == b->id && a->process == b->process;
}

CsPerfSamples *
cs_perf_samples_new (void)
{
  CsPerfSamples *self = g_new0 (CsPerfSamples, 1);

  self->events = g_array_new (FALSE, FALSE, sizeof (Event));
  g_array_set_clear_func (self->events, clear_event);
  self->threads = g_ptr_array_new_with_free_func (free_thread);
  self->known_threads = g_hash_table_new (hash_thread, threads_equal);
  return self;
}

void
cs_perf_samples_free (CsPerfSamples *self)
{
  g_array_unref (self->events);
  g_hash_table_unref (self->known_threads);
  g_ptr_array_unref (self->threads);
  g_free (self);
}

static Event *
get_event (const CsPerfSamples *self, guint position)
{
  return &g_array_index (self->events, Event, position);
}

static gboolean
is_word (const char *text, CsPerfWord word)
{
  return strncmp (text, word.start, word.length) == 0 && text[word.length] == '\0';
}

static guint
find_event (CsPerfSamples *self, CsPerfWord word)
{
  Event event = { 0 };

  for (guint i = 0; i < self->events->len; i++)
    if (is_word (get_event (self, i)->spelling, word))
      return i;

  event.spelling = g_strndup (word.start, word.length);
  event.name = cs_perf_dup_event_name (event.spelling);
  event.is_clock = g_str_equal (event.name, "cpu-clock") || g_str_equal (event.name, "task-clock");
  event.lacks_periods = word.length == 0;
  return g_array_append_val (self->events, event)->len - 1;
}

static Thread *
find_thread (CsPerfSamples *self, const CsPerfHeader *header)
{
  const Thread key = { header->process, header->thread };
  Thread *thread = g_hash_table_lookup (self->known_threads, &key);

  if (thread == NULL)
    {
      thread = g_new (Thread, 1);
      *thread = (Thread){ key.process, key.id, g_string_new (NULL), 0,
                          g_ptr_array_new_with_free_func (free_series) };
      g_ptr_array_add (self->threads, thread);
      g_hash_table_add (self->known_threads, thread);
    }

  /* A thread has its parent's name until it takes one of its own. */
  if (!is_word (thread->name->str, header->command))
    g_string_append_len (g_string_truncate (thread->name, 0), header->command.start,
                         (gssize) header->command.length);
  return thread;
}

gboolean
cs_perf_samples_begin (CsPerfSamples *self, const CsPerfHeader *header)
{
  self->thread = find_thread (self, header);
  self->event = find_event (self, header->event);
  self->time = header->time;
  self->period = header->period;
  return self->event < CS_PERF_MAX_EVENTS;
}

static Series *
get_series (const Thread *thread, guint event)
{
  return event < thread->series->len ? thread->series->pdata[event] : NULL;
}

static Series *
add_series (Thread *thread, guint event)
{
  Series *series = g_new (Series, 1);

  *series = (Series){ g_hash_table_new (NULL, NULL), g_array_new (FALSE, FALSE, sizeof (Sum)),
                      g_array_new (FALSE, FALSE, sizeof (CsTimedSample)) };
  g_ptr_array_set_size (thread->series, (int) MAX (thread->series->len, event + 1));
  thread->series->pdata[event] = series;
  return series;
}

void
cs_perf_samples_end (CsPerfSamples *self, CsNode node)
{
  Event *event = get_event (self, self->event);
  Series *series = get_series (self->thread, self->event);
  const gint64 weight = MAX (self->period, 0);
  guint position;

  if (series == NULL)
    series = add_series (self->thread, self->event);

  position = GPOINTER_TO_UINT (g_hash_table_lookup (series->positions, GUINT_TO_POINTER (node)));
  if (position == 0)
    {
      position = g_array_append_vals (series->sums, &(Sum){ node }, 1)->len;
      g_hash_table_insert (series->positions, GUINT_TO_POINTER (node), GUINT_TO_POINTER (position));
    }
  g_array_index (series->sums, Sum, position - 1).weight += (double) weight;
  g_array_index (series->sums, Sum, position - 1).count++;

  event->n_samples++;
  self->thread->n_samples += self->thread->id != IDLE_THREAD;
  event->has_periods |= self->period >= 0 && *event->name != '\0';
  event->lacks_periods |= self->period < 0;
  if (self->time != CS_PERF_NO_TIME && self->thread->id != IDLE_THREAD)
    g_array_append_vals (
      series->times,
      &(CsTimedSample){ self->time, node, event->is_clock ? MIN (weight, G_MAXUINT32) : 0 }, 1);
}

/* Events that differ only in their modifiers, as "cycles:u" and "cycles:k" do, keep them. */
static const char *
name_event (const CsPerfSamples *self, const Event *event)
{
  for (guint i = 0; i < self->events->len; i++)
    if (get_event (self, i) != event && g_str_equal (get_event (self, i)->name, event->name))
      return event->spelling;
  return event->name;
}

static void
add_columns (const CsPerfSamples *self, CsBuilder *builder, guint *columns)
{
  for (guint i = 0; i < self->events->len; i++)
    {
      const Event *event = get_event (self, i);
      const char *name = name_event (self, event);
      g_autofree char *count_name =
        self->events->len > 1 ? g_strconcat (name, " samples", NULL) : g_strdup ("samples");
      const CsColumnInfo periods = { name,
                                     _ ("The sum of the samples’ periods"),
                                     event->is_clock ? CS_UNIT_SECONDS : CS_UNIT_NONE,
                                     .is_additive = TRUE,
                                     .has_cost = { TRUE, TRUE },
                                     .order = !event->is_clock };

      if (!event->lacks_periods)
        cs_builder_add_column (builder, &periods);
      else if (event->has_periods)
        cs_warnings_add (cs_builder_get_warnings (builder), CS_WARNING_DAMAGE,
                         _ ("Some samples of %s lack their period, so they can only be counted."),
                         name);
      columns[i] = cs_builder_add_column (
        builder, &(CsColumnInfo){ count_name, _ ("The number of samples"), .is_additive = TRUE,
                                  .is_hidden = event->is_clock && !event->lacks_periods,
                                  .has_cost = { TRUE, TRUE }, .order = 2 });
    }
}

static GQuark
intern (const GString *name)
{
  g_autofree char *valid = g_utf8_make_valid (name->str, -1);

  return name->len > 0 ? g_quark_from_string (valid) : 0;
}

static CsThread
identify (const CsPerfSamples *self, const Thread *thread)
{
  const Thread *main =
    g_hash_table_lookup (self->known_threads, &(Thread){ thread->process, thread->process });
  CsThread identity = CS_THREAD_INIT;

  identity.thread = thread->id;
  identity.process = thread->process;
  identity.name = intern (thread->name);
  identity.is_helper = thread->id == IDLE_THREAD;
  if (thread->process != CS_UNKNOWN_ID)
    identity.program = intern ((main != NULL ? main : thread)->name);
  if (identity.name == identity.program)
    identity.name = 0;
  return identity;
}

/* @columns has that of each event's samples, which follows that of its periods. */
static void
add_thread (const CsPerfSamples *self,
            const Thread *thread,
            CsBuilder *builder,
            const guint *columns)
{
  const CsThread identity = identify (self, thread);

  cs_builder_begin_thread (builder, &identity);
  for (guint i = 0; i < thread->series->len; i++)
    {
      const Event *event = get_event (self, i);
      const Series *series = get_series (thread, i);

      for (guint j = 0; series != NULL && j < series->sums->len; j++)
        {
          const Sum *sum = &g_array_index (series->sums, Sum, j);

          cs_builder_add_value (builder, sum->node, columns[i], sum->count);
          if (!event->lacks_periods)
            cs_builder_add_value (builder, sum->node, columns[i] - 1,
                                  sum->weight / (event->is_clock ? NANOSECONDS_PER_SECOND : 1));
        }
    }
}

/* A clock, or else the event with the most samples. */
static guint
choose_traced_event (const CsPerfSamples *self)
{
  guint best = 0;

  for (guint i = 1; i < self->events->len; i++)
    if (get_event (self, i)->is_clock != get_event (self, best)->is_clock
          ? get_event (self, i)->is_clock
          : get_event (self, i)->n_samples > get_event (self, best)->n_samples)
      best = i;
  return best;
}

/* That of the busiest thread. Without process ids, the first thread is likeliest to be a main one.
 */
static const char *
name_program (const CsPerfSamples *self)
{
  const Thread *best = self->threads->pdata[0];
  CsThread identity;

  for (guint i = 1; i < self->threads->len; i++)
    {
      const Thread *thread = self->threads->pdata[i];

      if (thread->n_samples > best->n_samples
          && (thread->process != CS_UNKNOWN_ID || best->n_samples == 0))
        best = thread;
    }
  identity = identify (self, best);
  return identity.program != 0 ? g_quark_to_string (identity.program) : best->name->str;
}

CsExperiment *
cs_perf_samples_finish (const CsPerfSamples *self, CsBuilder *builder, CsExperimentInfo info)
{
  const guint traced = choose_traced_event (self);
  g_autofree guint *columns = g_new0 (guint, self->events->len);
  g_autoptr (GPtrArray) tracks = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  CsExperiment *experiment;

  add_columns (self, builder, columns);
  for (guint i = 0; i < self->threads->len; i++)
    {
      const Series *series = get_series (self->threads->pdata[i], traced);

      add_thread (self, self->threads->pdata[i], builder, columns);
      g_ptr_array_add (tracks, series != NULL ? g_array_ref (series->times)
                                              : g_array_new (FALSE, FALSE, sizeof (CsTimedSample)));
      info.has_trace |= series != NULL && series->times->len > 0;
    }

  info.title = name_program (self);
  info.is_trace_exact = info.has_thread_ids = info.has_bare_names = TRUE;
  experiment = cs_builder_finish (builder, &info);
  if (info.has_trace)
    cs_perf_add_trace (experiment, builder, tracks);
  return experiment;
}
