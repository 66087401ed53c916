#include "analysis/groups/cs-groups.h"

#include <glib/gi18n.h>

#include "analysis/groups/cs-self-costs.h"
#include "model/cs-error.h"
#include "rpc/cs-experiment-description.h"

struct _CsGroups
{
  GObject parent_instance;

  CsExperiment *experiment;
  CsMembers *members;
  guint8 *clusters;        /* by member */
  GHashTable *by_identity; /* from a member's CsThread to its cluster */
  guint length;
  CsGroup groups[CS_MAX_CLUSTERS];
};

G_DEFINE_FINAL_TYPE (CsGroups, cs_groups, G_TYPE_OBJECT)

static void
cs_groups_finalize (GObject *object)
{
  CsGroups *self = CS_GROUPS (object);

  for (guint i = 0; i < self->length; i++)
    g_array_unref (self->groups[i].members);
  g_clear_pointer (&self->by_identity, g_hash_table_unref);
  g_clear_pointer (&self->members, cs_members_free);
  g_clear_object (&self->experiment);
  g_free (self->clusters);

  G_OBJECT_CLASS (cs_groups_parent_class)->finalize (object);
}

static void
cs_groups_class_init (CsGroupsClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cs_groups_finalize;
}

static void
cs_groups_init (CsGroups *self)
{
}

/* Without what varies within a member. Slots differ between a profile and its trace. */
static CsThread
identify (const CsThread *thread, CsGrouping grouping)
{
  if (grouping == CS_GROUPING_THREAD)
    return *thread;
  return grouping == CS_GROUPING_RANK ? (CsThread){ .rank = thread->rank }
                                      : (CsThread){ .node = thread->node };
}

static guint
hash_identity (gconstpointer data)
{
  const CsThread *thread = data;

  return (((guint64) thread->node * 31 + thread->process) * 31 + thread->rank) * 8191
         + thread->thread;
}

static gboolean
identities_equal (gconstpointer first, gconstpointer second)
{
  const CsThread *a = first;
  const CsThread *b = second;

  return a->node == b->node && a->rank == b->rank && a->thread == b->thread
         && a->process == b->process && a->gpu_context == b->gpu_context
         && a->is_gpu_stream == b->is_gpu_stream;
}

static double
get_mean (const CsGroups *self, guint position, const double *values)
{
  double sum = 0;

  for (guint i = 0; i < self->members->length; i++)
    sum += self->clusters[i] == position ? values[i] : 0;
  return sum / self->groups[position].members->len;
}

static void
gather (CsGroups *self)
{
  self->by_identity = g_hash_table_new_full (hash_identity, identities_equal, g_free, NULL);
  for (guint i = 0; i < self->length; i++)
    self->groups[i] = (CsGroup){ g_array_new (FALSE, FALSE, sizeof (CsThread)), 0, CS_NO_ROW, NAN };

  for (guint i = 0; i < self->members->length; i++)
    {
      const CsThread *thread = cs_members_get_thread (self->members, i);
      const CsThread identity = identify (thread, cs_groups_get_grouping (self));

      g_array_append_vals (self->groups[self->clusters[i]].members, thread, 1);
      g_hash_table_insert (self->by_identity, g_memdup2 (&identity, sizeof identity),
                           GUINT_TO_POINTER (self->clusters[i]));
    }
  for (guint i = 0; i < self->length; i++)
    self->groups[i].mean = get_mean (self, i, self->members->totals);
}

/* 0 if the group differs in no function. Where one gains what another loses, as when the others
 * wait for a straggler, it is the one that gains. */
static CsProcedureId
find_distinguishing_function (const CsGroups *self, guint position, const CsSelfCosts *costs)
{
  static const double weight_of_loss = 0.9;
  CsProcedureId function = 0;
  double largest = 0;

  for (guint i = 1; i < costs->table.n_features; i++)
    {
      const double *values = costs->table.values + (gsize) i * costs->table.n_members;
      const double gap = get_mean (self, position, values) - get_mean (self, 0, values);
      const double size = gap > 0 ? gap : -weight_of_loss * gap;

      if (size > largest)
        {
          largest = size;
          function = costs->functions[i];
        }
    }
  return function;
}

static gboolean
explain (CsGroups *self,
         guint position,
         const CsSelfCosts *costs,
         CsInput input,
         CsProgress *progress,
         GError **error)
{
  const CsProcedureId function = find_distinguishing_function (self, position, costs);
  const CsTree *tree = cs_experiment_get_tree (self->experiment);
  g_autoptr (GArray) rows = g_array_new (FALSE, FALSE, sizeof (CsRow));
  g_autofree double *values = NULL;

  if (function == 0)
    return TRUE;

  for (CsRow row = 1; row < tree->n_rows; row++)
    if (costs->function_of_row[row] == function)
      g_array_append_val (rows, row);
  values = cs_members_read (self->members, input, rows, progress, error);
  if (values == NULL)
    return FALSE;

  self->groups[position].context = g_array_index (rows, CsRow, 0);
  self->groups[position].difference =
    get_mean (self, position, values) - get_mean (self, 0, values);
  return TRUE;
}

/* The tools that time regions name no modules. TAU has its samples in metrics of their own. */
static gboolean
is_instrumented (const CsExperimentInfo *info, const CsMetric *metric)
{
  return (info->has_regions || info->lacks_modules)
         && !g_str_has_prefix (cs_metric_get_info (metric)->quantity, "sample");
}

static gboolean
classify (CsGroups *self,
          const CsMetric *metric,
          CsInput input,
          CsProgress *progress,
          GError **error)
{
  g_autoptr (CsSelfCosts) costs = cs_self_costs_read (
    self->members, cs_experiment_get_tree (self->experiment), input, progress, error);

  if (costs == NULL)
    return FALSE;

  if (is_instrumented (cs_experiment_get_info (self->experiment), metric))
    costs->table.sample = 0;
  self->clusters = cs_find_clusters (&costs->table, &self->length);
  gather (self);
  for (guint i = 1; i < self->length; i++)
    if (!explain (self, i, costs, input, progress, error))
      return FALSE;
  return TRUE;
}

static GVariant *
serve_groups (gpointer experiment, GVariant *arguments, CsProgress *progress, GError **error)
{
  g_autoptr (GVariant) described = NULL;
  g_autoptr (CsMetric) metric = NULL;
  g_autoptr (CsGroups) self = NULL;
  GVariantBuilder traits;
  CsGrouping grouping;

  g_variant_get (arguments, "(*u)", &described, &grouping);
  metric = cs_metric_new_from_description (described, experiment, NULL);
  if (metric == NULL || grouping > CS_GROUPING_NODE)
    cs_fail_as_malformed (error);
  else
    self = cs_groups_new (experiment, metric, &grouping, progress, error);
  if (self == NULL)
    return NULL;

  g_variant_builder_init (&traits, G_VARIANT_TYPE ("a(ud)"));
  for (guint i = 0; i < self->length; i++)
    g_variant_builder_add (&traits, "(ud)", self->groups[i].context, self->groups[i].difference);
  return g_variant_new ("(*a(ud))", cs_pack (self->clusters, self->members->length, 1), &traits);
}

const CsRemoteCall cs_groups_call = { "groups", cs_experiment_get_type, "(" CS_METRIC_TYPE "u)",
                                      "(aya(ud))", serve_groups };

static gboolean
fetch (CsGroups *self, CsProxy *proxy, const CsMetric *metric, CsProgress *progress, GError **error)
{
  g_autoptr (GVariant) result = NULL;
  g_autoptr (GVariant) clusters = NULL;
  g_autoptr (GVariant) traits = NULL;
  gboolean is_sound;

  cs_progress_begin (progress, _ ("Looking for groups"));
  result = cs_proxy_call (
    proxy, &cs_groups_call,
    g_variant_new ("(*u)", cs_metric_describe (metric), cs_groups_get_grouping (self)), progress,
    error);
  if (result == NULL)
    return FALSE;

  g_variant_get (result, "(**)", &clusters, &traits);
  self->clusters = g_new (guint8, self->members->length);
  is_sound = cs_unpack_into (clusters, self->clusters, self->members->length, 1, NULL)
             && g_variant_n_children (traits) <= CS_MAX_CLUSTERS;
  for (guint i = 0; is_sound && i < self->members->length; i++)
    is_sound = self->clusters[i] < g_variant_n_children (traits);
  if (!is_sound)
    return cs_fail_as_malformed (error);

  self->length = g_variant_n_children (traits);
  gather (self);
  for (guint i = 0; i < self->length; i++)
    {
      CsGroup *group = &self->groups[i];

      g_variant_get_child (traits, i, "(ud)", &group->context, &group->difference);
      is_sound &= group->members->len > 0
                  && (group->context == CS_NO_ROW
                      || group->context < cs_experiment_get_tree (self->experiment)->n_rows);
    }
  return is_sound || cs_fail_as_malformed (error);
}

CsGroups *
cs_groups_new (CsExperiment *experiment,
               const CsMetric *metric,
               const CsGrouping *grouping,
               CsProgress *progress,
               GError **error)
{
  const CsMetric *exclusive = cs_experiment_find_sum (experiment, metric, CS_COST_EXCLUSIVE);
  const CsInput input = exclusive != NULL
                          ? cs_formula_get_plain_input (cs_metric_get_info (exclusive)->formula)
                          : CS_NO_INPUT;
  g_autoptr (CsGroups) self = g_object_new (CS_TYPE_GROUPS, NULL);
  CsProxy *proxy;

  self->experiment = g_object_ref (experiment);
  self->members = cs_members_new (experiment, metric, grouping, progress, error);
  if (self->members == NULL)
    return NULL;
  if (input == CS_NO_INPUT || !cs_thread_source_has_input (self->members->plan->source, input))
    {
      cs_fail (error, CS_ERROR_MISSING, _ ("The profile has no exclusive values for this metric."));
      return NULL;
    }

  proxy = cs_proxy_find (experiment, cs_thread_source_get_group (self->members->plan->source));
  if (proxy != NULL ? !fetch (self, proxy, metric, progress, error)
                    : !classify (self, metric, input, progress, error))
    return NULL;
  return g_steal_pointer (&self);
}

guint
cs_groups_get_length (const CsGroups *self)
{
  return self->length;
}

const CsGroup *
cs_groups_get (const CsGroups *self, guint position)
{
  return &self->groups[position];
}

CsGrouping
cs_groups_get_grouping (const CsGroups *self)
{
  return cs_members_get_grouping (self->members);
}

CsMetric *
cs_groups_get_metric (const CsGroups *self)
{
  return self->members->plan->metric;
}

CsScope
cs_groups_get_scope (const CsGroups *self, guint position)
{
  return cs_tree_get_scope (cs_experiment_get_tree (self->experiment),
                            self->groups[position].context);
}

guint
cs_groups_find (const CsGroups *self, const CsThread *thread)
{
  const CsThread identity = identify (thread, cs_groups_get_grouping (self));
  gpointer cluster;

  return g_hash_table_lookup_extended (self->by_identity, &identity, NULL, &cluster)
           ? GPOINTER_TO_UINT (cluster)
           : self->length;
}

CsThreadSelection *
cs_groups_select (const CsGroups *self, guint position)
{
  const CsThreadPlan *plan = self->members->plan;
  g_autofree double *zeros = g_new0 (double, plan->n_groups);
  g_autoptr (CsThreadValues) values =
    cs_thread_values_new (plan->metric, plan->groups, zeros, NULL);
  g_autoptr (GArray) positions = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; i < self->members->length; i++)
    if (self->clusters[i] == position)
      g_array_append_val (positions, self->members->groups[i]);
  return cs_thread_selection_new_from_values (
    self->experiment, cs_thread_source_get_group (plan->source), values, positions, NULL, NULL);
}
