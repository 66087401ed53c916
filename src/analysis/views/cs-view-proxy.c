#include "analysis/views/cs-view-proxy.h"

/* A description lists steps: a parent, which is 0 for the root or an earlier step counted from 1,
 * and a position among its children. Then it names each row by its step. Top-down needs no steps,
 * and names rows by their numbers. */
#define OTHER_POSITION G_MAXUINT32

GVariant *
cs_thread_options_describe (const CsThreadOptions *options)
{
  return g_variant_new (CS_THREAD_OPTIONS_TYPE, options->grouping, options->coverage,
                        options->experiment_group);
}

gboolean
cs_thread_options_parse (CsThreadOptions *options, GVariant *description, GError **error)
{
  g_variant_get (description, CS_THREAD_OPTIONS_TYPE, &options->grouping, &options->coverage,
                 &options->experiment_group);
  return (options->grouping <= CS_GROUPING_NODE && options->coverage <= CS_COVERAGE_ACTIVE)
         || cs_fail_as_malformed (error);
}

static gpointer
make_view (gpointer experiment, GVariant *arguments, CsProgress *progress, GError **error)
{
  g_autoptr (CsQuery) query = cs_query_new ();
  g_autoptr (GVariant) spread = NULL;
  guint32 n_rows;

  g_variant_get (arguments, "(uuuuu*)", &n_rows, &query->kind, &query->level, &query->flattening,
                 &query->depth_origin, &spread);
  if (n_rows != cs_experiment_get_tree (experiment)->n_rows || query->kind >= CS_N_VIEW_KINDS
      || query->level > CS_HOTSPOTS_BY_MODULE)
    cs_fail_as_malformed (error);
  else if (cs_thread_options_parse (&query->spread, spread, error))
    return cs_view_new_for_narrowed (experiment, query, progress, error);
  return NULL;
}

const CsRemoteStep cs_view_step = { "view", cs_experiment_get_type,
                                    "(uuuuu" CS_THREAD_OPTIONS_TYPE ")", make_view };

CsProxy *
cs_view_find_proxy (const CsView *view, guint group)
{
  static GMutex lock;
  const CsExperiment *experiment = cs_view_get_experiment (view);
  const CsQuery *query = cs_view_get_query (view);
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&lock);

  if (cs_has_proxies (experiment) && !cs_has_proxies (view))
    cs_derive_proxies (experiment, (CsView *) view, &cs_view_step,
                       g_variant_new ("(uuuuu*)", cs_experiment_get_tree (experiment)->n_rows,
                                      query->kind, query->level, query->flattening,
                                      query->depth_origin,
                                      cs_thread_options_describe (&query->spread)));
  return cs_proxy_find (view, group);
}

static gboolean
has_plain_rows (const CsView *view)
{
  return cs_view_get_query (view)->kind == CS_VIEW_TOP_DOWN
         && !cs_experiment_get_info (cs_view_get_experiment (view))->is_flat;
}

typedef struct
{
  const CsView *view;
  GArray *parents;
  GArray *positions;
  GHashTable *steps;    /* by row */
  GHashTable *siblings; /* from a row to its position */
} Route;

static guint32
find_position (const Route *self, CsRow row)
{
  if (row == cs_view_get_other_number (self->view))
    return OTHER_POSITION;

  if (!g_hash_table_contains (self->siblings, GUINT_TO_POINTER (row)))
    {
      g_autoptr (GArray) rows =
        cs_view_list_children (self->view, cs_view_get_parent (self->view, row));

      for (guint i = 0; i < rows->len; i++)
        g_hash_table_insert (self->siblings, GUINT_TO_POINTER (g_array_index (rows, CsRow, i)),
                             GUINT_TO_POINTER (i));
    }
  return GPOINTER_TO_UINT (g_hash_table_lookup (self->siblings, GUINT_TO_POINTER (row)));
}

static guint32
find_step (const Route *self, CsRow row)
{
  g_autoptr (GSList) missing = NULL;
  guint32 step;

  for (; row != CS_ROOT_ROW && !g_hash_table_contains (self->steps, GUINT_TO_POINTER (row));
       row = cs_view_get_parent (self->view, row))
    missing = g_slist_prepend (missing, GUINT_TO_POINTER (row));

  step = GPOINTER_TO_UINT (g_hash_table_lookup (self->steps, GUINT_TO_POINTER (row)));
  for (const GSList *link = missing; link != NULL; link = link->next)
    {
      const guint32 position = find_position (self, GPOINTER_TO_UINT (link->data));

      g_array_append_val (self->parents, step);
      step = g_array_append_vals (self->positions, &position, 1)->len;
      g_hash_table_insert (self->steps, link->data, GUINT_TO_POINTER (step));
    }
  return step;
}

GVariant *
cs_view_describe_rows (const CsView *view, const CsRow *rows, guint n_rows)
{
  g_autoptr (GArray) parents = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_autoptr (GArray) positions = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_autoptr (GHashTable) steps = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) siblings = g_hash_table_new (NULL, NULL);
  const Route route = { view, parents, positions, steps, siblings };
  g_autofree guint32 *names = g_new (guint32, n_rows);

  for (guint i = 0; i < n_rows; i++)
    names[i] = has_plain_rows (view) ? rows[i] : find_step (&route, rows[i]);
  return g_variant_new ("(***)", cs_pack_array (parents), cs_pack_array (positions),
                        cs_pack (names, n_rows, sizeof *names));
}

/* The row of each step, after the root; NULL if one leads nowhere. */
static GArray *
follow_steps (const CsView *view, const GArray *parents, const GArray *positions)
{
  g_autoptr (GArray) rows = g_array_set_size (g_array_new (FALSE, TRUE, sizeof (CsRow)), 1);
  g_autoptr (GHashTable) levels =
    g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_array_unref);

  for (guint i = 0; i < parents->len; i++)
    {
      const guint32 parent = g_array_index (parents, guint32, i);
      const guint32 position = g_array_index (positions, guint32, i);
      GArray *children = g_hash_table_lookup (levels, GUINT_TO_POINTER (parent));
      CsRow row = position == OTHER_POSITION ? cs_view_get_other_number (view) : CS_NO_ROW;

      if (parent > i)
        return NULL;
      if (children == NULL)
        {
          children = cs_view_list_children (view, g_array_index (rows, CsRow, parent));
          g_hash_table_insert (levels, GUINT_TO_POINTER (parent), children);
        }
      if (position < children->len)
        row = g_array_index (children, CsRow, position);
      if (row == CS_NO_ROW)
        return NULL;
      g_array_append_val (rows, row);
    }
  return g_steal_pointer (&rows);
}

static GArray *
unpack_part (GVariant *description, guint part, guint32 limit)
{
  g_autoptr (GVariant) packed = g_variant_get_child_value (description, part);

  return limit > 0 ? cs_unpack_indices (packed, limit, NULL)
                   : cs_unpack (packed, sizeof (guint32), NULL);
}

GArray *
cs_view_find_described_rows (const CsView *view, GVariant *description, GError **error)
{
  g_autoptr (GArray) parents = unpack_part (description, 0, 0);
  g_autoptr (GArray) positions = unpack_part (description, 1, 0);
  g_autoptr (GArray) stepped = NULL;
  g_autoptr (GArray) rows = NULL;

  if (has_plain_rows (view))
    rows =
      unpack_part (description, 2, cs_experiment_get_tree (cs_view_get_experiment (view))->n_rows);
  else if (parents != NULL && positions != NULL && parents->len == positions->len
           && (stepped = follow_steps (view, parents, positions)) != NULL)
    rows = unpack_part (description, 2, stepped->len);

  if (rows == NULL || rows->len == 0)
    {
      cs_fail_as_malformed (error);
      return NULL;
    }

  for (guint i = 0; stepped != NULL && i < rows->len; i++)
    g_array_index (rows, CsRow, i) = g_array_index (stepped, CsRow, g_array_index (rows, CsRow, i));
  return g_steal_pointer (&rows);
}
