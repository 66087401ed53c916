#include "report/cs-group-words.h"

#include <glib/gi18n.h>

#include "analysis/narrowing/cs-number-list.h"
#include "model/cs-compare.h"
#include "report/charts/cs-thread-words.h"
#include "report/cs-numbers.h"
#include "report/cs-text.h"

#define LONGEST_LIST 28
#define LEAST_IN_STRIDE 4

static gint64
get_number (const CsThread *member, CsGrouping grouping)
{
  if (grouping == CS_GROUPING_THREAD)
    return MAX (member->thread, 0);
  return MAX (grouping == CS_GROUPING_RANK ? member->rank : member->node, 0);
}

static int
compare_numbers (gconstpointer a, gconstpointer b)
{
  return CS_COMPARE (*(const gint64 *) a, *(const gint64 *) b);
}

static char *
dup_numbers (const CsThread *members, guint count, CsGrouping grouping)
{
  g_autoptr (GArray) numbers = g_array_sized_new (FALSE, FALSE, sizeof (gint64), count);
  g_autoptr (GArray) list = g_array_new (FALSE, FALSE, sizeof (CsRange));

  for (guint i = 0; i < count; i++)
    g_array_append_vals (numbers, &(gint64){ get_number (&members[i], grouping) }, 1);
  g_array_sort (numbers, compare_numbers);
  for (guint i = 0; i < count; i++)
    cs_number_list_append (list, g_array_index (numbers, gint64, i));
  return cs_number_list_to_string (list);
}

static const CsThread *
get_member (const CsGroups *self, guint position, guint member)
{
  return &g_array_index (cs_groups_get (self, position)->members, CsThread, member);
}

static gboolean
are_threads_of_ranks (const CsGroups *self)
{
  gboolean has_several = FALSE;

  for (guint i = 0; i < cs_groups_get_length (self); i++)
    has_several |= get_member (self, i, 0)->rank != get_member (self, 0, 0)->rank
                   || get_member (self, i, cs_groups_get (self, i)->members->len - 1)->rank
                        != get_member (self, 0, 0)->rank;
  return has_several && cs_groups_get_grouping (self) == CS_GROUPING_THREAD;
}

char *
cs_groups_dup_list (const CsGroups *self, guint position)
{
  const CsThread *members = get_member (self, position, 0);
  const guint count = cs_groups_get (self, position)->members->len;
  GString *text;

  if (!are_threads_of_ranks (self))
    return dup_numbers (members, count, cs_groups_get_grouping (self));

  text = g_string_new (NULL);
  for (guint first = 0, end = 1; first < count; end++)
    if (end == count || members[end].rank != members[first].rank)
      {
        g_autofree char *threads = dup_numbers (members + first, end - first, CS_GROUPING_THREAD);

        g_string_append_printf (text, "%s%" G_GINT64_FORMAT ":%s", first > 0 ? " " : "",
                                members[first].rank, threads);
        first = end;
      }
  return g_string_free (text, FALSE);
}

/* 0 unless the members' numbers rise in even steps. */
static gint64
find_stride (const CsThread *members, guint count, CsGrouping grouping)
{
  const gint64 stride = count >= LEAST_IN_STRIDE
                          ? get_number (&members[1], grouping) - get_number (members, grouping)
                          : 0;

  for (guint i = 2; i < count; i++)
    if (get_number (&members[i], grouping) - get_number (&members[i - 1], grouping) != stride)
      return 0;
  return stride;
}

static char *
dup_members (const CsGroups *self, guint position)
{
  const CsGrouping grouping = cs_groups_get_grouping (self);
  const CsThread *members = get_member (self, position, 0);
  const guint count = cs_groups_get (self, position)->members->len;
  const gint64 stride = are_threads_of_ranks (self) ? 0 : find_stride (members, count, grouping);
  g_autofree char *count_text = cs_grouping_dup_count (grouping, count);
  g_autofree char *list = cs_groups_dup_list (self, position);

  if (stride > 1)
    /* Translators: as in "32 ranks, one in every 64 from 0". */
    return g_strdup_printf (_ ("%s, one in every %lld from %lld"), count_text, (long long) stride,
                            (long long) get_number (members, grouping));
  if (strlen (list) > LONGEST_LIST || grouping == CS_GROUPING_NODE)
    return g_steal_pointer (&count_text);
  return g_strdup_printf (grouping == CS_GROUPING_RANK
                            ? ngettext ("Rank %s", "Ranks %s", count)
                            : ngettext ("Thread %s", "Threads %s", count),
                          list);
}

/* The host that has all of the group's members and none of the first group's, or 0. */
static GQuark
find_own_host (const CsGroups *self, guint position)
{
  const GQuark host = get_member (self, position, 0)->host;

  for (guint i = 0; i < cs_groups_get (self, position)->members->len; i++)
    if (get_member (self, position, i)->host != host)
      return 0;
  for (guint i = 0; i < cs_groups_get (self, 0)->members->len; i++)
    if (get_member (self, 0, i)->host == host)
      return 0;
  return host;
}

char *
cs_groups_dup_title (const CsGroups *self, guint position)
{
  const GQuark host = find_own_host (self, position);
  g_autofree char *members = dup_members (self, position);
  g_autofree char *name = host != 0 ? cs_text_dup_printable (g_quark_to_string (host)) : NULL;

  /* Translators: as in "Ranks 8-15 on node07". */
  return name != NULL ? g_strdup_printf (_ ("%s on %s"), members, name)
                      : g_steal_pointer (&members);
}

char *
cs_groups_dup_trait (const CsGroups *self, guint position)
{
  const CsGroup *group = cs_groups_get (self, position);
  g_autofree char *size = NULL;
  g_autofree char *name = NULL;
  CsScope scope;

  if (group->context == CS_NO_ROW)
    return g_strdup (position == 0 ? _ ("The largest group")
                                   : _ ("No single function sets it apart"));

  scope = cs_groups_get_scope (self, position);
  name = cs_scope_dup_short_name (&scope);
  size = cs_format_value (fabs (group->difference),
                          cs_metric_get_info (cs_groups_get_metric (self))->unit);
  /* Translators: a cost and a function. */
  return g_strdup_printf (group->difference > 0 ? _ ("%s more in %s than the largest group")
                                                : _ ("%s less in %s than the largest group"),
                          size, name);
}
