#include "analysis/narrowing/cs-thread-selection.h"

#include <glib/gi18n.h>

#include "analysis/cs-glob.h"
#include "analysis/narrowing/cs-number-list.h"
#include "model/cs-compare.h"
#include "model/cs-error.h"

#define MAX_DESCRIBED_RANGES 4

struct _CsThreadSelection
{
  GObject parent_instance;

  guint group;
  CsThreadList *threads;
  GArray *positions;
};

G_DEFINE_FINAL_TYPE (CsThreadSelection, cs_thread_selection, G_TYPE_OBJECT)

static void
cs_thread_selection_finalize (GObject *object)
{
  CsThreadSelection *self = CS_THREAD_SELECTION (object);

  g_clear_object (&self->threads);
  g_clear_pointer (&self->positions, g_array_unref);

  G_OBJECT_CLASS (cs_thread_selection_parent_class)->finalize (object);
}

static void
cs_thread_selection_class_init (CsThreadSelectionClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cs_thread_selection_finalize;
}

static void
cs_thread_selection_init (CsThreadSelection *self)
{
  self->positions = g_array_new (FALSE, FALSE, sizeof (guint));
}

static CsThreadSelection *
new_among (CsThreadList *threads, guint group)
{
  CsThreadSelection *self = g_object_new (CS_TYPE_THREAD_SELECTION, NULL);

  self->group = group;
  self->threads = g_object_ref (threads);
  return self;
}

static CsThreadSelection *
new_empty (CsExperiment *experiment, guint group, GError **error)
{
  const CsExperiment *original = cs_experiment_get_original (experiment);
  const GPtrArray *sources = cs_experiment_get_thread_sources (original);

  for (guint i = 0; i < sources->len; i++)
    {
      CsThreadSource *source = g_ptr_array_index (sources, i);

      if (group == 0 || group == cs_thread_source_get_group (source))
        return new_among (cs_thread_source_get_threads (source),
                          cs_thread_source_get_group (source));
    }

  if (sources->len == 0)
    cs_fail (error, CS_ERROR_MISSING, "%s", cs_experiment_explain_missing_threads (original));
  else
    cs_fail (error, CS_ERROR_USAGE, _ ("there is no experiment group %u"), group);
  return NULL;
}

CsThreadSelection *
cs_thread_selection_new (CsThreadList *threads, const GArray *positions)
{
  CsThreadSelection *self = new_among (threads, 1);

  g_array_append_vals (self->positions, positions->data, positions->len);
  return self;
}

CsThreadSelection *
cs_thread_selection_new_in_source (CsThreadSource *source, const GArray *positions)
{
  CsThreadSelection *self =
    cs_thread_selection_new (cs_thread_source_get_threads (source), positions);

  self->group = cs_thread_source_get_group (source);
  return self;
}

static gboolean
check_not_empty (const GArray *positions, GError **error)
{
  return positions->len > 0
         || cs_fail (error, CS_ERROR_USAGE,
                     _ ("no thread matches both the ranks and the thread numbers"));
}

static int
compare_numbers (gconstpointer a, gconstpointer b)
{
  return CS_COMPARE (*(const gint64 *) a, *(const gint64 *) b);
}

/* The ranks, or the thread numbers, at @positions; with NULL, of all threads. */
static GArray *
list_numbers (const CsThreadList *threads, const GArray *positions, gboolean of_ranks)
{
  const guint length = positions != NULL ? positions->len : cs_thread_list_get_length (threads);
  g_autoptr (GArray) numbers = g_array_new (FALSE, FALSE, sizeof (gint64));
  GArray *list = g_array_new (FALSE, FALSE, sizeof (CsRange));

  for (guint i = 0; i < length; i++)
    {
      const CsThread *thread =
        cs_thread_list_get (threads, positions != NULL ? g_array_index (positions, guint, i) : i);

      g_array_append_vals (numbers, of_ranks ? &thread->rank : &thread->thread, 1);
    }

  g_array_sort (numbers, compare_numbers);
  for (guint i = 0; i < length; i++)
    if (g_array_index (numbers, gint64, i) != CS_UNKNOWN_ID)
      cs_number_list_append (list, g_array_index (numbers, gint64, i));
  return list;
}

static gboolean
overlaps (const GArray *list, const CsRange *range)
{
  for (guint i = 0; i < list->len; i++)
    if (g_array_index (list, CsRange, i).first <= range->last
        && g_array_index (list, CsRange, i).last >= range->first)
      return TRUE;
  return FALSE;
}

/* Thread numbers have gaps, so a range of them need only meet one. A range of ranks must end on
 * real ones. */
static GArray *
parse_known_numbers (const CsThreadList *threads,
                     const char *text,
                     gboolean of_ranks,
                     GError **error)
{
  g_autoptr (GArray) list = cs_number_list_parse (text, error);
  g_autoptr (GArray) known = list_numbers (threads, NULL, of_ranks);
  g_autofree char *choices = cs_number_list_to_string (known);

  for (guint i = 0; list != NULL && i < list->len; i++)
    {
      const CsRange *range = &g_array_index (list, CsRange, i);
      const gint64 suspect =
        cs_number_list_contains (known, range->first) ? range->last : range->first;

      if (of_ranks ? cs_number_list_contains (known, suspect) : overlaps (known, range))
        continue;

      if (known->len == 0)
        cs_fail (error, CS_ERROR_USAGE,
                 of_ranks ? _ ("the run has no ranks") : _ ("the run’s threads have no numbers"));
      else
        cs_fail (error, CS_ERROR_USAGE,
                 of_ranks ? _ ("there is no rank %lld; the ranks are %s")
                          : _ ("there is no thread %lld; the threads are %s"),
                 (long long) suspect, choices);
      return NULL;
    }
  return g_steal_pointer (&list);
}

GArray *
cs_choose_threads (const CsThreadList *list, const char *ranks, const char *threads, GError **error)
{
  g_autoptr (GArray) positions = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autoptr (GArray) rank_list = NULL;
  g_autoptr (GArray) thread_list = NULL;

  if ((ranks != NULL && (rank_list = parse_known_numbers (list, ranks, TRUE, error)) == NULL)
      || (threads != NULL
          && (thread_list = parse_known_numbers (list, threads, FALSE, error)) == NULL))
    return NULL;

  for (guint i = 0; i < cs_thread_list_get_length (list); i++)
    {
      const CsThread *thread = cs_thread_list_get (list, i);

      if ((ranks == NULL || cs_number_list_contains (rank_list, thread->rank))
          && (threads == NULL || cs_number_list_contains (thread_list, thread->thread)))
        g_array_append_val (positions, i);
    }
  return check_not_empty (positions, error) ? g_steal_pointer (&positions) : NULL;
}

CsThreadSelection *
cs_thread_selection_new_from_lists (CsExperiment *experiment,
                                    guint group,
                                    const char *ranks,
                                    const char *threads,
                                    GError **error)
{
  g_autoptr (CsThreadSelection) self = new_empty (experiment, group, error);
  g_autoptr (GArray) positions =
    self != NULL ? cs_choose_threads (self->threads, ranks, threads, error) : NULL;

  if (positions == NULL)
    return NULL;

  g_array_append_vals (self->positions, positions->data, positions->len);
  return g_steal_pointer (&self);
}

CsThreadSelection *
cs_thread_selection_new_from_pattern (CsExperiment *experiment,
                                      guint group,
                                      const char *pattern,
                                      GError **error)
{
  g_autoptr (CsThreadSelection) self = new_empty (experiment, group, error);
  g_autoptr (CsGlob) glob = cs_glob_new (pattern);
  g_autofree char *example = NULL;

  if (self == NULL)
    return NULL;

  for (guint i = 0; i < cs_thread_list_get_length (self->threads); i++)
    {
      g_autofree char *label = cs_thread_list_dup_label (self->threads, i);

      if (cs_glob_matches (glob, label))
        g_array_append_val (self->positions, i);
      if (example == NULL)
        example = g_steal_pointer (&label);
    }

  if (self->positions->len > 0)
    return g_steal_pointer (&self);

  cs_fail (error, CS_ERROR_USAGE,
           _ ("no thread’s label matches “%s”; labels are like “%s”, and * stands for any text"),
           pattern, example != NULL ? example : "");
  return NULL;
}

static gint64
get_identity (const CsThread *thread, CsGrouping grouping)
{
  if (grouping == CS_GROUPING_THREAD)
    return thread->slot;
  return grouping == CS_GROUPING_RANK ? thread->rank : thread->node;
}

CsThreadSelection *
cs_thread_selection_new_from_values (CsExperiment *experiment,
                                     guint group,
                                     const CsThreadValues *values,
                                     const GArray *positions,
                                     const CsThreadSelection *within,
                                     GError **error)
{
  const CsGrouping grouping = cs_thread_values_get_grouping (values);
  g_autoptr (CsThreadSelection) self =
    new_empty (experiment, within != NULL ? within->group : group, error);
  g_autoptr (GArray) identities = g_array_new (FALSE, FALSE, sizeof (gint64));
  g_autoptr (GArray) candidates = NULL;

  if (self == NULL)
    return NULL;

  for (guint i = 0; i < positions->len; i++)
    {
      const gint64 identity = get_identity (
        cs_thread_values_get_thread (values, g_array_index (positions, guint, i)), grouping);

      g_array_append_vals (identities, &identity, 1);
    }
  g_array_sort (identities, compare_numbers);

  candidates =
    within != NULL ? g_array_ref (within->positions) : cs_thread_list_dup_positions (self->threads);
  for (guint i = 0; i < candidates->len; i++)
    {
      const gint64 identity = get_identity (
        cs_thread_list_get (self->threads, g_array_index (candidates, guint, i)), grouping);

      if (g_array_binary_search (identities, &identity, compare_numbers, NULL))
        g_array_append_val (self->positions, g_array_index (candidates, guint, i));
    }
  return check_not_empty (self->positions, error) ? g_steal_pointer (&self) : NULL;
}

guint
cs_thread_selection_get_group (const CsThreadSelection *self)
{
  return self->group;
}

CsThreadList *
cs_thread_selection_get_threads (const CsThreadSelection *self)
{
  return self->threads;
}

const GArray *
cs_thread_selection_get_positions (const CsThreadSelection *self)
{
  return self->positions;
}

static gboolean
holds_just (const CsThreadSelection *self, const GArray *positions)
{
  return positions != NULL && positions->len == self->positions->len
         && memcmp (positions->data, self->positions->data, positions->len * sizeof (guint)) == 0;
}

gboolean
cs_thread_selection_equal (const CsThreadSelection *self, const CsThreadSelection *other)
{
  if (self == NULL || other == NULL)
    return self == other;

  return self->threads == other->threads && holds_just (self, other->positions);
}

gboolean
cs_thread_selection_dup_lists (const CsThreadSelection *self, char **ranks, char **threads)
{
  g_autoptr (GArray) rank_list = list_numbers (self->threads, self->positions, TRUE);
  g_autoptr (GArray) thread_list = list_numbers (self->threads, self->positions, FALSE);
  g_autofree char *rank_text = cs_number_list_to_string (rank_list);
  g_autofree char *thread_text = cs_number_list_to_string (thread_list);
  const char *const tries[][2] = { { rank_text, NULL },
                                   { NULL, thread_text },
                                   { rank_text, thread_text } };

  *ranks = *threads = NULL;
  for (gsize i = 0; i < G_N_ELEMENTS (tries); i++)
    {
      g_autoptr (GArray) chosen = cs_choose_threads (self->threads, tries[i][0], tries[i][1], NULL);

      if (holds_just (self, chosen))
        {
          *ranks = g_strdup (tries[i][0]);
          *threads = g_strdup (tries[i][1]);
          return TRUE;
        }
    }
  return FALSE;
}

/* The ranks or thread numbers as a short list, if they alone make the selection; else NULL. */
static char *
dup_defining_list (const CsThreadSelection *self, gboolean of_ranks)
{
  g_autoptr (GArray) list = list_numbers (self->threads, self->positions, of_ranks);
  guint n_matches = 0;

  if (list->len > MAX_DESCRIBED_RANGES)
    return NULL;

  for (guint i = 0; i < cs_thread_list_get_length (self->threads); i++)
    n_matches +=
      cs_number_list_contains (list, of_ranks ? cs_thread_list_get (self->threads, i)->rank
                                              : cs_thread_list_get (self->threads, i)->thread);
  return n_matches == self->positions->len ? cs_number_list_to_string (list) : NULL;
}

char *
cs_thread_selection_dup_description (const CsThreadSelection *self)
{
  const guint n_threads = cs_thread_list_get_length (self->threads);
  g_autofree char *ranks = dup_defining_list (self, TRUE);
  g_autofree char *threads = dup_defining_list (self, FALSE);
  g_autofree char *count = g_strdup_printf (
    ngettext ("%u of %u thread", "%u of %u threads", n_threads), self->positions->len, n_threads);

  if (self->positions->len == 1)
    return cs_thread_list_dup_label (self->threads, g_array_index (self->positions, guint, 0));
  if (ranks != NULL)
    return g_strdup_printf (
      strpbrk (ranks, ",-") != NULL ? _ ("ranks %s (%s)") : _ ("rank %s (%s)"), ranks, count);
  if (threads != NULL)
    return g_strdup_printf (strpbrk (threads, ",-") != NULL ? _ ("threads %s (%s)")
                                                            : _ ("thread %s (%s)"),
                            threads, count);
  return g_steal_pointer (&count);
}

CsThreadSelection *
cs_thread_selection_invert (const CsThreadSelection *self)
{
  g_autoptr (GArray) others = g_array_new (FALSE, FALSE, sizeof (guint));
  CsThreadSelection *inverse;
  guint next = 0;

  for (guint i = 0; i < cs_thread_list_get_length (self->threads); i++)
    if (next < self->positions->len && g_array_index (self->positions, guint, next) == i)
      next++;
    else
      g_array_append_val (others, i);
  if (others->len == 0)
    return NULL;

  inverse = cs_thread_selection_new (self->threads, others);
  inverse->group = self->group;
  return inverse;
}

gboolean
cs_thread_selection_is_of_ranks (const CsThreadSelection *self)
{
  g_autofree char *ranks = NULL;
  g_autofree char *threads = NULL;

  return cs_thread_selection_dup_lists (self, &ranks, &threads) && ranks != NULL && threads == NULL;
}
