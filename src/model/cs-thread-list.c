#include "model/cs-thread-list.h"

#include <stdlib.h>

#include "model/cs-printable.h"

#define LABELED_BY_PROCESS G_MAXUINT

struct _CsThreadList
{
  GObject parent_instance;

  CsGrouping grouping;
  guint length;
  CsThread *threads;

  /* Among threads of equal rank and number, each one's position from 1, or LABELED_BY_PROCESS; 0
   * for a thread that is alone. */
  guint *duplicate_numbers;
};

G_DEFINE_FINAL_TYPE (CsThreadList, cs_thread_list, G_TYPE_OBJECT)

static void
cs_thread_list_finalize (GObject *object)
{
  CsThreadList *self = CS_THREAD_LIST (object);

  g_free (self->threads);
  g_free (self->duplicate_numbers);

  G_OBJECT_CLASS (cs_thread_list_parent_class)->finalize (object);
}

static void
cs_thread_list_class_init (CsThreadListClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cs_thread_list_finalize;
}

static void
cs_thread_list_init (CsThreadList *self)
{
}

static int
compare_threads (const void *first, const void *second)
{
  const CsThread *a = first;
  const CsThread *b = second;
  const gint64 keys[][2] = {
    { !a->is_auxiliary, !b->is_auxiliary },
    { a->rank, b->rank },
    { a->is_gpu_stream, b->is_gpu_stream },
    { a->thread, b->thread },
    { a->gpu_context, b->gpu_context },
    { a->process, b->process },
    { a->node, b->node },
    { a->slot, b->slot },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (keys); i++)
    if (keys[i][0] != keys[i][1])
      return keys[i][0] < keys[i][1] ? -1 : 1;
  return 0;
}

static gboolean
are_duplicates (const CsThreadList *self, guint first, guint second)
{
  const CsThread *a = &self->threads[first];
  const CsThread *b = &self->threads[second];

  return a->rank == b->rank && a->thread == b->thread && a->is_gpu_stream == b->is_gpu_stream
         && a->gpu_context == b->gpu_context;
}

static void
number_duplicates (CsThreadList *self)
{
  self->duplicate_numbers = g_new0 (guint, self->length);
  for (guint start = 0, end; start < self->length; start = end)
    {
      gboolean ambiguous = FALSE;

      for (end = start + 1; end < self->length && are_duplicates (self, start, end); end++)
        ambiguous |= self->threads[end - 1].process == self->threads[end].process
                     || self->threads[end - 1].process == CS_UNKNOWN_ID;
      for (guint i = start; end - start > 1 && i < end; i++)
        self->duplicate_numbers[i] = ambiguous ? i - start + 1 : LABELED_BY_PROCESS;
    }
}

static gboolean
are_sorted (const CsThread *threads, guint n_threads)
{
  for (guint i = 1; i < n_threads; i++)
    if (compare_threads (&threads[i - 1], &threads[i]) > 0)
      return FALSE;
  return TRUE;
}

CsThreadList *
cs_thread_list_new (const CsThread *threads, guint n_threads)
{
  CsThreadList *self = g_object_new (CS_TYPE_THREAD_LIST, NULL);

  self->length = n_threads;
  self->threads = g_memdup2 (threads, n_threads * sizeof (CsThread));
  if (!are_sorted (threads, n_threads))
    qsort (self->threads, n_threads, sizeof (CsThread), compare_threads);
  number_duplicates (self);
  return self;
}

CsThreadList *
cs_thread_list_new_numbered (const CsThread *threads,
                             const guint *duplicate_numbers,
                             guint n_threads)
{
  CsThreadList *self = cs_thread_list_new (threads, n_threads);

  for (guint i = 0; i < n_threads; i++)
    self->duplicate_numbers[i] = duplicate_numbers[i];
  return self;
}

guint
cs_thread_list_get_duplicate_number (const CsThreadList *self, guint position)
{
  return self->duplicate_numbers[position];
}

CsThreadList *
cs_thread_list_pick (const CsThreadList *self, const GArray *positions)
{
  CsThreadList *picked = g_object_new (CS_TYPE_THREAD_LIST, NULL);

  picked->grouping = self->grouping;
  picked->length = positions->len;
  picked->threads = g_new (CsThread, positions->len);
  picked->duplicate_numbers = g_new (guint, positions->len);
  for (guint i = 0; i < positions->len; i++)
    {
      picked->threads[i] = self->threads[g_array_index (positions, guint, i)];
      picked->duplicate_numbers[i] = self->duplicate_numbers[g_array_index (positions, guint, i)];
    }
  return picked;
}

/* A group keeps what its members have in common. */
static void
join_group (CsThread *group, const CsThread *member)
{
  group->node = group->node == member->node ? group->node : CS_UNKNOWN_ID;
  group->host = group->host == member->host ? group->host : 0;
  group->program = group->program == member->program ? group->program : 0;
  group->is_in_team |= member->is_in_team;
}

CsThreadList *
cs_thread_list_group (const CsThreadList *self, CsGrouping grouping, guint *groups)
{
  g_autofree CsThread *keys = g_new (CsThread, self->length);
  CsThreadList *result;
  guint n_groups = 0;

  g_return_val_if_fail (grouping != CS_GROUPING_THREAD, NULL);

  for (guint i = 0; i < self->length; i++)
    {
      keys[i] = (CsThread) CS_THREAD_INIT;
      keys[i].slot = i;
      keys[i].node = self->threads[i].node;
      keys[i].host = self->threads[i].host;
      keys[i].program = self->threads[i].program;
      keys[i].is_in_team = self->threads[i].is_in_team;
      keys[i].is_auxiliary = self->threads[i].is_auxiliary;
      if (grouping == CS_GROUPING_RANK)
        keys[i].rank = self->threads[i].rank;
    }

  result = cs_thread_list_new (keys, self->length);
  result->grouping = grouping;
  for (guint i = 0; i < self->length; i++)
    {
      const CsThread key = result->threads[i];
      CsThread *group = &result->threads[n_groups > 0 ? n_groups - 1 : 0];

      if (n_groups == 0 || key.is_auxiliary != group->is_auxiliary
          || (grouping == CS_GROUPING_RANK ? key.rank != group->rank : key.node != group->node))
        result->threads[n_groups++] = key;
      else
        join_group (group, &key);
      groups[key.slot] = n_groups - 1;
      result->duplicate_numbers[i] = 0;
    }
  result->length = n_groups;
  return result;
}

CsGrouping
cs_thread_list_get_grouping (const CsThreadList *self)
{
  return self->grouping;
}

guint
cs_thread_list_get_length (const CsThreadList *self)
{
  return self->length;
}

const CsThread *
cs_thread_list_get (const CsThreadList *self, guint position)
{
  g_return_val_if_fail (position < self->length, NULL);

  return &self->threads[position];
}

GArray *
cs_thread_list_dup_positions (const CsThreadList *self)
{
  GArray *positions = g_array_sized_new (FALSE, FALSE, sizeof (guint), self->length);

  for (guint i = 0; i < self->length; i++)
    g_array_append_val (positions, i);
  return positions;
}

static void
append_part (GString *label, const char *word, gint64 id)
{
  if (id != CS_UNKNOWN_ID)
    g_string_append_printf (label, "%s%s%" G_GINT64_FORMAT, label->len > 0 ? " " : "", word, id);
}

char *
cs_thread_list_dup_label (const CsThreadList *self, guint position)
{
  static const char *const unnamed[] = {
    [CS_GROUPING_THREAD] = "thread",
    [CS_GROUPING_RANK] = "no rank",
    [CS_GROUPING_NODE] = "unknown node",
  };
  const CsThread *thread = cs_thread_list_get (self, position);
  GString *label = g_string_new (NULL);

  if (self->grouping == CS_GROUPING_NODE)
    append_part (label, "node ", thread->node);
  append_part (label, "rank ", thread->rank);
  append_part (label, "GPU context ", thread->gpu_context);
  append_part (label, thread->is_gpu_stream ? "stream " : "thread ", thread->thread);
  if (label->len == 0)
    g_string_append (label, unnamed[self->grouping]);
  if (thread->is_gpu_stream && thread->thread == CS_UNKNOWN_ID)
    g_string_append (label, " GPU");
  if (thread->is_auxiliary && self->grouping == CS_GROUPING_NODE)
    g_string_append (label, " no rank");

  if (self->duplicate_numbers[position] == LABELED_BY_PROCESS)
    append_part (label, "pid ", thread->process);
  else if (self->duplicate_numbers[position] > 0)
    append_part (label, "#", self->duplicate_numbers[position]);

  return g_string_free (label, FALSE);
}

char *
cs_thread_list_dup_description (const CsThreadList *self, guint position)
{
  const CsThread *thread = cs_thread_list_get (self, position);
  const GQuark parts[] = { thread->name, thread->program, thread->host };
  g_autofree char *label = cs_thread_list_dup_label (self, position);
  g_autoptr (GString) text = g_string_new (label);
  gboolean has_parts = FALSE;

  for (gsize i = 0; i < G_N_ELEMENTS (parts); i++)
    if (parts[i] != 0)
      {
        g_string_append_printf (text, "%s%s", has_parts ? ", " : " (",
                                g_quark_to_string (parts[i]));
        has_parts = TRUE;
      }
  g_string_append (text, has_parts ? ")" : "");
  return cs_text_dup_printable (text->str);
}

guint
cs_thread_list_count_ranks (const CsThreadList *self)
{
  gint64 previous = CS_UNKNOWN_ID;
  guint count = 0;

  for (guint i = 0; i < self->length; previous = self->threads[i++].rank)
    count += self->threads[i].rank != previous;
  return count;
}

guint
cs_thread_list_count_gpu_streams (const CsThreadList *self)
{
  guint count = 0;

  for (guint i = 0; i < self->length; i++)
    count += self->threads[i].is_gpu_stream;
  return count;
}

static int
compare_identities (const CsThread *a, const CsThread *b)
{
  CsThread other = *b;

  other.process = a->process;
  other.node = a->node;
  other.slot = a->slot;
  return compare_threads (a, &other);
}

static gboolean
may_be_same (gint64 id, gint64 other)
{
  return id == other || id == CS_UNKNOWN_ID || other == CS_UNKNOWN_ID;
}

GArray *
cs_thread_list_find_all (const CsThreadList *self,
                         const CsThreadList *other,
                         const GArray *positions)
{
  GArray *found = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint own = 0, i = 0; own < self->length && i < positions->len;)
    {
      const CsThread *a = &self->threads[own];
      const CsThread *b = &other->threads[g_array_index (positions, guint, i)];
      const gboolean is_same = compare_identities (a, b) == 0
                               && may_be_same (a->process, b->process)
                               && may_be_same (a->node, b->node);

      if (is_same)
        g_array_append_val (found, own);
      if (is_same || compare_threads (a, b) < 0)
        own++;
      else
        i++;
    }
  return found;
}

CsGrouping
cs_thread_list_choose_grouping (const CsThreadList *self)
{
  return cs_thread_list_count_ranks (self) > 1 ? CS_GROUPING_RANK : CS_GROUPING_THREAD;
}
